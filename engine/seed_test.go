package engine_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hitormiss-bot/hitormiss/engine"
)

// People share seeds, so these decks must never change.
func TestSeedsKeepTheirDecks(t *testing.T) {
	for seed, want := range map[string]string{
		"friday":                           "J346K6QJ52998Q737AK74AJ5472A268843TTQT6Q95TK9J8A52K3",
		"0":                                "J446KKQ64Q85973A78KT4T69K223J7J8A9J8353Q57TTA62A29Q5",
		"2026-12-25":                       "8A3TQ442AT59AQ8JQATKJ5576382852K9Q32T6K779679J3K464J",
		"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa": "QJA5AKA489J2TQTA7476K89K457TJ599852363J7Q6TQ263423K8",
	} {
		for _, spelling := range []string{seed, strings.ToUpper(seed)} {
			var got []byte
			for _, card := range engine.Seed(spelling).Deck() {
				got = append(got, "?A23456789TJQK"[card])
			}
			if string(got) != want {
				t.Errorf("%s gives %s, want %s", spelling, got, want)
			}
		}
	}
}

func TestParseSeed(t *testing.T) {
	if seed, err := engine.ParseSeed("Friday-13"); seed != "friday-13" || err != nil {
		t.Errorf("got %q, %v", seed, err)
	}
	for _, text := range []string{"", "two words", "café", "a_b", strings.Repeat("a", engine.MaxSeedLength+1)} {
		if _, err := engine.ParseSeed(text); !errors.Is(err, engine.ErrSeed) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestNewSeedsAreValidAndDiffer(t *testing.T) {
	source, seen := rand.NewPCG(1, 2), map[engine.Seed]bool{}
	for range 1000 {
		seed := engine.NewSeed(source)
		if parsed, err := engine.ParseSeed(string(seed)); err != nil || parsed != seed || seen[seed] {
			t.Fatalf("%q parses as %q, %v; seen before: %v", seed, parsed, err, seen[seed])
		}
		seen[seed] = true
	}
}

func TestShuffleIsUniform(t *testing.T) {
	const decks = 26_000
	var seen [engine.DeckSize][engine.Ranks]float64
	for _, deck := range shuffles(decks) {
		for at, card := range deck {
			seen[at][card-1]++
		}
	}
	const expected = decks / engine.Ranks
	chiSquare := 0.0
	for _, place := range seen {
		for _, n := range place {
			chiSquare += (n - expected) * (n - expected) / expected
		}
	}
	// For a uniform shuffle its mean is 52 × 12 = 624, with a deviation of 36.
	if chiSquare < 480 || chiSquare > 770 {
		t.Errorf("chi-square of ranks by position is %.0f", chiSquare)
	}
}
