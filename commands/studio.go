package commands

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/hitormiss-bot/hitormiss/engine"
	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/picture"
)

var errStudioFull = errors.New("too many pictures are waiting to be drawn")

// studio bounds drawing. It leaves half the cores to acknowledgements, and
// drops pictures sooner than let them queue for long.
type studio struct {
	painter *picture.Painter
	easels  chan struct{}
	waiting chan struct{}
	stills  *lru.Cache[string, []byte] // everyone gets the same daily piles and odds
	report  func(drawn bool)
}

func newStudio(report func(drawn bool)) *studio {
	const queuePerEasel, stillsKept = 8, 32
	if report == nil {
		report = func(bool) {}
	}
	easels := max(runtime.GOMAXPROCS(0)/2, 1)
	stills, _ := lru.New[string, []byte](stillsKept) // fails only for a size under 1
	return &studio{
		painter: picture.NewPainter(), stills: stills, report: report,
		easels: make(chan struct{}, easels), waiting: make(chan struct{}, easels*queuePerEasel),
	}
}

// replay takes its key from the caller, because a match's must not give its deck away.
func (s *studio) replay(key, alt string, start engine.Game) *chat.Picture {
	return s.picture("replay.gif", key, alt, func() ([]byte, error) { return s.painter.Replay(start) })
}

func (s *studio) history(key, alt string, start engine.Game) *chat.Picture {
	return s.picture("piles.png", key, alt, func() ([]byte, error) { return s.painter.History(start) })
}

func (s *studio) pile(alt string, pile engine.Pile, start engine.Rank) *chat.Picture {
	key := letters(pile.Cards()) + "-" + start.String()
	return s.kept(s.picture("pile.png", key, alt, func() ([]byte, error) { return s.painter.Pile(pile, start) }))
}

func (s *studio) odds(alt string, shares [engine.Endings]float64) *chat.Picture {
	return s.kept(s.picture("odds.png", fmt.Sprint(shares), alt, func() ([]byte, error) { return s.painter.Odds(shares) }))
}

func (s *studio) picture(name, key, alt string, draw func() ([]byte, error)) *chat.Picture {
	return &chat.Picture{Name: name, Key: name + " " + key, Alt: alt, Draw: func(ctx context.Context) ([]byte, error) {
		data, err := s.inTurn(ctx, draw)
		s.report(err == nil)
		return data, err
	}}
}

func (s *studio) inTurn(ctx context.Context, draw func() ([]byte, error)) ([]byte, error) {
	select {
	case s.waiting <- struct{}{}:
		defer func() { <-s.waiting }()
	default:
		return nil, errStudioFull
	}
	select {
	case s.easels <- struct{}{}:
		defer func() { <-s.easels }()
		return draw()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (s *studio) kept(p *chat.Picture) *chat.Picture {
	draw := p.Draw
	p.Draw = func(ctx context.Context) ([]byte, error) {
		if data, ok := s.stills.Get(p.Key); ok {
			return data, nil
		}
		data, err := draw(ctx)
		if err == nil {
			s.stills.Add(p.Key, data)
		}
		return data, err
	}
	return p
}
