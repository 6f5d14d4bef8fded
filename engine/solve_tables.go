package engine

// lookup is computed once and only read from then on. Its arrays have lengths
// that let a mask on the index stand in for the bounds check.
var lookup = newTables()

// An event takes a small pile to just after its next hit, its next arrival or
// the horizon. It is numbered 64 times the pile's size plus the lowest set bit
// of the event word. A spare one lets the compiler see that this is in range.
const events = (mostSmall+1)*64 + 1

type tables struct {
	wrap         [32]Rank   // the count n rounds after a king
	nibbleCounts [32]uint64 // the 16 counts that follow wrap[n], a nibble each
	byteCounts   [32]uint64 // the 8 counts that follow wrap[n], a byte each
	repeat       [16]uint64 // the factor that repeats n nibbles across a word

	// What each event does. Separate arrays are addressed faster than one of structs.
	right, left [events]uint8  // the shifts that rotate the pile
	keep        [events]uint64 // the nibbles that remain after the left shift
	slot        [events]uint64 // the factor that puts an arriving card under them, else 0
	moves       [events]uint8  // the cards turned
	size        [events]uint8  // of the pile afterwards
	nextRepeat  [events]uint64 // repeat[size], which saves waiting for two loads
}

func newTables() (t tables) {
	for n := range t.wrap {
		t.wrap[n] = King.Plus(n)
		for i := range sight {
			t.nibbleCounts[n] |= uint64(Ace.Plus(n+i)) << (4 * i)
		}
		for i := range 8 {
			t.byteCounts[n] |= uint64(Ace.Plus(n+i)) << (8 * i)
		}
	}
	for size := 1; size <= mostSmall; size++ {
		for i := 0; i < sight; i += size {
			t.repeat[size] |= 1 << (4 * i)
		}
	}
	for event := range events - 1 {
		t.describe(event)
		t.nextRepeat[event] = t.repeat[t.size[event]&15]
	}
	return t
}

func (t *tables) describe(event int) {
	size, moves, bit := event/64, event%64/4, event%4
	if size == 0 {
		// An empty seat does not count, however long it waits for a card.
		t.slot[event], t.size[event] = 1, 1
		return
	}
	kept, arrivals := size, 0
	switch bit {
	case hitBit:
		// The hit card is rotated under like a miss, and then cut off.
		moves, kept = moves+1, size-1
	case arrivalBit:
		t.slot[event], arrivals = 1<<(4*size), 1
	}
	t.keep[event] = 1<<(4*kept) - 1
	rotation := (moves+size-1)%size + 1 // never 0, so the last card turned is always shifted left
	t.right[event], t.left[event] = uint8(4*rotation), uint8(4*(size-rotation))
	t.moves[event], t.size[event] = uint8(moves), uint8(kept+arrivals)
}
