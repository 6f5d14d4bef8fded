package commands

import (
	"context"
	"math"
	"strconv"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/daily"
	"github.com/hitormiss-bot/hitormiss/internal/rescue"
	"github.com/hitormiss-bot/hitormiss/internal/store"
	"github.com/hitormiss-bot/hitormiss/internal/words"
	"github.com/hitormiss-bot/hitormiss/internal/zone"
)

func dailyCommand() *command {
	resume := func(mode chat.Mode) action {
		return action{run: func(t *turn, f *fields) (chat.Reply, error) {
			if err := f.err(); err != nil {
				return chat.Reply{}, err
			}
			return t.resumeDaily(mode)
		}}
	}
	return &command{
		Command: chat.Command{Name: "daily"},
		example: "daily",
		social:  true,
		run:     func(t *turn) (chat.Reply, error) { return t.resumeDaily(chat.Private) },
		actions: map[string]action{
			"daily":     resume(chat.Private),
			"nextjam":   resume(chat.Replace),
			"pick":      {run: pickDaily},
			"share":     {run: shareDaily, posts: true},
			"practice":  {run: practice},
			"practised": {run: pickPractice},
		},
	}
}

func dailyButton(label string) chat.Button { return verb("daily").accented(label, chat.Primary) }

func puzzleNumber(day daily.Day) words.Arg { return words.S("number", strconv.Itoa(int(day))) }

func (f *fields) day() daily.Day { return daily.Day(f.number(math.MinInt32, math.MaxInt32)) }

// resumeDaily shows the person's next jam of today, or their result.
func (t *turn) resumeDaily(mode chat.Mode) (chat.Reply, error) {
	community, err := t.community()
	if err != nil {
		return chat.Reply{}, err
	}
	attempt, err := t.cfg.Store.Attempt(t.ctx, community.Community, t.req.From, community.Today(t.now))
	if err != nil {
		return chat.Reply{}, err
	}
	v, puzzle, jam := t.private(), attempt.Day.Puzzle(), len(attempt.Picks)
	if attempt.Finished() {
		msg := chat.Message{Title: v.String("daily.title", puzzleNumber(attempt.Day)), Tone: chat.Good}
		err := t.addResult(&msg, v, attempt)
		return chat.Reply{Mode: mode, Message: msg}, err
	}
	msg := chat.Message{Title: jamTitle(v, attempt.Day, jam), Footer: nextPuzzle(v, community, attempt.Day)}
	t.askRescue(&msg, v, puzzle[jam], v.Text("daily.lead", words.N("cards", puzzle[jam].Len())), verb("pick").number(int(attempt.Day)).number(jam))
	return chat.Reply{Mode: mode, Message: msg}, nil
}

func jamTitle(v *words.Voice, day daily.Day, jam int) string {
	return v.String("daily.title_jam", puzzleNumber(day), words.N("jam", jam+1), words.N("jams", daily.Jams))
}

func nextPuzzle(v *words.Voice, community *store.Community, today daily.Day) chat.Text {
	return v.Text("daily.next", words.T("when", chat.Time((today+1).At(0, zone.Load(community.Zone)))), words.S("zone", community.Zone))
}

func pickDaily(t *turn, f *fields) (chat.Reply, error) {
	day, jam, pick := f.day(), f.number(0, daily.Jams-1), f.rank()
	if err := f.err(); err != nil {
		return chat.Reply{}, err
	}
	community, err := t.community()
	if err != nil {
		return chat.Reply{}, err
	}
	if day != community.Today(t.now) {
		return chat.Reply{}, t.puzzleClosed(day)
	}
	puzzle := day.Puzzle()
	var attempt store.Attempt
	err = t.updateCommunity(func(tx *store.Tx) (err error) {
		attempt, err = tx.Attempt(t.ctx, community.Community, t.req.From, day)
		switch {
		case err != nil || jam < len(attempt.Picks): // the first pick stands, and is shown again
			return err
		case jam > len(attempt.Picks) || !rescue.Allowed(puzzle[jam], pick):
			return t.refuse("input.button")
		}
		attempt.Picks = append(attempt.Picks, pick)
		return tx.AddPick(t.ctx, attempt, puzzle.Score(attempt.Picks))
	})
	if err != nil {
		return chat.Reply{}, err
	}
	v := t.private()
	msg := t.revealRescue(v, jamTitle(v, day, jam), puzzle[jam], attempt.Picks[jam])
	if attempt.Finished() {
		t.stored = nil // the community's streak may have grown
		err = t.addResult(&msg, v, attempt)
	} else {
		msg.Buttons = [][]chat.Button{{verb("nextjam").accented(v.String("daily.next_jam"), chat.Primary)}}
	}
	return chat.Reply{Mode: chat.Replace, Message: msg}, err
}

