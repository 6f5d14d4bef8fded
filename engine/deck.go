// Package engine holds the rules of Hit or Miss: the deck, the shuffle, a game
// that advances round by round, a fast solver and the odds. It does no I/O.
package engine

import "strconv"

// The sizes that the rules fix.
const (
	Ranks    = 13
	DeckSize = 52
	MaxSeats = 10
)

// Rank is a card's value or a seat's count, from 1 (ace) to 13 (king).
// Zero stands for no card.
type Rank uint8

// The ranks that have names.
const (
	Ace   Rank = 1
	Jack  Rank = 11
	Queen Rank = 12
	King  Rank = 13
)

// Valid reports whether r is a rank from ace to king.
func (r Rank) Valid() bool { return Ace <= r && r <= King }

// Plus returns the count n rounds after r, where ace follows king. n may be negative.
func (r Rank) Plus(n int) Rank { return Rank((int(r)-1+n%Ranks+Ranks)%Ranks + 1) }

// String returns the rank as a card shows it: A, 2 to 10, J, Q or K.
func (r Rank) String() string {
	switch r {
	case Ace:
		return "A"
	case Jack:
		return "J"
	case Queen:
		return "Q"
	case King:
		return "K"
	}
	return strconv.Itoa(int(r))
}

// Deck is the cards that seat 1 starts with, top card first.
// The rules do not need four of each rank.
type Deck [DeckSize]Rank

// Ordered returns ace to king, four times over.
func Ordered() Deck {
	var d Deck
	for i := range d {
		d[i] = Ace.Plus(i)
	}
	return d
}

// Cut returns the deck with its top n cards moved to the bottom.
func (d Deck) Cut(n int) Deck {
	var cut Deck
	for i := range cut {
		cut[i] = d[(i+n%DeckSize+DeckSize)%DeckSize]
	}
	return cut
}
