package picture

import (
	"bytes"
	"compress/lzw"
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
	row    []uint8
	packed bytes.Buffer
	packer lzw.Writer
}

func newAnimation(size image.Point, colors color.Palette) *animation {
	const globalPaletteOf256 = 0xf7
	file := appendPoint([]byte("GIF89a"), size)
	file = append(file, globalPaletteOf256, 0, 0)
	var table [3 * 256]byte
	for i, c := range colors {
		r, g, b, _ := c.RGBA()
		table[3*i], table[3*i+1], table[3*i+2] = byte(r>>8), byte(g>>8), byte(b>>8)
	}
	file = append(file, table[:]...)
	file = append(file, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...) // loop for ever
	return &animation{file: file, screen: make([]uint8, size.X*size.Y), row: make([]uint8, size.X)}
}

func (a *animation) add(frame *image.Paletted, stay time.Duration) {
	const keepAndSeeThrough, centisecond = 1<<2 | 1, 10 * time.Millisecond
	r := a.changed(frame)
	a.file = append(a.file, 0x21, 0xf9, 4, keepAndSeeThrough)
	a.file = binary.LittleEndian.AppendUint16(a.file, uint16(stay/centisecond))
	a.file = append(a.file, byte(unchanged), 0, 0x2c)
	a.file = append(appendPoint(appendPoint(a.file, r.Min), r.Size()), 0, 8)

	a.packed.Reset()
	a.packer.Reset(&a.packed, lzw.LSB, 8)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		at := frame.PixOffset(r.Min.X, y)
		row := a.row[:r.Dx()]
		for x, pixel := range frame.Pix[at:][:r.Dx()] {
			row[x] = pixel
			if pixel == a.screen[at+x] {
				row[x] = byte(unchanged)
			}
			a.screen[at+x] = pixel
		}
		_, _ = a.packer.Write(row)
	}
	_ = a.packer.Close()
	for block := range slices.Chunk(a.packed.Bytes(), 255) {
		a.file = append(append(a.file, byte(len(block))), block...)
	}
	a.file = append(a.file, 0)
}

// changed returns the bounds of what differs from the screen, and at least a pixel.
func (a *animation) changed(frame *image.Paletted) image.Rectangle {
	var r image.Rectangle
	for y := range frame.Rect.Dy() {
		now, before := frame.Pix[y*frame.Stride:][:frame.Stride], a.screen[y*frame.Stride:][:frame.Stride]
		if bytes.Equal(now, before) {
			continue
		}
		left, right := 0, len(now)
		for now[left] == before[left] {
			left++
		}
		for now[right-1] == before[right-1] {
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
