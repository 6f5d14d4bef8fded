// Package rescue is the puzzle that matches and the daily share: on which
// count should a stuck pile restart, to hit most often in its next pass?
package rescue

import (
	"strconv"

	"github.com/hitormiss-bot/hitormiss/engine"
)

// Choices returns the twelve counts that may be picked: all but the jammed one.
func Choices(pile engine.Pile) []engine.Rank {
	choices := make([]engine.Rank, 0, engine.Ranks-1)
	for start := engine.Ace; start <= engine.King; start++ {
		if Allowed(pile, start) {
			choices = append(choices, start)
		}
	}
	return choices
}

// Allowed reports whether start is one of the Choices.
func Allowed(pile engine.Pile, start engine.Rank) bool {
	return start.Valid() && start != pile.Count
}

// Best returns the picks with the most hits, and that number.
func Best(pile engine.Pile) (picks []engine.Rank, hits int) {
	for _, start := range Choices(pile) {
		switch n := pile.Hits(start); {
		case n > hits:
			picks, hits = []engine.Rank{start}, n
		case n == hits:
			picks = append(picks, start)
		}
	}
	return picks, hits
}

// Find returns a real jam that has exactly one best pick: the first such pile
// that one player is left with from the seeds name-0, name-1 and so on. A size
// of 0 takes any pile under 52 cards. Puzzles already set depend on every step.
func Find(name string, size int) engine.Pile {
	for try := 0; ; try++ {
		// A shuffled deck for one seat is always valid.
		result, _ := engine.Solve(1, engine.Seed(name+"-"+strconv.Itoa(try)).Deck())
		pile := result.Seats[0].Pile
		fits := pile.Len() == size || size == 0 && pile.Len() < engine.DeckSize
		if !fits || result.Cleared() {
			continue
		}
		if best, _ := Best(pile); len(best) == 1 {
			return pile
		}
	}
}
