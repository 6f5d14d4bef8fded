// Package picture draws games as PNG and GIF.
//
// Pictures hold only numbers, ranks and shapes, so they serve every language,
// and whatever a colour says, a shape says too: a star is a hit, a triangle a
// pile that might jam, a padlock a jam and a tick a clear.
package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"sync"
)

// Painter draws pictures. It keeps only the palette and the outlines that it
// has needed so far, and is safe for concurrent use.
type Painter struct {
	kit func() (*kit, error)
}

// NewPainter returns a painter, and leaves all work to its first picture.
func NewPainter() *Painter {
	return &Painter{kit: sync.OnceValues(newKit)}
}

// kit is what all canvases of a painter share.
type kit struct {
	palette *palette
	font    typeface
	glyphs  cache[glyphKey, glyph]
	icons   cache[iconKey, stencil]
	corners cache[int, stencil]
}

func newKit() (*kit, error) {
	font, err := loadTypeface()
	if err != nil {
		return nil, fmt.Errorf("load font: %w", err)
	}
	return &kit{palette: newPalette(), font: font}, nil
}

// cache never forgets. Its keys are sizes that the layouts fix, so it stays small.
type cache[K comparable, V any] struct {
	values sync.Map
}

func (c *cache[K, V]) get(key K, build func() V) V {
	value, ok := c.values.Load(key)
	if !ok {
		value, _ = c.values.LoadOrStore(key, build())
	}
	return value.(V)
}

// still returns the PNG of an empty table of that size, after draw has had it.
func (p *Painter) still(width, height int, draw func(*canvas)) ([]byte, error) {
	kit, err := p.kit()
	if err != nil {
		return nil, err
	}
	c := newCanvas(kit, image.Pt(width, height))
	c.table()
	draw(c)
	var file bytes.Buffer
	if err := png.Encode(&file, c.Paletted); err != nil {
		return nil, fmt.Errorf("encode picture: %w", err)
	}
	return file.Bytes(), nil
}
