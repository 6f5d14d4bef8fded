package commands

import (
	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/store"
	"github.com/hitormiss-bot/hitormiss/internal/words"
)

func forgetCommand() *command {
	return &command{
		Command: chat.Command{Name: "forget"},
		example: "forget",
		social:  true,
		run: func(t *turn) (chat.Reply, error) {
			v := t.private()
			return confirmation(v, v.Text("forget.ask"), verb("forget").accented(v.String("forget.yes"), chat.Danger)), nil
		},
		actions: map[string]action{
			"forget": {run: forget},
			"cancel": {run: cancel},
		},
	}
}

func forget(t *turn, f *fields) (chat.Reply, error) {
	if err := f.err(); err != nil {
		return chat.Reply{}, err
	}
	err := t.update(func(tx *store.Tx) error {
		return tx.Forget(t.ctx, t.req.Place.Community.Platform, t.req.From.ID, t.now)
	})
	return chat.Reply{Mode: chat.Replace, Message: paragraph(t.private().Text("forget.done"))}, err
}

// confirmation asks, privately, before something that cannot be undone.
func confirmation(v *words.Voice, question chat.Text, yes chat.Button) chat.Reply {
	return chat.Reply{Mode: chat.Private, Message: paragraph(question, yes, verb("cancel").button(v.String("common.cancel")))}
}

func cancel(t *turn, f *fields) (chat.Reply, error) {
	return chat.Reply{Mode: chat.Replace, Message: paragraph(t.private().Text("common.cancelled"))}, f.err()
}
