package picture

import (
	"bytes"
	"image"
	"image/gif"
	"image/png"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hitormiss-bot/hitormiss/engine"
)

func newGame(t testing.TB, players int, deck engine.Deck) engine.Game {
	t.Helper()
	game, err := engine.NewGame(players, deck)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func shuffle(n int) engine.Deck { return engine.Seed(strconv.Itoa(n)).Deck() }

func finished(game engine.Game) *engine.Game {
	game.Finish()
	return &game
}

// dealLeaving returns the first shuffled game that ends with so many cards left.
func dealLeaving(t testing.TB, players, left int) engine.Game {
	t.Helper()
	for n := 0; ; n++ {
		if game := newGame(t, players, shuffle(n)); finished(game).Left() == left {
			return game
		}
	}
}

// twoStuck returns a game of four that ends with 13 cards at each of its first two seats.
func twoStuck(t testing.TB) engine.Game {
	t.Helper()
	for n := 0; ; n++ {
		game := newGame(t, 4, shuffle(n))
		if end := finished(game); end.Left() == 26 && end.Seat(0).Pile.Len() == 13 && end.Seat(1).Pile.Len() == 13 {
			return game
		}
	}
}

// rescued plays a game into its jam, and restarts seat 1 on its top card.
func rescued(game engine.Game) engine.Game {
	game.Finish()
	game.Restart(0, game.Seat(0).Pile.Cards()[0])
	return game
}

func hardGames(t testing.TB) []engine.Game {
	t.Helper()
	text, err := os.ReadFile("../../testdata/hard.in")
	if err != nil {
		t.Fatal(err)
	}
	var games []engine.Game
	for fields := range slices.Chunk(strings.Fields(string(text))[1:], 1+engine.DeckSize) {
		var deck engine.Deck
		for i := range deck {
			deck[i] = engine.Rank(must(strconv.Atoi(fields[1+i]))(t))
		}
		games = append(games, newGame(t, must(strconv.Atoi(fields[0]))(t), deck))
	}
	return games
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func decodePNG(t testing.TB, file []byte) *image.Paletted {
	t.Helper()
	picture, ok := must(png.Decode(bytes.NewReader(file)))(t).(*image.Paletted)
	if !ok {
		t.Fatal("the PNG has no palette")
	}
	return picture
}

func decodeGIF(t testing.TB, file []byte) *gif.GIF {
	t.Helper()
	return must(gif.DecodeAll(bytes.NewReader(file)))(t)
}

// overlay does to screen what a viewer does with the next frame.
func overlay(screen, frame *image.Paletted) {
	for y := frame.Rect.Min.Y; y < frame.Rect.Max.Y; y++ {
		row := screen.Pix[screen.PixOffset(frame.Rect.Min.X, y):]
		for x, pixel := range frame.Pix[frame.PixOffset(frame.Rect.Min.X, y):][:frame.Rect.Dx()] {
			if pixel != blank {
				row[x] = pixel
			}
		}
	}
}

// area returns how many pixels within r have that colour.
func area(picture *image.Paletted, r image.Rectangle, color ink) int {
	total := 0
	for y := r.Min.Y; y < r.Max.Y; y++ {
		total += bytes.Count(picture.Pix[picture.PixOffset(r.Min.X, y):][:r.Dx()], []byte{byte(color)})
	}
	return total
}

// shows reports whether the picture has within r exactly what draw puts on a ground of that colour.
func shows(t testing.TB, p *Painter, picture *image.Paletted, r image.Rectangle, ground ink, draw func(*canvas)) bool {
	t.Helper()
	want := newCanvas(must(p.kit())(t), picture.Rect.Size())
	want.fill(r, ground)
	draw(want)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		if from, to := want.PixOffset(r.Min.X, y), want.PixOffset(r.Max.X, y); !bytes.Equal(want.Pix[from:to], picture.Pix[from:to]) {
			return false
		}
	}
	return true
}
