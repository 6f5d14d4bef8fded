package picture

import (
	"encoding/binary"
	"image"
	"image/color"
	"slices"
	"time"
)

// animation writes a looping GIF frame by frame, where image/gif would want
// all frames in memory at once. It has one palette, and each frame holds only
// the pixels that changed.
type animation struct {
	file   []byte
	screen []uint8 // what a viewer shows after the frames so far
	packer packer

	after, before []uint8 // the changed rectangle of the latest frame, and what it covers
}

func newAnimation(size image.Point, colors color.Palette) *animation {
	const globalPaletteOf256, usualSize = 0xf7, 448 << 10
	file := appendPoint(append(make([]byte, 0, usualSize), "GIF89a"...), size)
	file = append(file, globalPaletteOf256, 0, 0)
	var table [3 * 256]byte
	for i, c := range colors {
		r, g, b, _ := c.RGBA()
		table[3*i], table[3*i+1], table[3*i+2] = byte(r>>8), byte(g>>8), byte(b>>8)
	}
	file = append(file, table[:]...)
	file = append(file, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...) // loop for ever
	area := size.X * size.Y
	return &animation{file: file, screen: make([]uint8, area), after: make([]uint8, 0, area), before: make([]uint8, 0, area)}
}

func (a *animation) add(frame *image.Paletted, stay time.Duration) {
	const keepAndSeeThrough, centisecond = 1<<2 | 1, 10 * time.Millisecond
	r := a.changed(frame)
	a.file = append(a.file, 0x21, 0xf9, 4, keepAndSeeThrough)
	a.file = binary.LittleEndian.AppendUint16(a.file, uint16(stay/centisecond))
	a.file = append(a.file, blank, 0, 0x2c)
	a.file = append(appendPoint(appendPoint(a.file, r.Min), r.Size()), 0, literalBits)

	a.after, a.before = a.after[:0], a.before[:0]
	for y := r.Min.Y; y < r.Max.Y; y++ {
		from, to := frame.PixOffset(r.Min.X, y), frame.PixOffset(r.Max.X, y)
		a.after, a.before = append(a.after, frame.Pix[from:to]...), append(a.before, a.screen[from:to]...)
		copy(a.screen[from:to], frame.Pix[from:to])
	}
	for block := range slices.Chunk(a.packer.pack(a.after, a.before), 255) {
		a.file = append(append(a.file, byte(len(block))), block...)
	}
	a.file = append(a.file, 0)
}

// changed returns the bounds of what differs from the screen, and at least a pixel.
func (a *animation) changed(frame *image.Paletted) image.Rectangle {
	var r image.Rectangle
	for y := range frame.Rect.Dy() {
		now, before := frame.Pix[y*frame.Stride:][:frame.Stride], a.screen[y*frame.Stride:][:frame.Stride]
		left, right := alike(now, before), len(now)
		if left == right {
			continue
		}
		for right > r.Max.X && now[right-1] == before[right-1] {
			right--
		}
		r = r.Union(image.Rect(left, y, right, y+1))
	}
	if r.Empty() {
		return box(0, 0, 1, 1)
	}
	return r
}

func (a *animation) finish() []byte { return append(a.file, 0x3b) }

func appendPoint(file []byte, p image.Point) []byte {
	return binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(file, uint16(p.X)), uint16(p.Y))
}
