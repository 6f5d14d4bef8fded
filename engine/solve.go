package engine

// Solve returns what Game.Finish would, without allocating and many times faster.
//
// Cards only flow forward, so a seat depends on nothing but the cards passed to
// it and the rounds in which they come. Solve therefore plays each seat to its
// end before it starts the next, and goes from one hit or arrival straight to
// the following one.
func Solve(players int, deck Deck) (result Result, err error) {
	if err := check(players, &deck); err != nil {
		return Result{}, err
	}
	result.Players = players

	// Seat 1 begins as if the whole deck had been passed to it before round 1.
	s := solver{size: DeckSize, taken: DeckSize, due: DeckSize, said: King}
	for i, card := range &deck {
		s.tape[i] = byte(card)
	}
	var stopped [MaxSeats]int
	for i := range players {
		s.play()
		seat := &result.Seats[i]
		seat.Pile.Count, seat.Pile.size = s.said%Ranks+1, uint8(s.size)
		for at, card := range s.tape[:s.size] {
			seat.Pile.cards[at] = Rank(card)
		}
		hits := s.hits()
		if hits > 0 {
			seat.LastCard, seat.LastRound = s.passes[hits-1].card(), s.passes[hits-1].round()
		}
		result.Rounds = max(result.Rounds, seat.LastRound)
		stopped[i] = s.round
		s.size, s.taken, s.due, s.round, s.said = 0, 0, hits, 0, King
	}
	for i := range players {
		if pile := &result.Seats[i].Pile; pile.size > 0 {
			pile.spin(result.Rounds - stopped[i])
		}
	}
	return result, nil
}

// sight is how many rounds the solver looks ahead at once.
const sight = 16

// pass is a card together with the round in which it goes to the next seat.
type pass uint32

// never follows the last pass. No game comes near its round.
const never pass = 1 << 30

func newPass(round int, card Rank) pass { return pass(round)<<4 | pass(card) }
func (p pass) round() int               { return int(p >> 4) }
func (p pass) card() Rank               { return Rank(p & 15) }

// solver is one seat in play.
type solver struct {
	round int  // the rounds that it has been through
	said  Rank // its last count; king before the first
	size  int  // the cards in its pile, which begins the tape
	taken int  // the cards that have arrived
	due   int  // the cards that will ever arrive

	// passes holds what the seat before passed on. A seat cannot pass on more
	// cards than it has taken, so its own passes overwrite only spent ones.
	passes [64]pass
	tape   [tapeLength]byte
}

func (s *solver) hits() int { return s.taken - s.size }

// play goes on until no card is due and the pile is empty or stuck.
func (s *solver) play() {
	s.passes[s.due] = never
	for over := s.due == 0; !over; {
		if s.size > mostSmall {
			over = s.playLarge(&lookup)
		} else {
			over = s.playSmall(&lookup)
		}
	}
}

// spin plays a stuck pile for some rounds, or takes them back. Every card
// misses, so the pile only rotates.
func (p *Pile) spin(rounds int) {
	size, before := int(p.size), p.cards
	top := (rounds%size + size) % size
	copy(p.cards[:], before[top:size])
	copy(p.cards[size-top:], before[:top])
	p.Count = p.Count.Plus(rounds)
}
