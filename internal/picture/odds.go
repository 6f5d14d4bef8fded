package picture

import (
	"errors"
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/hitormiss-bot/hitormiss/engine"
)

// ErrShare is returned for a share that is no probability.
var ErrShare = errors.New("a share lies between 0 and 1")

const (
	chartWidth  = 720
	chartMargin = 28
	oddsRow     = 82
	oddsBarLeft = 176
	oddsBarRoom = 360
)

// Odds returns a PNG with a bar for each ending, from a clear down to 52 cards left.
func (p *Painter) Odds(shares [engine.Endings]float64) ([]byte, error) {
	for _, share := range shares {
		if math.IsNaN(share) || share < 0 || share > 1 {
			return nil, ErrShare
		}
	}
	return p.still(chartWidth, 2*chartMargin+engine.Endings*oddsRow, func(c *canvas) {
		for ending, share := range shares {
			row := oddsRowBox(ending)
			y := middle(row).Y
			c.round(row, matRadius, shade)
			mark, ground, color := padlock, red, paper
			if ending == 0 {
				mark, ground, color = tick, gold, black
			}
			plaque := image.Rect(row.Min.X, row.Min.Y, oddsBarLeft-16, row.Max.Y)
			c.round(plaque, matRadius, ground)
			c.label(mark, strconv.Itoa(ending*engine.Ranks), middle(plaque), 46, color)

			length := 0
			if share > 0 {
				length = max(int(share/slices.Max(shares[:])*oddsBarRoom), 2)
			}
			bar := paper
			if ending == 0 {
				bar = gold
			}
			c.round(box(oddsBarLeft, y-22, length, 44), 6, bar)
			c.textFrom(strconv.FormatFloat(100*share, 'f', 1, 64)+"%", image.Pt(oddsBarLeft+length+14, y), 38, paper)
		}
	})
}

func oddsRowBox(ending int) image.Rectangle {
	const gap = 10
	return box(chartMargin, chartMargin+ending*oddsRow+gap/2, chartWidth-2*chartMargin, oddsRow-gap)
}
