package picture

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"
	"time"
)

// scribble paints runs of random colours, leaving gaps between them.
func scribble(random *rand.Rand, pixels []uint8, colors, longestRun, longestGap int) {
	for at := 0; at < len(pixels); at += random.IntN(longestGap + 1) {
		color := uint8(1 + random.IntN(colors))
		for end := min(at+1+random.IntN(longestRun), len(pixels)); at < end; at++ {
			pixels[at] = color
		}
	}
}

// The sizes pass through every code width, and the largest overflow the dictionary.
func TestAnimationSurvivesAnyPixels(t *testing.T) {
	t.Parallel()
	random, colors := rand.New(rand.NewPCG(1, 2)), newPalette().colors
	sizes := []image.Point{{1, 1}, {120, 100}}
	for width := 250; width < 262; width++ {
		sizes = append(sizes, image.Pt(width, 1), image.Pt(width, 3))
	}
	for _, size := range sizes {
		frame, film := image.NewPaletted(image.Rectangle{Max: size}, colors), newAnimation(size, colors)
		var drawn [][]uint8
		for _, style := range [][3]int{{len(colors) - 1, 1, 0}, {2, 1, 3}, {1, 900, 0}, {3, 40, 40}, {9, 2, 700}, {9, 2, 20}} {
			scribble(random, frame.Pix, style[0], style[1], style[2])
			film.add(frame, time.Second)
			drawn = append(drawn, bytes.Clone(frame.Pix))
		}
		screen := image.NewPaletted(frame.Rect, colors)
		for i, decoded := range decodeGIF(t, film.finish()).Image {
			if overlay(screen, decoded); !bytes.Equal(screen.Pix, drawn[i]) {
				t.Fatalf("size %v: frame %d differs", size, i)
			}
		}
	}
}

func TestFramesHoldOnlyTheChangedRectangle(t *testing.T) {
	t.Parallel()
	c := newCanvas(must(newKit())(t), image.Pt(60, 40))
	film := newAnimation(c.Rect.Size(), c.Palette)
	c.fill(c.Rect, felt)
	film.add(c.Paletted, time.Second)
	c.fill(box(30, 5, 4, 2), gold)
	c.fill(box(7, 20, 3, 3), red)
	film.add(c.Paletted, time.Second)
	film.add(c.Paletted, time.Second)

	decoded := decodeGIF(t, film.finish()).Image
	for i, want := range []image.Rectangle{c.Rect, image.Rect(7, 5, 34, 23), box(0, 0, 1, 1)} {
		if decoded[i].Rect != want {
			t.Errorf("frame %d covers %v, want %v", i, decoded[i].Rect, want)
		}
	}
}
