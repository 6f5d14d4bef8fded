package picture

import (
	"image/color"
	"math"
)

// ink is a colour to draw with, and its index in the palette.
type ink uint8

const (
	unchanged ink = iota // never drawn: in a GIF, it lets the frame before show through
	wood
	grain
	felt
	shade // hollows and shadows on the felt
	chalk // lines printed on the felt
	mint  // quiet text on the felt
	paper
	pencil // the edges of cards
	black
	blue  // the backs of cards
	gold  // hits and clears
	amber // danger
	red   // jams
	wine
	inks
)

// opaque is full coverage. Edges have the steps between 0 and this; more steps
// look no smoother, and make a replay a tenth larger.
const opaque = 4

// palette lets pictures be drawn anti-aliased straight into indexed colour,
// which spares every frame a conversion.
type palette struct {
	colors color.Palette
	// mixes holds, by ink and coverage, what becomes of each colour beneath.
	mixes [inks][opaque][256]uint8
}

func newPalette() *palette {
	colors := paletteColors()
	p := &palette{}
	for _, c := range colors {
		p.colors = append(p.colors, c)
	}
	for over := wood; over < inks; over++ {
		for coverage := 1; coverage < opaque; coverage++ {
			for i, under := range colors {
				p.mixes[over][coverage][i] = nearest(colors, mix(under, colors[over], coverage))
			}
		}
	}
	return p
}

// paletteColors returns the inks, then the steps between those that often meet.
func paletteColors() []color.RGBA {
	var colors []color.RGBA
	for _, rgb := range [inks]uint32{
		wood: 0x3d2417, grain: 0x8a5a33,
		felt: 0x14694a, shade: 0x0c4a35, chalk: 0x3b9470, mint: 0xb5e3cd,
		paper: 0xfffcf2, pencil: 0xa9a596, black: 0x1c2230, blue: 0x2a56a8,
		gold: 0xffd447, amber: 0xff9a2e, red: 0xd7303a, wine: 0x6b1622,
	} {
		colors = append(colors, color.RGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 0xff})
	}
	for over, unders := range [inks][]ink{
		grain: {wood, shade},
		shade: {felt},
		chalk: {felt, shade},
		mint:  {felt, shade},
		paper: {felt, shade, pencil, black, blue, red, wine},
		black: {gold, amber, mint, shade},
		gold:  {felt, shade, paper},
		amber: {felt, shade, gold},
		red:   {felt, shade, wine},
	} {
		for _, under := range unders {
			for coverage := 1; coverage < opaque; coverage++ {
				colors = append(colors, mix(colors[under], colors[over], coverage))
			}
		}
	}
	return colors
}

func mix(under, over color.RGBA, coverage int) color.RGBA {
	channel := func(u, o uint8) uint8 { return uint8((int(u)*(opaque-coverage) + int(o)*coverage) / opaque) }
	return color.RGBA{R: channel(under.R, over.R), G: channel(under.G, over.G), B: channel(under.B, over.B), A: 0xff}
}

// nearest weighs the channels roughly as the eye does, and never picks unchanged.
func nearest(colors []color.RGBA, want color.RGBA) uint8 {
	best, least := 0, math.MaxInt
	for i := int(wood); i < len(colors); i++ {
		c := colors[i]
		r, g, b := int(c.R)-int(want.R), int(c.G)-int(want.G), int(c.B)-int(want.B)
		if distance := 3*r*r + 6*g*g + b*b; distance < least {
			best, least = i, distance
		}
	}
	return uint8(best)
}
