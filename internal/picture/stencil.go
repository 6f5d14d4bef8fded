package picture

import (
	"image"
	"math"

	"golang.org/x/image/vector"
)

// stencil is a shape as runs of pixels, placed around its own origin.
type stencil []run

// run is a stretch of one row that a shape covers evenly.
type run struct {
	x, y, length int16
	coverage     uint8
}

type point struct{ x, y float64 }

// contour is a closed polygon. Clockwise ones add up, and one that runs the
// other way cuts a hole.
type contour []point

// cut returns the stencil of the contours, enlarged by scale.
func cut(scale float64, contours ...contour) stencil {
	var bounds image.Rectangle
	for _, c := range contours {
		for _, p := range c {
			bounds = bounds.Union(box(int(math.Floor(p.x*scale)), int(math.Floor(p.y*scale)), 1, 1))
		}
	}
	raster := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, c := range contours {
		to := raster.MoveTo
		for _, p := range c {
			to(float32(p.x*scale)-float32(bounds.Min.X), float32(p.y*scale)-float32(bounds.Min.Y))
			to = raster.LineTo
		}
		raster.ClosePath()
	}
	mask := image.NewAlpha(bounds)
	raster.Draw(mask, bounds, image.Opaque, image.Point{})
	return runsOf(mask)
}

func runsOf(mask *image.Alpha) stencil {
	var s stencil
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		var before uint8
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
			coverage := uint8((int(mask.AlphaAt(x, y).A)*opaque + 0x7f) / 0xff)
			switch coverage {
			case 0:
			case before:
				s[len(s)-1].length++
			default:
				s = append(s, run{x: int16(x), y: int16(y), length: 1, coverage: coverage})
			}
			before = coverage
		}
	}
	return s
}

// polar returns the point at a distance from p. Angles are in turns, clockwise from the top.
func (p point) polar(distance, angle float64) point {
	sin, cos := math.Sincos(2 * math.Pi * angle)
	return point{p.x + distance*sin, p.y - distance*cos}
}

func arc(centre point, radius, from, to float64) contour {
	const steps = 64
	c := make(contour, steps+1)
	for i := range c {
		c[i] = centre.polar(radius, from+(to-from)*float64(i)/steps)
	}
	return c
}

// bow returns a band along an arc.
func bow(centre point, inner, outer, from, to float64) contour {
	return append(arc(centre, outer, from, to), arc(centre, inner, to, from)...)
}

// stroke returns a line with round ends.
func stroke(from, to point, width float64) contour {
	heading := math.Atan2(to.x-from.x, from.y-to.y) / (2 * math.Pi)
	return append(arc(to, width/2, heading-0.25, heading+0.25), arc(from, width/2, heading+0.25, heading+0.75)...)
}
