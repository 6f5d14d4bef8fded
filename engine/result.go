package engine

// Endings is the number of ways in which a game can end: with 0, 13, 26, 39 or
// 52 cards left. Tables of endings are indexed by cards left divided by 13.
const Endings = DeckSize/Ranks + 1

// Result is the table as it stands after its last hit. Results compare with ==.
type Result struct {
	Players int
	Rounds  int            // the round of the last hit, 0 if there was none
	Seats   [MaxSeats]Seat // zero from Players on
}

// Left returns the number of cards never discarded: 0, 13, 26, 39 or 52.
func (r *Result) Left() int { return cardsLeft(&r.Seats) }

// Cleared reports whether all the cards were discarded.
func (r *Result) Cleared() bool { return r.Left() == 0 }

// FirstStuck returns the first seat that is left with cards, or -1 if the table cleared.
func (r *Result) FirstStuck() int {
	for i := range r.Players {
		if r.Seats[i].Pile.size > 0 {
			return i
		}
	}
	return -1
}

func cardsLeft(seats *[MaxSeats]Seat) int {
	left := 0
	for i := range seats {
		left += int(seats[i].Pile.size)
	}
	return left
}
