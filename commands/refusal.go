package commands

import (
	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/words"
)

// refusal is an error that the player can read and act on. Any other error is
// logged, and shown as an apology.
type refusal struct {
	// text waits for its language, which may take a query that cannot run inside a transaction.
	text    func(*words.Voice) chat.Text
	example string
	buttons func(*words.Voice) []chat.Button
}

func (*refusal) Error() string { return "the request was refused" }

func (*turn) refuse(key string, args ...words.Arg) *refusal {
	return &refusal{text: func(v *words.Voice) chat.Text { return v.Text(key, args...) }}
}

// badInput refuses with an example that works.
func (t *turn) badInput(key string, args ...words.Arg) *refusal {
	r := t.refuse(key, args...)
	r.example = t.command.example
	return r
}

func (r *refusal) reply(t *turn) chat.Reply {
	v := t.private()
	text := r.text(v)
	if r.example != "" {
		text = chat.Lines(text, v.Text("input.example", words.S("line", r.example)))
	}
	reply := note(text)
	reply.Refused, reply.Message.Tone = true, chat.Problem
	if r.buttons != nil {
		reply.Message.Buttons = [][]chat.Button{r.buttons(v)}
	}
	return reply
}

// note is a private reply of one paragraph.
func note(text chat.Text) chat.Reply {
	return chat.Reply{Mode: chat.Private, Message: paragraph(text)}
}

func paragraph(text chat.Text, buttons ...chat.Button) chat.Message {
	msg := chat.Message{Parts: []chat.Part{{Text: text}}}
	if len(buttons) > 0 {
		msg.Buttons = [][]chat.Button{buttons}
	}
	return msg
}
