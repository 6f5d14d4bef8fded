package engine

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"strings"
)

// MaxSeedLength is the most characters that a seed may have.
const MaxSeedLength = 32

// ErrSeed is returned for text that is no seed.
var ErrSeed = errors.New("a seed is 1 to 32 letters, digits or dashes")

// Seed names one shuffle. Letter case does not matter.
type Seed string

// ParseSeed checks that text is 1 to 32 ASCII letters, digits or dashes, and
// returns it in lower case.
func ParseSeed(text string) (Seed, error) {
	foreign := func(r rune) bool {
		return r != '-' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	}
	if text == "" || len(text) > MaxSeedLength || strings.ContainsFunc(text, foreign) {
		return "", ErrSeed
	}
	return Seed(strings.ToLower(text)), nil
}

// NewSeed draws a short seed from source. It has no vowels, so it spells no
// word, and no characters that look alike.
func NewSeed(source rand.Source) Seed {
	const alphabet = "23456789bcdfghjkmnpqrstvwxz"
	var seed [7]byte
	for i := range seed {
		seed[i] = alphabet[below(source, uint64(len(alphabet)))]
	}
	return Seed(seed[:])
}

// Deck returns the seed's shuffle, which is the same on every machine and in
// every release: ChaCha8, keyed by the SHA-256 of the lower-case seed, drives Shuffle.
func (s Seed) Deck() Deck {
	return Shuffle(rand.NewChaCha8(s.key(0)))
}

// key gives each stream of a seed its own generator. Stream 0 is the seed's deck.
func (s Seed) key(stream uint64) [sha256.Size]byte {
	text := []byte(strings.ToLower(string(s)))
	if stream > 0 {
		text = binary.BigEndian.AppendUint64(append(text, 0), stream)
	}
	return sha256.Sum256(text)
}

// Shuffle returns a uniformly shuffled deck of four of each rank. The steps
// are spelled out because math/rand may change its own between Go releases.
func Shuffle(source rand.Source) Deck {
	d := Ordered()
	for i := DeckSize - 1; i > 0; i-- {
		j := below(source, uint64(i)+1)
		d[i], d[j] = d[j], d[i]
	}
	return d
}

// below returns a uniform number under n. It redraws the lowest 2⁶⁴ mod n
// values, which would favour small results.
func below(source rand.Source, n uint64) uint64 {
	for {
		if x := source.Uint64(); x >= n || x >= -n%n {
			return x % n
		}
	}
}
