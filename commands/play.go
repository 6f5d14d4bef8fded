package commands

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/live"
	"github.com/hitormiss-bot/hitormiss/internal/match"
	"github.com/hitormiss-bot/hitormiss/internal/store"
	"github.com/hitormiss-bot/hitormiss/internal/words"
)

// maxMatches is how many matches a community may run at once. docs/commands.md states it.
const maxMatches = 20

func playCommand() *command {
	return &command{
		Command: chat.Command{Name: "play", Options: []chat.Option{
			{Name: "deals", Kind: chat.NumberOption, Min: 1, Max: match.MaxDeals, Bare: true},
			{Name: "pace", Choices: []string{string(match.Quick), string(match.Relaxed)}, Bare: true},
		}},
		example: "play deals:3",
		social:  true,
		run: func(t *turn) (chat.Reply, error) {
			pace := cmp.Or(match.Pace(t.options["pace"]), match.Quick)
			return t.startMatch(t.number("deals", pace.DefaultDeals()), pace)
		},
		actions: map[string]action{
			"play":     {run: playAgain, posts: true},
			"down":     {run: bringDown, posts: true},
			"answer":   {run: answerMatch},
			"now":      {run: dealNow},
			"stop":     {run: endMatch},
			"continue": {run: continueMatch},
		},
	}
}

func playButton(label string, deals int, pace match.Pace, accent chat.Accent) chat.Button {
	return verb("play").number(deals).word(string(pace)).accented(label, accent)
}

func playAgain(t *turn, f *fields) (chat.Reply, error) {
	deals, pace := f.number(1, match.MaxDeals), match.Pace(f.word())
	f.bad = f.bad || pace != match.Quick && pace != match.Relaxed
	if err := f.err(); err != nil {
		return chat.Reply{}, err
	}
	return t.startMatch(deals, pace)
}

func (t *turn) startMatch(deals int, pace match.Pace) (chat.Reply, error) {
	m := &live.Match{
		ID:    strconv.FormatUint(t.cfg.Random.Uint64(), 36),
		Place: t.req.Place, Language: t.public().Tag,
		Match: match.New(t.req.From.ID, deals, pace, t.now),
	}
	showing := m.NewCopy()
	var others []*live.Match
	err := t.updateCommunity(func(tx *store.Tx) error {
		running, err := tx.RunningMatches(t.ctx, m.Place.Community)
		if err != nil {
			return err
		}
		full := len(running) >= maxMatches
		others = slices.DeleteFunc(running, func(other *live.Match) bool { return other.Place != m.Place })
		if full {
			refused := t.refuse("play.too_many", words.N("limit", maxMatches))
			if len(others) > 0 {
				refused.buttons = func(v *words.Voice) []chat.Button { return downButtons(v, others, "") }
			}
			return refused
		}
		return tx.SaveMatch(t.ctx, m)
	})
	if err != nil {
		return chat.Reply{}, err
	}
	reply := t.postMatch(m, showing)
	if len(others) > 0 {
		v := t.private()
		aside := paragraph(v.Text("play.already", words.N("matches", len(others))), downButtons(v, others, m.ID)...)
		reply.Aside = &aside
	}
	return reply, nil
}

// downButtons offer to bring running matches down, in place of the fresh one just started.
func downButtons(v *words.Voice, running []*live.Match, fresh string) []chat.Button {
	const inARow = 5
	slices.SortFunc(running, func(a, b *live.Match) int { return b.Entered.Compare(a.Entered) })
	return each(running[:min(len(running), inARow)], func(m *live.Match) chat.Button {
		label := v.String("play.down")
		if len(running) > 1 {
			label = v.String("play.down_which", words.N("players", len(m.Players)), words.N("deal", m.Deal), words.N("deals", m.Deals))
		}
		return verb("down").word(m.ID).word(fresh).button(label)
	})
}

// postMatch posts a copy of a match's message, which becomes the match's own once it is out.
func (t *turn) postMatch(m *live.Match, showing live.Edit) chat.Reply {
	msg := t.MatchMessage(m, showing, t.now)
	if msg.Picture != nil {
		// An adapter would add it by an edit of its own, which could land on top of a newer state.
		// Left out, it makes the copy one revision behind, and the runner brings it.
		msg.Picture = nil
		showing.Revision--
	}
	return chat.Reply{Mode: chat.Public, Message: msg, Sent: func(ctx context.Context, posted chat.Handle, failure error) {
		err := t.changeMatch(ctx, m.Place.Community, m.ID, func(stored *live.Match) {
			switch {
			case failure == nil:
				stored.Posted(showing, posted, t.cfg.Now())
			case stored.Screen.Copy == 0:
				stored.End(match.Abandoned, t.cfg.Now())
			}
		})
		if err != nil {
			t.cfg.Log.Error("saving a match's message", "error", err) // the first click will make up for it
		}
		if failure == nil && m.Screen.Copy > 0 {
			// Should this edit fail, the old copy's buttons still work.
			moved := paragraph(t.cfg.Words.Voice(m.Language).Text("play.moved"))
			_, _ = t.cfg.Outlet(m.Place.Community.Platform).Edit(ctx, m.Screen.Handle, moved)
		}
	}}
}

// changeMatch changes a match, if it is still kept, with no request behind the change.
func (b *Bot) changeMatch(ctx context.Context, community chat.Community, id string, change func(*live.Match)) error {
	return b.cfg.Store.Update(ctx, func(tx *store.Tx) error {
		m, err := tx.Match(ctx, community, id)
		if m == nil {
			return err
		}
		change(m)
		return tx.SaveMatch(ctx, m)
	})
}

func bringDown(t *turn, f *fields) (chat.Reply, error) {
	id, fresh := f.word(), f.word()
	if err := f.err(); err != nil {
		return chat.Reply{}, err
	}
	var m *live.Match
	var showing live.Edit
	err := t.update(func(tx *store.Tx) (err error) {
		if m, err = tx.Match(t.ctx, t.req.Place.Community, id); err != nil {
			return err
		}
		if m == nil || m.Phase == match.Over || m.Place != t.req.Place {
			return t.matchOver()
		}
		showing = m.NewCopy()
		return tx.SaveMatch(t.ctx, m)
	})
	if err != nil {
		return chat.Reply{}, err
	}
	// The person wanted this match, so the one they have just started can go if nobody has joined it.
	err = t.changeMatch(t.ctx, t.req.Place.Community, fresh, func(m *live.Match) {
		if len(m.Players) == 0 && m.Starter == t.req.From.ID {
			m.End(match.Stopped, t.now)
		}
	})
	return t.postMatch(m, showing), err
}

func (t *turn) matchOver() error {
	refused := t.refuse("play.over")
	refused.buttons = func(v *words.Voice) []chat.Button {
		return []chat.Button{playButton(v.String("play.again"), match.Quick.DefaultDeals(), match.Quick, chat.Primary)}
	}
	return refused
}

// matchButton is what every button on a match's message begins with.
type matchButton struct {
	id         string
	copy, step int
}

func (b matchButton) carry(name string) carry {
	return verb(name).word(b.id).number(b.copy).number(b.step)
}

func (f *fields) matchButton() matchButton {
	return matchButton{id: f.word(), copy: f.number(1, math.MaxInt32), step: f.number(1, math.MaxInt32)}
}
