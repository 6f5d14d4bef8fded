package picture

import (
	"image"
	"slices"
)

// icon is a shape that stands in for a word.
type icon uint8

const (
	star     icon = iota // a hit
	tick                 // a clear
	padlock              // a jam
	warning              // a pile that might jam
	cards                // a number of cards
	person               // a seat
	loop                 // a number of rounds
	pointer              // points down, at a card
	diamond              // ornament
	eastward             // the way that cards go
	westward
	southward
)

type iconKey struct {
	icon icon
	size int
}

// icon draws within a square of that size around centre.
func (c *canvas) icon(i icon, centre image.Point, size int, color ink) {
	c.stamp(c.icons.get(iconKey{i, size}, func() stencil { return cut(float64(size)/2, i.contours()...) }), centre, color)
}

// contours returns the shape within -1 to 1 on both axes.
func (i icon) contours() []contour {
	switch i {
	case star:
		var c contour
		for ray := range 5 {
			centre, angle := point{0, 0.08}, float64(ray)/5
			c = append(c, centre.polar(1.05, angle), centre.polar(0.48, angle+0.1))
		}
		return []contour{c}
	case tick:
		return corner(point{-0.75, 0.05}, point{-0.25, 0.58}, point{0.75, -0.58})
	case padlock:
		return []contour{
			bow(point{0, -0.45}, 0.3, 0.55, -0.25, 0.25), block(-0.55, -0.45, -0.3, -0.15), block(0.3, -0.45, 0.55, -0.15),
			{{-0.68, -0.15}, {0.68, -0.15}, {0.8, -0.03}, {0.8, 0.83}, {0.68, 0.95}, {-0.68, 0.95}, {-0.8, 0.83}, {-0.8, -0.03}},
			hole(stroke(point{0, 0.27}, point{0, 0.53}, 0.28)),
		}
	case warning:
		return []contour{
			{{-0.07, -0.92}, {0.07, -0.92}, {1, 0.76}, {0.93, 0.88}, {-0.93, 0.88}, {-1, 0.76}},
			hole(stroke(point{0, -0.25}, point{0, 0.16}, 0.25)), hole(arc(point{0, 0.56}, 0.15, 0, 1)),
		}
	case cards:
		return []contour{
			block(-0.85, -0.55, 0.3, 0.95),
			{{-0.4, -0.95}, {0.8, -0.95}, {0.8, 0.55}, {0.52, 0.55}, {0.52, -0.72}, {-0.4, -0.72}},
		}
	case person:
		return []contour{arc(point{0, -0.48}, 0.44, 0, 1), arc(point{0, 0.9}, 0.82, -0.25, 0.25)}
	case loop:
		return []contour{bow(point{}, 0.55, 0.85, 0.2, 1), {{-0.02, -1.15}, {0.58, -0.68}, {-0.02, -0.22}}}
	case pointer:
		return []contour{{{-1, -0.6}, {1, -0.6}, {0, 0.7}}}
	case diamond:
		return []contour{{{0, -1}, {0.7, 0}, {0, 1}, {-0.7, 0}}}
	case eastward:
		return corner(point{-0.35, -0.75}, point{0.35, 0}, point{-0.35, 0.75})
	case westward:
		return corner(point{0.35, -0.75}, point{-0.35, 0}, point{0.35, 0.75})
	default:
		return corner(point{-0.75, -0.35}, point{0, 0.35}, point{0.75, -0.35})
	}
}

func corner(from, by, to point) []contour {
	const width = 0.42
	return []contour{stroke(from, by, width), stroke(by, to, width)}
}

func block(left, top, right, bottom float64) contour {
	return contour{{left, top}, {right, top}, {right, bottom}, {left, bottom}}
}

func hole(c contour) contour {
	slices.Reverse(c)
	return c
}
