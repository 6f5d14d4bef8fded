package picture

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// alphabet is all that a picture can say.
const alphabet = "0123456789AJQK.%"

// typeface holds the alphabet at a size of 1, with capitals centred on y = 0.
type typeface map[rune]letter

type letter struct {
	contours []contour
	advance  float64
}

type glyphKey struct {
	char rune
	size int
}

// glyph is a letter at one size.
type glyph struct {
	stencil stencil
	advance int
}

const (
	em        = fixed.Int26_6(1024 << 6) // the size at which outlines are read
	capHeight = 0.72
)

func loadTypeface() (typeface, error) {
	file, err := sfnt.Parse(gobold.TTF)
	if err != nil {
		return nil, err
	}
	face := typeface{}
	for _, char := range alphabet {
		if face[char], err = loadLetter(file, char); err != nil {
			return nil, fmt.Errorf("letter %c: %w", char, err)
		}
	}
	face['0'] = unslashed(face['0'])
	face['J'] = onTheLine(face['J'])
	return face, nil
}

func loadLetter(file *sfnt.Font, char rune) (letter, error) {
	index, err := file.GlyphIndex(nil, char)
	if err != nil {
		return letter{}, err
	}
	advance, err := file.GlyphAdvance(nil, index, em, font.HintingNone)
	if err != nil {
		return letter{}, err
	}
	segments, err := file.LoadGlyph(nil, index, em, nil)
	if err != nil {
		return letter{}, err
	}
	return letter{contours: flatten(segments), advance: float64(advance) / float64(em)}, nil
}

// flatten turns TrueType's lines and quadratic curves into polygons.
func flatten(segments sfnt.Segments) []contour {
	const steps = 8
	place := func(p fixed.Point26_6) point {
		return point{float64(p.X) / float64(em), float64(p.Y)/float64(em) + capHeight/2}
	}
	var contours []contour
	for _, segment := range segments {
		if segment.Op == sfnt.SegmentOpMoveTo {
			contours = append(contours, nil)
		}
		c := &contours[len(contours)-1]
		if segment.Op != sfnt.SegmentOpQuadTo {
			*c = append(*c, place(segment.Args[0]))
			continue
		}
		from, by, to := (*c)[len(*c)-1], place(segment.Args[0]), place(segment.Args[1])
		for step := 1; step <= steps; step++ {
			t := float64(step) / steps
			*c = append(*c, from.towards(by, t).towards(by.towards(to, t), t))
		}
	}
	return contours
}

func (p point) towards(q point, share float64) point {
	return point{p.x + (q.x-p.x)*share, p.y + (q.y-p.y)*share}
}

// unslashed hollows out the font's zero, whose slash makes it an 8 at the size of a phone.
func unslashed(zero letter) letter {
	outer, middle := zero.contours[0], zero.advance/2
	var inner contour
	for _, p := range outer {
		inner = append(inner, point{middle + (p.x-middle)*0.43, p.y * 0.71})
	}
	return letter{contours: []contour{outer, hole(inner)}, advance: zero.advance}
}

// onTheLine shortens a letter that hangs below the others, as the font's J does.
func onTheLine(l letter) letter {
	const top = -capHeight / 2
	bottom := slices.MaxFunc(l.contours[0], func(p, q point) int { return cmp.Compare(p.y, q.y) }).y
	for i, p := range l.contours[0] {
		l.contours[0][i].y = top + (p.y-top)*(capHeight+0.015)/(bottom-top)
	}
	return l
}

func (k *kit) glyph(char rune, size int) glyph {
	return k.glyphs.get(glyphKey{char, size}, func() glyph {
		l := k.font[char]
		return glyph{cut(float64(size), l.contours...), int(math.Round(l.advance * float64(size)))}
	})
}

func (k *kit) textWidth(text string, size int) int {
	width := 0
	for _, char := range text {
		width += k.glyph(char, size).advance
	}
	return width
}

// text centres text on a point.
func (c *canvas) text(text string, centre image.Point, size int, color ink) {
	c.textFrom(text, centre.Sub(image.Pt(c.textWidth(text, size)/2, 0)), size, color)
}

// textFrom starts text at a point, which is halfway up its capitals.
func (c *canvas) textFrom(text string, at image.Point, size int, color ink) {
	for _, char := range text {
		g := c.glyph(char, size)
		c.stamp(g.stencil, at, color)
		at.X += g.advance
	}
}

// label centres an icon and a text, side by side, on a point.
func (c *canvas) label(i icon, text string, centre image.Point, size int, color ink) {
	iconSize, gap := size*4/5, size/6
	left := centre.X - (iconSize+gap+c.textWidth(text, size))/2
	c.icon(i, image.Pt(left+iconSize/2, centre.Y), iconSize, color)
	c.textFrom(text, image.Pt(left+iconSize+gap, centre.Y), size, color)
}
