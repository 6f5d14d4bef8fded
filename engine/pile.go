package engine

// Pile is a seat's cards, top card first, with the count that the top card
// will meet. It is a value: piles can be copied and compared with ==.
type Pile struct {
	Count Rank
	size  uint8
	cards [DeckSize]Rank // zero from size on, which keeps == meaningful
}

// Len returns the number of cards.
func (p Pile) Len() int { return int(p.size) }

// Cards returns a copy of the cards, top card first.
func (p Pile) Cards() []Rank { return p.cards[:p.size] }

// Hits returns how many cards would hit in one pass that begins on count start.
func (p Pile) Hits(start Rank) int {
	hits := 0
	for i, card := range p.cards[:p.size] {
		if card == start.Plus(i) {
			hits++
		}
	}
	return hits
}

// Stuck reports whether the pile has cards and, left alone, will never hit.
//
// 13 is prime, so in a pile of any other size than 13, 26, 39 or 52 each card
// meets every count within 13 passes. In a pile of such a size it meets the
// same count on every pass, so one pass tells.
func (p Pile) Stuck() bool {
	return p.size > 0 && p.size%Ranks == 0 && p.Hits(p.Count) == 0
}

func (p *Pile) takeTop() Rank {
	top := p.cards[0]
	copy(p.cards[:], p.cards[1:p.size])
	p.size--
	p.cards[p.size] = 0
	return top
}

func (p *Pile) putUnder(card Rank) {
	p.cards[p.size] = card
	p.size++
}
