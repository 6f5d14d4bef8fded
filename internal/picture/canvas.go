package picture

import "image"

// canvas is a picture being drawn. Whatever falls outside it is left out.
type canvas struct {
	*image.Paletted
	*kit
}

func newCanvas(k *kit, size image.Point) *canvas {
	return &canvas{image.NewPaletted(image.Rectangle{Max: size}, k.palette.colors), k}
}

func box(x, y, width, height int) image.Rectangle {
	return image.Rect(x, y, x+width, y+height)
}

func around(centre image.Point, width, height int) image.Rectangle {
	return box(centre.X-width/2, centre.Y-height/2, width, height)
}

func middle(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

// within returns the part of the canvas that lies in r.
func (c *canvas) within(r image.Rectangle) *canvas {
	return &canvas{c.SubImage(r).(*image.Paletted), c.kit}
}

// span paints row y from left up to right.
func (c *canvas) span(y, left, right int, color ink, coverage uint8) {
	left, right = max(left, c.Rect.Min.X), min(right, c.Rect.Max.X)
	if y < c.Rect.Min.Y || y >= c.Rect.Max.Y || left >= right {
		return
	}
	pixels := c.Pix[c.PixOffset(left, y):][:right-left]
	if coverage == opaque {
		for i := range pixels {
			pixels[i] = uint8(color)
		}
		return
	}
	mixes := &c.palette.mixes[color][coverage]
	for i, under := range pixels {
		pixels[i] = mixes[under]
	}
}

func (c *canvas) fill(r image.Rectangle, color ink) {
	if r = r.Intersect(c.Rect); r.Empty() {
		return
	}
	c.span(r.Min.Y, r.Min.X, r.Max.X, color, opaque)
	first := c.Pix[c.PixOffset(r.Min.X, r.Min.Y):][:r.Dx()]
	for y := r.Min.Y + 1; y < r.Max.Y; y++ {
		copy(c.Pix[c.PixOffset(r.Min.X, y):], first)
	}
}

func (c *canvas) stamp(s stencil, at image.Point, color ink) {
	for _, r := range s {
		left := at.X + int(r.x)
		c.span(at.Y+int(r.y), left, left+int(r.length), color, r.coverage)
	}
}

// round fills a rectangle with round corners, by mirroring a quarter of a disc.
func (c *canvas) round(r image.Rectangle, radius int, color ink) {
	radius = min(radius, r.Dx()/2, r.Dy()/2)
	quarter := c.corners.get(radius, func() stencil { return cut(float64(radius), append(arc(point{}, 1, 0, 0.25), point{})) })
	core := r.Inset(radius)
	for _, run := range quarter {
		near, far, up := int(run.x), int(run.x+run.length), int(run.y)
		for _, y := range [...]int{core.Min.Y + up, core.Max.Y - 1 - up} {
			c.span(y, core.Min.X-far, core.Min.X-near, color, run.coverage)
			c.span(y, core.Max.X+near, core.Max.X+far, color, run.coverage)
		}
	}
	c.fill(image.Rect(core.Min.X, r.Min.Y, core.Max.X, core.Min.Y), color)
	c.fill(image.Rect(r.Min.X, core.Min.Y, r.Max.X, core.Max.Y), color)
	c.fill(image.Rect(core.Min.X, core.Max.Y, core.Max.X, r.Max.Y), color)
}

// framed fills a rectangle with round corners and a border.
func (c *canvas) framed(r image.Rectangle, radius, border int, edge, inside ink) {
	c.round(r, radius, edge)
	c.round(r.Inset(border), max(radius-border, 0), inside)
}

// table covers the canvas with felt in a wooden rail. Being opaque to its
// corners, it looks the same on dark and light themes.
func (c *canvas) table() {
	unit := c.Rect.Dx() / 200
	c.fill(c.Rect, wood)
	c.round(c.Rect.Inset(2*unit), 9*unit, grain)
	c.framed(c.Rect.Inset(3*unit), 8*unit, unit, shade, felt)
}
