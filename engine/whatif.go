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
// traditional rule, by which the game is lost once the pile has been gone
// through twice in a row without a hit.
func SurvivesTwoPasses(deck Deck) bool {
	pile := Pile{Count: Ace, size: DeckSize, cards: deck}
	for misses := 0; pile.size > 0; pile.Count = pile.Count.Plus(1) {
		if card := pile.takeTop(); card == pile.Count {
			misses = 0
		} else {
			pile.putUnder(card)
			if misses++; misses == 2*pile.Len() {
				return false
			}
		}
	}
	return true
}
