package engine

import "errors"

// The reasons why a game cannot start.
var (
	ErrSeats = errors.New("a game has 1 to 10 seats")
	ErrRank  = errors.New("ranks run from 1 to 13")
)

// Move is what one seat did in a round. Seats are numbered from 0.
type Move struct {
	Seat  int
	Count Rank
	Card  Rank
}

// Hit reports whether the card matched the count.
func (m Move) Hit() bool { return m.Card == m.Count }

// Seat is the state of one place at the table.
type Seat struct {
	Pile      Pile
	LastCard  Rank // the last card passed or discarded, 0 if none
	LastRound int  // the round in which it went, 0 if none
}

// Game plays round by round and is the reference for the rules.
// It is a value: a copy plays on without touching the original.
type Game struct {
	players int
	round   int
	seats   [MaxSeats]Seat
}

// NewGame gives the whole deck to the first of the seats.
func NewGame(players int, deck Deck) (Game, error) {
	if err := check(players, &deck); err != nil {
		return Game{}, err
	}
	g := Game{players: players}
	for i := range players {
		g.seats[i].Pile.Count = Ace
	}
	for _, card := range deck {
		g.seats[0].Pile.putUnder(card)
	}
	return g, nil
}

func check(players int, deck *Deck) error {
	if players < 1 || players > MaxSeats {
		return ErrSeats
	}
	for _, card := range deck {
		if !card.Valid() {
			return ErrRank
		}
	}
	return nil
}

// Step plays one round and returns its moves, in seat order. A jammed table
// can be stepped for ever; ask Over when to stop.
func (g *Game) Step() []Move {
	g.round++
	moves := make([]Move, 0, g.players)
	for i := range g.players {
		seat := &g.seats[i]
		if seat.Pile.Len() == 0 {
			continue
		}
		move := Move{Seat: i, Count: seat.Pile.Count, Card: seat.Pile.takeTop()}
		seat.Pile.Count = seat.Pile.Count.Plus(1)
		if move.Hit() {
			seat.LastCard, seat.LastRound = move.Card, g.round
		} else {
			seat.Pile.putUnder(move.Card)
		}
		moves = append(moves, move)
	}
	// Passed cards arrive only when all have moved. The last seat's are discarded.
	for _, move := range moves {
		if next := move.Seat + 1; move.Hit() && next < g.players {
			g.seats[next].Pile.putUnder(move.Card)
		}
	}
	return moves
}

// Over reports whether no hit can ever come again: the table is clear or jammed.
func (g *Game) Over() bool {
	for i := range g.players {
		if pile := &g.seats[i].Pile; pile.Len() > 0 && !pile.Stuck() {
			return false
		}
	}
	return true
}

// Finish plays until the game is over.
func (g *Game) Finish() Result {
	for !g.Over() {
		g.Step()
	}
	return Result{Players: g.players, Rounds: g.round, Seats: g.seats}
}

// Restart makes a seat say count on its next card. The rules have no such
// move; it is how a jam is rescued. It panics on a seat or count out of range.
func (g *Game) Restart(seat int, count Rank) {
	if !count.Valid() {
		panic(ErrRank)
	}
	g.seats[:g.players][seat].Pile.Count = count
}

// Players returns the number of seats.
func (g *Game) Players() int { return g.players }

// Round returns the number of rounds played.
func (g *Game) Round() int { return g.round }

// Seat returns the state of seat i, counted from 0.
func (g *Game) Seat(i int) Seat { return g.seats[:g.players][i] }

// Left returns the number of cards not yet discarded.
func (g *Game) Left() int { return cardsLeft(&g.seats) }
