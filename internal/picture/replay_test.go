package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/hitormiss-bot/hitormiss/engine"
)

const (
	sizeBudget = 500_000
	// busiest is the shuffle, of the first thousand, with the largest replay for ten seats.
	busiest = 190
)

func TestReplayPlaysBackAsDrawn(t *testing.T) {
	t.Parallel()
	p, start := NewPainter(), rescued(dealLeaving(t, 2, 26))
	film := decodeGIF(t, must(p.Replay(start))(t))
	l := newLayout(start.Players())
	if len(film.Image) != playFrames+2 || film.LoopCount != 0 || film.Image[0].Rect.Size() != l.size {
		t.Fatalf("%d frames of %v with loop count %d", len(film.Image), film.Image[0].Rect, film.LoopCount)
	}
	shared, ok := film.Config.ColorModel.(color.Palette)
	if !ok {
		t.Fatal("there is no global palette")
	}

	screen := image.NewPaletted(film.Image[0].Rect, shared)
	var elapsed, last time.Duration
	i := 0
	shoot(must(p.kit())(t), &l, start, func(drawn *image.Paletted, _ time.Duration) {
		frame := film.Image[i]
		if overlay(screen, frame); !bytes.Equal(screen.Pix, drawn.Pix) {
			t.Fatalf("frame %d plays back otherwise than it was drawn", i)
		}
		if !slices.Equal(frame.Palette[wood:], shared[wood:]) {
			t.Errorf("frame %d has a palette of its own", i)
		}
		if i > 0 && frame.Rect == screen.Rect {
			t.Errorf("frame %d covers the whole picture", i)
		}
		elapsed += last
		last = time.Duration(film.Delay[i]) * 10 * time.Millisecond
		round, at := strconv.Itoa(RoundShown(start, elapsed)), l.rounds()
		if elapsed < ReplayLength && !shows(t, p, screen, around(at, 90, 20), shade, func(c *canvas) { c.label(loop, round, at, roundsSize, mint) }) {
			t.Errorf("after %v the frame does not show round %s", elapsed, round)
		}
		i++
	})
	if elapsed != ReplayLength || last < 3*time.Second {
		t.Errorf("the ending comes after %v and stays for %v", elapsed, last)
	}
	if area(screen, screen.Rect, unchanged) > 0 {
		t.Error("the picture lets the chat's theme show through")
	}
}

func TestBusiestReplayIsWithinBudget(t *testing.T) {
	t.Parallel()
	if size := len(must(NewPainter().Replay(newGame(t, engine.MaxSeats, shuffle(busiest))))(t)); size >= sizeBudget {
		t.Errorf("%d bytes", size)
	}
}

// stills draws single frames of a replay.
func stills(t *testing.T, p *Painter, start engine.Game, numbers ...int) []*image.Paletted {
	l, all := newLayout(start.Players()), frames(start)
	var pictures []*image.Paletted
	for _, n := range numbers {
		c := newCanvas(must(p.kit())(t), l.size)
		c.backdrop(&l)
		c.scene(&l, &all[n])
		pictures = append(pictures, c.Paletted)
	}
	return pictures
}

func TestFirstFrameIsTheSameForEveryEnding(t *testing.T) {
	t.Parallel()
	p := NewPainter()
	clears := stills(t, p, dealLeaving(t, 3, 0), 0)[0]
	for _, left := range []int{13, 26, 39, 52} {
		if !bytes.Equal(stills(t, p, dealLeaving(t, 3, left), 0)[0].Pix, clears.Pix) {
			t.Errorf("the first frame tells %d left from a clear", left)
		}
	}
}

func TestOnlyTheLastFrameShowsTheEnding(t *testing.T) {
	t.Parallel()
	p := NewPainter()
	for i, start := range append(hardGames(t), twoStuck(t)) {
		pictures, end, l := stills(t, p, start, playFrames, playFrames+1), finished(start), newLayout(start.Players())
		before, last := pictures[0], pictures[1]
		if area(before, before.Rect, red) > 0 {
			t.Errorf("game %d shows its jam early", i)
		}
		if medal := area(last, last.Rect, gold) > 5000; medal != (end.Left() == 0) {
			t.Errorf("game %d: medal %t with %d cards left", i, medal, end.Left())
		}
		for seat, at := range l.seats {
			if marked := area(last, at.mat, red) > 100; marked != end.Seat(seat).Pile.Stuck() {
				t.Errorf("game %d: seat %d marked as stuck: %t", i, seat, marked)
			}
		}
	}
}

func TestLayoutsKeepTheirPartsApart(t *testing.T) {
	t.Parallel()
	for players := 1; players <= engine.MaxSeats; players++ {
		l := newLayout(players)
		parts := []image.Rectangle{l.tray}
		for seat, at := range l.seats {
			backs, pitch := at.fanned(engine.DeckSize)
			for _, part := range []image.Rectangle{at.card.Union(at.card.Sub(image.Pt(backs*pitch, 0))), at.speech, at.tally} {
				if !part.In(at.mat) || !at.mat.In(image.Rectangle{Max: l.size}) || slices.ContainsFunc(parts, part.Overlaps) {
					t.Errorf("seat %d of %d: %v is out of place", seat, players, part)
				}
				parts = append(parts, part)
			}
		}
	}
}

func TestSharedPainterDrawsWhatAFreshOneDoes(t *testing.T) {
	t.Parallel()
	start, shared := dealLeaving(t, 1, 52), NewPainter()
	var files [3][]byte
	var errs [3]error
	var wg sync.WaitGroup
	for i, p := range []*Painter{NewPainter(), shared, shared} {
		wg.Go(func() { files[i], errs[i] = p.Replay(start) })
	}
	wg.Wait()
	if err := errors.Join(errs[:]...); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(files[0], files[1]) || !bytes.Equal(files[0], files[2]) {
		t.Error("the same game gave different files")
	}
}

func BenchmarkReplay(b *testing.B) {
	for _, players := range []int{1, 4, 10} {
		b.Run(fmt.Sprintf("seats=%d", players), func(b *testing.B) {
			p, start := NewPainter(), newGame(b, players, shuffle(busiest))
			var file []byte
			b.ReportAllocs()
			for b.Loop() {
				file = must(p.Replay(start))(b)
			}
			b.ReportMetric(float64(len(file)), "bytes")
			b.ReportMetric(float64(len(decodeGIF(b, file).Image)), "frames")
		})
	}
}
