package commands

import (
	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/rescue"
	"github.com/hitormiss-bot/hitormiss/internal/words"
)

// Practice stores nothing: its buttons carry the seed of their jam.

func practice(t *turn, f *fields) (chat.Reply, error) {
	v, seed := t.private(), t.NewSeed()
	pile := rescue.Find(string(seed), 0)
	msg := chat.Message{Title: v.String("daily.practice"), Footer: v.Text("daily.unscored")}
	t.askRescue(&msg, v, pile, v.Text("daily.practice_lead", words.N("cards", pile.Len())), verb("practised").word(string(seed)))
	return chat.Reply{Mode: chat.Replace, Message: msg}, f.err()
}

func pickPractice(t *turn, f *fields) (chat.Reply, error) {
	seed, pick := f.seed(), f.rank()
	if err := f.err(); err != nil {
		return chat.Reply{}, err
	}
	v := t.private()
	msg := t.revealRescue(v, v.String("daily.practice"), rescue.Find(string(seed), 0), pick)
	msg.Buttons = [][]chat.Button{{
		verb("practice").accented(v.String("daily.another"), chat.Primary),
		verb("nextjam").button(v.String("daily.back")),
	}}
	return chat.Reply{Mode: chat.Replace, Message: msg}, nil
}
