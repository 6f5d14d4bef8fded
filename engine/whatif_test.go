package engine_test

import (
	"testing"

	"github.com/hitormiss-bot/hitormiss/engine"
)

func clears(t *testing.T, players int, deck engine.Deck) bool {
	t.Helper()
	result := finish(t, players, deck)
	return result.Cleared()
}

func TestNearestMissIsTheSmallestCut(t *testing.T) {
	for _, deck := range shuffles(40) {
		change, ok := engine.NearestMiss(3, deck)
		if !ok || change.Cut == 0 || change.Deck != deck.Cut(change.Cut) || !clears(t, 3, change.Deck) {
			t.Fatalf("%v: got %v, %v", deck, change, ok)
		}
		for n := 1; n < change.Cut; n++ {
			if clears(t, 3, deck.Cut(n)) {
				t.Errorf("%v: got a cut of %d, but %d clears", deck, change.Cut, n)
			}
		}
	}
}

func TestNearestMissSwapsWhenNoCutClears(t *testing.T) {
	var deck engine.Deck // it repeats every four cards, so it has only four cuts
	for i, char := range "kcklkcklkcklkcklkcklkcklkcklkcklkcklkcklkcklkcklkckl" {
		deck[i] = engine.Rank(char-'a') + 1
	}
	for n := range engine.DeckSize {
		if clears(t, 2, deck.Cut(n)) {
			t.Fatalf("a cut of %d clears", n)
		}
	}
	got, ok := engine.NearestMiss(2, deck)
	for i := range engine.DeckSize - 1 {
		want := engine.Change{Swap: [2]int{i, i + 1}, Deck: deck}
		want.Deck[i], want.Deck[i+1] = deck[i+1], deck[i]
		if clears(t, 2, want.Deck) {
			if !ok || got != want {
				t.Errorf("got %v, %v, want %v", got, ok, want)
			}
			return
		}
	}
	t.Fatal("no swap of neighbours clears")
}

func TestNearestMissOfAnImpossibleGame(t *testing.T) {
	if change, ok := engine.NearestMiss(0, engine.Ordered()); ok {
		t.Errorf("got %v", change)
	}
}

func TestSurvivesTwoPasses(t *testing.T) {
	if !engine.SurvivesTwoPasses(engine.Ordered()) || engine.SurvivesTwoPasses(engine.Ordered().Cut(1)) {
		t.Error("wrong on the deck that always hits or the one that never does")
	}
	survivors := 0
	for _, deck := range shuffles(30_000) {
		if engine.SurvivesTwoPasses(deck) {
			if survivors++; !clears(t, 1, deck) {
				t.Fatalf("%v survives but jams", deck)
			}
		}
	}
	// About 0.19% do, which is 57 with a deviation of 7.5.
	if survivors < 30 || survivors > 85 {
		t.Errorf("%d of 30,000 survive", survivors)
	}
}
