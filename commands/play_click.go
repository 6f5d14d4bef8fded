package commands

import (
	"errors"

	"github.com/hitormiss-bot/hitormiss/engine"
	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/live"
	"github.com/hitormiss-bot/hitormiss/internal/match"
	"github.com/hitormiss-bot/hitormiss/internal/store"
	"github.com/hitormiss-bot/hitormiss/internal/words"
)

// clickMatch stores a click's effect before anything is confirmed. The click's
// ticket is stored even if the match turns it down, so any click catches the message up.
func (t *turn) clickMatch(button matchButton, f *fields, effect func(*live.Match) error) (*live.Match, error) {
	if err := f.err(); err != nil {
		return nil, err
	}
	var m *live.Match
	var declined error
	err := t.update(func(tx *store.Tx) (err error) {
		if m, err = tx.Match(t.ctx, t.req.Place.Community, button.id); err != nil {
			return err
		}
		if m == nil {
			return t.matchOver()
		}
		t.now = t.cfg.Now() // the wait for the lock counts, or this click could be dated before the one ahead of it
		m.Click(button.copy, t.req.Clicked, t.now)
		declined = effect(m)
		return tx.SaveMatch(t.ctx, m)
	})
	if err != nil {
		return nil, err
	}
	t.keepsTicket = true
	return m, t.matchRefusal(m, declined)
}

func (t *turn) matchRefusal(m *live.Match, err error) error {
	switch {
	case errors.Is(err, match.ErrClosed) && m.Phase == match.Over:
		return t.matchOver()
	case errors.Is(err, match.ErrClosed):
		return t.refuse("play.closed")
	case errors.Is(err, match.ErrFull):
		return t.refuse("play.full", words.N("limit", match.MaxPlayers))
	case errors.Is(err, match.ErrNoCalls):
		return t.refuse("play.no_calls")
	case errors.Is(err, match.ErrChoice):
		return t.refuse("input.button")
	}
	return err
}

func answerMatch(t *turn, f *fields) (chat.Reply, error) {
	button, value := f.matchButton(), f.number(0, engine.DeckSize)
	m, err := t.clickMatch(button, f, func(m *live.Match) error {
		return m.Answer(button.step, t.req.From.ID, t.req.From.Name, value, t.now)
	})
	if err != nil {
		return chat.Reply{}, err
	}
	// An open call shows in the message, unless it is one of too many to name.
	if !m.Hidden() && len(m.Answers) <= callersNamed {
		return chat.Reply{Mode: chat.Silent}, nil
	}
	v, points := t.private(), words.N("points", m.Player(t.req.From.ID).Points)
	if m.Phase == match.Rescue {
		return note(v.Text("play.picked", points, words.S("pick", engine.Rank(value).String()))), nil
	}
	return note(v.Text("play.called", points, words.S("call", endingName(v, value)))), nil
}

func dealNow(t *turn, f *fields) (chat.Reply, error) {
	button := f.matchButton()
	return t.steerMatch(button, f, func(m *live.Match) error { return m.DealNow(button.step, t.now, t.NewSeed) })
}

func endMatch(t *turn, f *fields) (chat.Reply, error) {
	return t.steerMatch(f.matchButton(), f, func(m *live.Match) error {
		if m.Phase == match.Over {
			return match.ErrClosed
		}
		m.End(match.Stopped, t.now)
		return nil
	})
}

// steerMatch does what only the starter or a moderator may.
func (t *turn) steerMatch(button matchButton, f *fields, effect func(*live.Match) error) (chat.Reply, error) {
	// Asking the platform about a moderator takes too long for a transaction.
	m, err := t.cfg.Store.Match(t.ctx, t.req.Place.Community, button.id)
	allowed := m == nil || m.Starter == t.req.From.ID
	if !allowed {
		allowed, err = t.moderator()
	}
	if err != nil {
		return chat.Reply{}, err
	}
	if !allowed {
		effect = func(*live.Match) error { return t.refuse("play.starter_only") }
	}
	_, err = t.clickMatch(button, f, effect)
	return chat.Reply{Mode: chat.Silent}, err
}

func continueMatch(t *turn, f *fields) (chat.Reply, error) {
	button := f.matchButton()
	m, err := t.clickMatch(button, f, func(m *live.Match) error {
		m.Refresh()
		return nil
	})
	if err == nil && m.Step == button.step && m.Phase != match.Watch && t.now.Before(m.Closes()) {
		return note(t.private().Text("play.still_open", words.T("when", chat.Time(m.Closes())))), nil
	}
	return chat.Reply{Mode: chat.Silent}, err
}
