package commands

import (
	"context"
	"errors"
	"time"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/store"
	"github.com/hitormiss-bot/hitormiss/internal/words"
)

// turn is one request being answered. It lives no longer than its context.
type turn struct {
	*Bot
	ctx context.Context
	req *chat.Request
	now time.Time

	command     *command
	options     chat.Options
	stored      *store.Community
	keepsTicket bool // the click's ticket has been stored with a match
}

func (t *turn) dispatch() (chat.Reply, error) {
	switch t.req.Kind {
	case chat.Click, chat.Submit:
		return t.act()
	case chat.Suggest:
		return t.offer(), nil
	}
	if err := t.admit(true); err != nil {
		return chat.Reply{}, err
	}
	if err := t.readCommand(); err != nil {
		return chat.Reply{}, err
	}
	return t.command.run(t)
}

// readCommand finds the command and its options, whether picked or typed.
func (t *turn) readCommand() error {
	name, rest, given := t.req.Command, "", t.req.Options
	if t.req.Kind == chat.Typed {
		name, rest = splitLine(t.req.Line)
	}
	err := t.choose(name)
	// A command without options lets stray words pass, so `help deal` is help.
	if err == nil && rest != "" && t.command.Options != nil {
		given, err = t.parseOptions(rest)
	}
	if err != nil {
		return err
	}
	return t.accept(given)
}

func (t *turn) act() (chat.Reply, error) {
	verb, f := parseAction(t, t.req.Action)
	owner, known := t.actions[verb]
	if !known {
		return chat.Reply{}, t.refuse("input.button")
	}
	if err := t.admit(owner.posts); err != nil {
		return chat.Reply{}, err
	}
	if err := t.choose(owner.command.Name); err != nil {
		return chat.Reply{}, err
	}
	// A form's fields are named after its command's options.
	if err := t.accept(t.req.Options); err != nil {
		return chat.Reply{}, err
	}
	return owner.run(t, f)
}

func (t *turn) offer() chat.Reply {
	reply := chat.Reply{Mode: chat.Offer}
	if t.choose(t.req.Command) == nil && t.command.suggest != nil {
		reply.Suggestions = t.command.suggest(t, t.req.Focus, clip(t.req.Options[t.req.Focus]))
	}
	return reply
}

// community returns the settings of the request's community, read once.
func (t *turn) community() (*store.Community, error) {
	if t.stored == nil {
		c, err := t.cfg.Store.Community(t.ctx, t.req.Place.Community)
		if err != nil {
			return nil, err
		}
		t.stored = &c
	}
	return t.stored, nil
}

// public returns the language for messages that everyone sees.
func (t *turn) public() *words.Voice {
	if t.cfg.Store == nil {
		return t.cfg.Words.Voice(t.req.Locale)
	}
	c, err := t.community()
	if err != nil {
		// Dealing and solving need no database, so they go on without it.
		t.cfg.Log.Warn("reading a community's language", "error", err)
		return t.cfg.Words.Voice("")
	}
	return t.cfg.Words.Voice(c.Language)
}

// private returns the language for messages to the person alone.
func (t *turn) private() *words.Voice {
	if v := t.cfg.Words.Find(t.req.Locale); v != nil {
		return v
	}
	return t.public()
}

// update changes stored data on behalf of the request, once however often that is delivered.
func (t *turn) update(f func(*store.Tx) error) error {
	return t.cfg.Store.Update(t.ctx, func(tx *store.Tx) error {
		if err := tx.Once(t.ctx, t.req, t.now); err != nil {
			return err
		}
		return f(tx)
	})
}

// updateCommunity is update with the community created if need be, and locked.
func (t *turn) updateCommunity(f func(*store.Tx) error) error {
	return t.update(func(tx *store.Tx) error {
		if err := tx.Touch(t.ctx, t.req.Place.Community, t.req.Listed, t.now); err != nil {
			return err
		}
		return f(tx)
	})
}

func (t *turn) moderator() (bool, error) {
	if t.req.Moderator == nil {
		return false, nil
	}
	ok, err := t.req.Moderator(t.ctx)
	if errors.Is(err, chat.NotInstalled) {
		return false, &refusal{text: func(v *words.Voice) chat.Text { return obstacleFix(v, chat.NotInstalled) }}
	}
	return ok, err
}

func (t *turn) requireModerator() error {
	if ok, err := t.moderator(); ok || err != nil {
		return err
	}
	return t.refuse("common.moderators_only")
}
