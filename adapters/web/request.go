package web

import (
	"context"
	"crypto/rand"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
)

// maxCause is how much of a line or a label is repeated above the reply.
const maxCause = 200

// take acts on a call. It returns once a request has been acknowledged, so a
// tab cannot send faster than it is served.
func (a *Adapter) take(t *tab, c call) {
	switch c.Kind {
	case callRename:
		a.room.rename(t.player, c.Name)
		t.send(event{Answer: &answer{ID: c.ID}})
	case callDismiss:
		a.room.dismiss(t.player, c.Message)
		t.send(event{Answer: &answer{ID: c.ID}})
	default:
		ex, ok := a.open(t, c)
		if !ok || !ex.serve() {
			t.send(event{Answer: &answer{ID: c.ID, Failed: true}})
		}
	}
}

// greet runs the greeting as if the tab had typed it.
func (a *Adapter) greet(t *tab) {
	ex, _ := a.open(t, call{Kind: callTyped, Line: a.cfg.Greeting})
	ex.greeting = true
	ex.serve()
}

// open turns a call into a request. It refuses an unknown kind, and a click on
// a message that the player cannot see.
func (a *Adapter) open(t *tab, c call) (*exchange, bool) {
	from, people := a.room.people(t.player)
	req := chat.Request{
		ID: rand.Text(), Place: place(), From: from.Person, Locale: t.locale, People: people,
		Moderator: func(context.Context) (bool, error) { return true, nil },
	}
	if a.room.canSee(t.player, c.Message) {
		req.Clicked = shown{id: c.Message}.handle()
	}
	cause := causeView{Who: from, Label: clip(c.Label, maxCause)}
	switch {
	case c.Kind == callTyped:
		line := withoutPrefix(c.Line)
		req.Kind, req.Line = chat.Typed, withIDs(line, people)
		cause.Line = clip(line, maxCause)
	case c.Kind == callSuggest:
		req.Kind, req.Command, req.Focus, req.Options = chat.Suggest, c.Command, c.Focus, c.Options
	case c.Kind == callClick && req.Clicked.Lasting:
		req.Kind, req.Action = chat.Click, c.Action
	case c.Kind == callSubmit:
		req.Kind, req.Action, req.Options, req.Upload = chat.Submit, c.Action, c.Options, c.Upload.offer()
	default:
		return nil, false
	}
	return &exchange{adapter: a, tab: t, call: c.ID, req: req, cause: cause}, true
}

func (u *upload) offer() *chat.Upload {
	if u == nil {
		return nil
	}
	size := max(u.Size, int64(len(u.Data)))
	return &chat.Upload{Name: u.Name, Size: size, Read: func(context.Context) ([]byte, error) {
		if size > chat.MaxUpload {
			return nil, chat.ErrTooLarge
		}
		return u.Data, nil
	}}
}
