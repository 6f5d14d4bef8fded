package engine

// Change is a small alteration of a deck.
type Change struct {
	Cut  int    // the top cards moved to the bottom, 0 for a swap
	Swap [2]int // the positions exchanged, counted from 0 at the top
	Deck Deck   // the deck after the change
}

// NearestMiss returns the smallest cut with which the table clears or, failing
// that, a swap of two cards: the closest pair, and of those the topmost. It
// reports false if there is none, or if no game can start with its arguments.
func NearestMiss(players int, deck Deck) (Change, bool) {
	clears := func(d Deck) bool {
		r, err := Solve(players, d)
		return err == nil && r.Cleared()
	}
	for n := 1; n < DeckSize; n++ {
		if cut := deck.Cut(n); clears(cut) {
			return Change{Cut: n, Deck: cut}, true
		}
	}
	for apart := 1; apart < DeckSize; apart++ {
		for i, j := 0, apart; j < DeckSize; i, j = i+1, j+1 {
			swapped := deck
			swapped[i], swapped[j] = deck[j], deck[i]
			if deck[i] != deck[j] && clears(swapped) {
				return Change{Swap: [2]int{i, j}, Deck: swapped}, true
			}
		}
	}
	return Change{}, false
}

// SurvivesTwoPasses reports whether one player clears the deck under the
// traditional rule, by which two passes in a row without a hit lose the game.
// A pass ends when every card that it began with has been turned.
func SurvivesTwoPasses(deck Deck) bool {
	pile, count := deck[:], Ace
	for empty := 0; empty < 2; {
		missed := pile[:0]
		for _, card := range pile {
			if card != count {
				missed = append(missed, card)
			}
			count = count%Ranks + 1
		}
		switch len(missed) {
		case 0:
			return true
		case len(pile):
			empty++
		default:
			empty = 0
		}
		pile = missed
	}
	return false
}
