package commands

import (
	"strconv"
	"strings"

	"github.com/hitormiss-bot/hitormiss/engine"
	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/notation"
)

// A button or form carries "1|verb|field|field…", where 1 is the version of
// this layout. Buttons stay in chats for ever: never change what a verb's fields mean.
const (
	actionVersion = "1"
	actionGap     = "|"
)

// action is what a button or form does.
type action struct {
	run func(*turn, *fields) (chat.Reply, error)
	// posts marks one that makes a public message, and so counts as a command against a person's rate.
	posts bool
}

// carry is a verb with its fields, in the making.
type carry string

func verb(name string) carry { return carry(actionVersion + actionGap + name) }

func (c carry) word(s string) carry { return c + carry(actionGap+s) }

func (c carry) number(n int) carry { return c.word(strconv.Itoa(n)) }

func (c carry) game(g game) carry {
	if g.seed != "" {
		return c.number(g.players).word("s" + string(g.seed))
	}
	return c.number(g.players).word("d" + notation.Compact(g.deck))
}

func (c carry) button(label string) chat.Button { return chat.Button{Label: label, Action: string(c)} }

func (c carry) accented(label string, accent chat.Accent) chat.Button {
	return chat.Button{Label: label, Action: string(c), Accent: accent}
}

// fields reads what a button carries. That is input like any other: after
// reading, and before acting, a handler asks for err.
type fields struct {
	t    *turn
	rest []string
	bad  bool
}

func parseAction(t *turn, text string) (verb string, f *fields) {
	f = &fields{t: t, rest: strings.Split(text, actionGap)}
	if f.word() != actionVersion {
		return "", f
	}
	return f.word(), f
}

func (f *fields) word() string {
	if len(f.rest) == 0 || strings.ContainsFunc(f.rest[0], func(r rune) bool { return r <= ' ' || r > '~' }) {
		f.bad = true
		return ""
	}
	word := f.rest[0]
	f.rest = f.rest[1:]
	return word
}

func (f *fields) number(least, most int) int {
	n, err := strconv.Atoi(f.word())
	f.bad = f.bad || err != nil || n < least || n > most
	return n
}

func (f *fields) rank() engine.Rank { return engine.Rank(f.number(int(engine.Ace), int(engine.King))) }

func (f *fields) seed() engine.Seed { return f.checkSeed(f.word()) }

func (f *fields) checkSeed(text string) engine.Seed {
	seed, err := engine.ParseSeed(text)
	f.bad = f.bad || err != nil
	return seed
}

func (f *fields) game() game {
	players, source := f.number(1, engine.MaxSeats), f.word()
	if text, seeded := strings.CutPrefix(source, "s"); seeded {
		return seededGame(players, f.checkSeed(text))
	}
	deck, ok := notation.ParseCompact(strings.TrimPrefix(source, "d"))
	f.bad = f.bad || !ok
	return game{players: players, deck: deck}
}

// err refuses a button whose fields were missing, out of range or too many.
func (f *fields) err() error {
	if f.bad || len(f.rest) > 0 {
		return f.t.refuse("input.button")
	}
	return nil
}
