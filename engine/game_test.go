package engine_test

import (
	"slices"
	"testing"

	"github.com/hitormiss-bot/hitormiss/engine"
)

func TestPassedCardIsPlayedNextRound(t *testing.T) {
	game, err := engine.NewGame(2, engine.Ordered())
	if err != nil {
		t.Fatal(err)
	}
	before := game
	for round, want := range [][]engine.Move{
		{{Seat: 0, Count: 1, Card: 1}},
		{{Seat: 0, Count: 2, Card: 2}, {Seat: 1, Count: 1, Card: 1}},
	} {
		if got := game.Step(); !slices.Equal(got, want) {
			t.Errorf("round %d: got %v, want %v", round+1, got, want)
		}
	}
	if pile := game.Seat(1).Pile; game.Round() != 2 || game.Players() != 2 || game.Left() != 51 ||
		!slices.Equal(pile.Cards(), []engine.Rank{2}) {
		t.Errorf("after two rounds: %v", game)
	}
	if before.Round() != 0 || before.Seat(0).Pile.Len() != engine.DeckSize {
		t.Errorf("the copy moved too: %v", before)
	}
}

// Left alone a pile repeats within 13 passes, so that many quiet rounds prove a jam.
func TestNothingHitsOnceAGameIsOver(t *testing.T) {
	for i, deck := range shuffles(100) {
		game, err := engine.NewGame(i%engine.MaxSeats+1, deck)
		if err != nil {
			t.Fatal(err)
		}
		result := game.Finish()
		if (result.FirstStuck() < 0) != result.Cleared() {
			t.Errorf("%v: first stuck seat %d with %d cards left", deck, result.FirstStuck(), result.Left())
		}
		for range engine.Ranks * engine.DeckSize {
			if slices.ContainsFunc(game.Step(), engine.Move.Hit) {
				t.Fatalf("%v hits in round %d, after ending in %d", deck, game.Round(), result.Rounds)
			}
		}
	}
}

func TestRestartFreesAJam(t *testing.T) {
	game, err := engine.NewGame(1, engine.Ordered().Cut(1))
	if err != nil || !game.Over() {
		t.Fatalf("no jam to start from: %v", err)
	}
	game.Restart(0, 2)
	if result := game.Finish(); !result.Cleared() || result.Rounds != engine.DeckSize {
		t.Errorf("got %v", result)
	}
}