func (t *turn) puzzleClosed(day daily.Day) error {
	refused := t.refuse("daily.closed", puzzleNumber(day))
	refused.buttons = func(v *words.Voice) []chat.Button { return []chat.Button{dailyButton(v.String("daily.play"))} }
	return refused
}

// addResult ends a message with a finished attempt.
func (t *turn) addResult(msg *chat.Message, v *words.Voice, attempt store.Attempt) error {
	community, err := t.community()
	if err != nil {
		return err
	}
	line, err := t.resultLine(v, attempt)
	msg.Parts = append(msg.Parts, chat.Part{
		Heading: v.String("daily.result"),
		Text:    chat.Lines(line, v.Text("daily.legend"), communityStreak(v, community.Streak, attempt.Day)),
	})
	msg.Footer = nextPuzzle(v, community, attempt.Day)
	msg.Buttons = [][]chat.Button{{
		verb("share").number(int(attempt.Day)).accented(v.String("daily.share"), chat.Primary),
		verb("practice").button(v.String("daily.practice")),
	}}
	return err
}

// resultLine spoils nothing: it has marks and totals, and no picks.
func (t *turn) resultLine(v *words.Voice, attempt store.Attempt) (chat.Text, error) {
	record, err := t.cfg.Store.Record(t.ctx, attempt.Community, attempt.Person.ID)
	puzzle := attempt.Day.Puzzle()
	return chat.Join(" · ", scoreText(v, puzzle.Score(attempt.Picks)), streakBadge(v, record.Streak, attempt.Day)), err
}

func scoreText(v *words.Voice, score daily.Score) chat.Text {
	marks := ""
	for _, mark := range score.Marks {
		marks += [...]string{daily.Best: "🎯", daily.OneShort: "🔶", daily.Off: "❌"}[mark]
	}
	return v.Text("daily.score", words.S("marks", marks), words.N("hits", score.Hits), words.N("possible", score.Possible))
}

func streakBadge(v *words.Voice, streak daily.Streak, today daily.Day) chat.Text {
	if streak.On(today) == 0 {
		return nil
	}
	return v.Text("daily.streak", words.N("days", streak.On(today)))
}

func communityStreak(v *words.Voice, streak daily.Streak, today daily.Day) chat.Text {
	if streak.On(today) == 0 {
		return nil
	}
	return v.Text("daily.community_streak", words.N("days", streak.On(today)))
}

func shareDaily(t *turn, f *fields) (chat.Reply, error) {
	day := f.day()
	if err := f.err(); err != nil {
		return chat.Reply{}, err
	}
	attempt, err := t.cfg.Store.Attempt(t.ctx, t.req.Place.Community, t.req.From, day)
	if err != nil {
		return chat.Reply{}, err
	}
	if !attempt.Finished() {
		return chat.Reply{}, t.puzzleClosed(day)
	}
	v := t.public()
	line, err := t.resultLine(v, attempt)
	if err != nil {
		return chat.Reply{}, err
	}
	err = t.update(func(tx *store.Tx) error {
		if first, err := tx.SetShared(t.ctx, attempt, true); first || err != nil {
			return err
		}
		return t.refuse("daily.shared")
	})
	heading := v.Text("daily.shared_by", words.S("name", t.req.From.Name), puzzleNumber(day))
	return chat.Reply{
		Mode: chat.Public, Message: paragraph(chat.Lines(heading, line), dailyButton(v.String("daily.play"))),
		Sent: func(ctx context.Context, _ chat.Handle, failure error) {
			if failure != nil {
				t.unshare(ctx, attempt)
			}
		},
	}, err
}

// unshare lets a person try again after their result failed to go out.
func (b *Bot) unshare(ctx context.Context, attempt store.Attempt) {
	err := b.cfg.Store.Update(ctx, func(tx *store.Tx) error {
		_, err := tx.SetShared(ctx, attempt, false)
		return err
	})
	if err != nil {
		b.cfg.Log.Error("reopening a result for sharing", "error", err)
	}
}
