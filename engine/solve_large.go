package engine

import (
	"encoding/binary"
	"math/bits"
)

const tapeLength = 512

// playLarge plays a pile of many cards until it has become small, or until the
// seat is over, which it reports.
//
// The pile lies on a tape, a byte a card: turned cards leave at the head and
// misses are written again at the tail. So two words at the head hold the next
// 16 cards, and XOR with the next 16 counts leaves a zero byte for a hit.
func (s *solver) playLarge(t *tables) (over bool) {
	head, tail, round, said := 0, s.size, s.round, int(s.said)
	quiet := 0
	for tail-head > mostSmall && !over {
		if tail > tapeLength-2*sight {
			head, tail = 0, copy(s.tape[:], s.tape[head:tail])
		}
		cards := (*[sight]byte)(s.tape[head:])
		near := firstZeroByte(binary.LittleEndian.Uint64(cards[:]) ^ t.byteCounts[said&31])
		far := firstZeroByte(binary.LittleEndian.Uint64(cards[8:]) ^ t.byteCounts[(said+8)&31])
		misses := near + far&-(near>>3)
		*(*[sight]byte)(s.tape[tail:]) = *cards

		next := s.passes[s.taken&63]
		if wait := next.round() - round; wait <= misses {
			head, tail, round, quiet = head+wait, tail+wait+1, round+wait, 0
			said = int(t.wrap[(said+wait)&31])
			s.tape[tail-1] = byte(next.card())
			s.taken++
			continue
		}
		hit := 1 - misses>>4
		moves := misses + hit
		round, said = round+moves, int(t.wrap[(said+moves)&31])
		// Unless this was a hit, the next one writes over it.
		s.passes[(s.taken-(tail-head))&63] = newPass(round, Rank(said))
		head, tail = head+moves, tail+misses
		// A whole pass without a hit, at a size that repeats it: see Pile.Stuck.
		quiet = (quiet + misses) & (hit - 1)
		over = quiet >= DeckSize && (tail-head)%Ranks == 0 && next == never
	}
	s.size, s.round, s.said = copy(s.tape[:], s.tape[head:tail]), round, Rank(said)
	return over
}

// firstZeroByte returns the index of the lowest byte that is zero, 8 if none is.
// Subtracting 1 sets the top bit of such a byte, and of no rank below it.
func firstZeroByte(word uint64) int {
	const lows, highs = 0x0101010101010101, 0x8080808080808080
	return bits.TrailingZeros64((word-lows)&highs) >> 3
}
