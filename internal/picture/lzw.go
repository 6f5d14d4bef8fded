package picture

import (
	"encoding/binary"
	"math/bits"
)

const (
	literalBits = 8
	clearCode   = 1 << literalBits
	endCode     = clearCode + 1
	codeBits    = 12
	codes       = 1 << codeBits
	slotBits    = codeBits + 1

	blank     = uint8(unchanged)
	longBlank = 16 // this many unchanged pixels are better off with a code of their own
)

// packer is GIF's LZW, made for frames that are mostly like the one before.
// Unlike compress/lzw, it may write a pixel that has not changed either as
// itself or as a blank, whichever the dictionary knows, and it crosses the
// stretches between changes without looking up every pixel.
type packer struct {
	out     []byte
	pending uint64 // bits not yet in out
	held    int    // their number
	latest  uint16 // the highest code given out

	// The dictionary. Most strings grow by repeating their last pixel, so those skip the hashing.
	repeats [codes]uint16
	turns   [1 << slotBits]uint32 // a hash table of prefix<<20 | pixel<<12 | code
	blanks  []uint16              // blanks[n] is the code for n+1 blanks
}

// match is a string in the dictionary.
type match struct {
	code   uint16
	last   uint8
	length int
}

// pack returns the code stream that turns screen into pixels. It is valid until the next call.
func (p *packer) pack(pixels, screen []uint8) []byte {
	p.out, p.pending, p.held, p.latest = p.out[:0], 0, 0, endCode
	p.restart()
	var m match
	for at := 0; at < len(pixels); at += m.length {
		first := opening(pixels[at:], screen[at:])
		if p.latest == codes-1 {
			p.restart()
		} else if at > 0 {
			p.learn(m, first)
		}
		m = p.longest(first, pixels[at:], screen[at:])
		p.emit(m.code)
		p.latest++
	}
	p.emit(endCode)
	if p.held > 0 {
		p.out = append(p.out, byte(p.pending))
	}
	return p.out
}

// opening returns the pixel that a string starts with: a blank, unless the
// true colour runs on into pixels that did change.
func opening(pixels, screen []uint8) uint8 {
	same := alike(pixels[:min(len(pixels), longBlank)], screen)
	if same < min(len(pixels), longBlank) && alike(pixels[1:same+1], pixels) == same {
		return pixels[0]
	}
	return blank
}

// longest grows a string from first for as long as the dictionary knows it.
func (p *packer) longest(first uint8, pixels, screen []uint8) match {
	code, last, n := uint16(first), first, 1
	if first == blank {
		n = alike(pixels[:min(len(pixels), len(p.blanks))], screen)
		code = p.blanks[n-1]
	}
	for ; n < len(pixels); n++ {
		pixel, same := pixels[n], pixels[n] == screen[n]
		if next := p.repeats[code]; next != 0 && (pixel == last || same && last == blank) {
			code = next
			continue
		}
		if same && last != blank {
			if next := p.turn(code, blank); next != 0 {
				code, last = next, blank
				if alike(pixels[n:min(len(pixels), n+longBlank)], screen[n:]) == longBlank {
					return match{code, last, n + 1}
				}
				continue
			}
		}
		next := p.turn(code, pixel)
		if next == 0 {
			break
		}
		code, last = next, pixel
	}
	return match{code, last, n}
}

// learn gives the latest code to a known string followed by pixel.
func (p *packer) learn(m match, pixel uint8) {
	if pixel != m.last {
		key := turnKey(m.code, pixel)
		*p.slot(key) = key<<codeBits | uint32(p.latest)
		return
	}
	p.repeats[m.code] = p.latest
	if m.code == p.blanks[len(p.blanks)-1] {
		p.blanks = append(p.blanks, p.latest)
	}
}

// turn returns the code for a string followed by another pixel than its last, or 0.
func (p *packer) turn(prefix uint16, pixel uint8) uint16 {
	return uint16(*p.slot(turnKey(prefix, pixel)) % codes)
}

func turnKey(prefix uint16, pixel uint8) uint32 { return uint32(prefix)<<literalBits | uint32(pixel) }

// slot returns the entry for key, or the empty one where it belongs.
func (p *packer) slot(key uint32) *uint32 {
	const goldenRatio = 0x9e3779b1
	i := key * goldenRatio >> (32 - slotBits)
	for p.turns[i] != 0 && p.turns[i]>>codeBits != key {
		i = (i + 1) % (1 << slotBits)
	}
	return &p.turns[i]
}

func (p *packer) restart() {
	p.emit(clearCode)
	p.latest = endCode
	p.blanks = append(p.blanks[:0], uint16(blank))
	clear(p.repeats[:])
	clear(p.turns[:])
}

func (p *packer) emit(code uint16) {
	p.pending |= uint64(code) << p.held
	for p.held += bits.Len16(p.latest); p.held >= 8; p.held -= 8 {
		p.out = append(p.out, byte(p.pending))
		p.pending >>= 8
	}
}

// alike returns for how many bytes a starts as b does. b is at least as long.
func alike(a, b []uint8) int {
	n := 0
	for ; n+8 <= len(a); n += 8 {
		if difference := binary.LittleEndian.Uint64(a[n:]) ^ binary.LittleEndian.Uint64(b[n:]); difference != 0 {
			return n + bits.TrailingZeros64(difference)/8
		}
	}
	for n < len(a) && a[n] == b[n] {
		n++
	}
	return n
}
