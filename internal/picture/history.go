package picture

import (
	"image"
	"strconv"

	"github.com/hitormiss-bot/hitormiss/engine"
)

const (
	plotLeft   = 100
	plotRight  = 610
	lanePad    = 8
	laneGap    = 6
	axisHeight = 48

	stuckPitch  = (chartWidth - 2*chartMargin - 2*lanePad) / engine.Ranks
	stuckHeader = 100
	stuckRow    = 72
)

// History returns a PNG with a lane for each seat, which shows the size of its
// pile over the rounds, all to one scale and with the multiples of 13 marked.
// For a jam, the cards of each stuck seat follow, beneath their counts.
func (p *Painter) History(start engine.Game) ([]byte, error) {
	if start.Players() == 0 {
		return nil, engine.ErrSeats
	}
	h := record(start)
	return p.still(chartWidth, h.height, func(c *canvas) {
		for seat := range h.lanes {
			c.lane(&h, seat)
		}
		c.axis(&h)
		for seat, l := range h.lanes {
			if pile := h.end.Seat(seat).Pile; pile.Len() > 0 {
				c.stuck(l.stuck, seat, pile)
			}
		}
	})
}

// history is a game played out, and laid out for drawing.
type history struct {
	first  int // the round at the left edge
	end    engine.Game
	lanes  []lane
	scale  int // pixels a card
	height int
}

type lane struct {
	sizes []uint8 // by round, from the first
	peak  int     // the size that the lane has room for
	plot  image.Rectangle
	stuck image.Rectangle // empty unless the seat is stuck
}

func record(game engine.Game) history {
	h := history{first: game.Round(), lanes: make([]lane, game.Players())}
	for {
		for seat := range h.lanes {
			l, size := &h.lanes[seat], game.Seat(seat).Pile.Len()
			l.sizes, l.peak = append(l.sizes, uint8(size)), max(l.peak, size, engine.Ranks)
		}
		if game.Over() {
			break
		}
		game.Step()
	}
	h.end = game
	h.arrange()
	return h
}

func (h *history) arrange() {
	const room, leastScale, mostScale = 440, 2, 7
	peaks := 0
	for _, l := range h.lanes {
		peaks += l.peak
	}
	h.scale = min(max(ceilDiv(room, peaks), leastScale), mostScale)
	y := chartMargin
	for seat := range h.lanes {
		l := &h.lanes[seat]
		l.plot = box(plotLeft, y+2*lanePad, plotRight-plotLeft, l.peak*h.scale)
		y = l.plot.Max.Y + lanePad + laneGap
	}
	y += axisHeight - laneGap
	for seat := range h.lanes {
		if rows := h.end.Seat(seat).Pile.Len() / engine.Ranks; rows > 0 {
			h.lanes[seat].stuck = box(chartMargin, y+laneGap, chartWidth-2*chartMargin, stuckHeader+rows*stuckRow+lanePad)
			y = h.lanes[seat].stuck.Max.Y
		}
	}
	h.height = y + chartMargin
}

// rounds returns the number of rounds across the plot, which is never 0.
func (h *history) rounds() int { return max(h.end.Round()-h.first, 1) }

func (c *canvas) lane(h *history, seat int) {
	l := &h.lanes[seat]
	mat := image.Rect(chartMargin, l.plot.Min.Y-2*lanePad, chartWidth-chartMargin, l.plot.Max.Y+lanePad)
	c.round(mat, matRadius, shade)
	c.label(person, strconv.Itoa(seat+1), image.Pt((mat.Min.X+plotLeft)/2, middle(mat).Y), 26, paper)

	top := func(x int) int {
		round := min((max(x-plotLeft, 0)*len(l.sizes))/(l.plot.Dx()-1), len(l.sizes)-1)
		return l.plot.Max.Y - int(l.sizes[round])*h.scale
	}
	for x := plotLeft; x < plotRight; x++ {
		c.fill(image.Rect(x, top(x), x+1, l.plot.Max.Y+1), chalk)
	}
	left := h.end.Seat(seat).Pile.Len()
	for size := engine.Ranks; size <= l.peak; size += engine.Ranks {
		y := l.plot.Max.Y - size*h.scale
		for x := plotLeft; x < plotRight; x += 14 {
			c.fill(box(x, y-1, 7, 2), amber)
		}
		c.textFrom(strconv.Itoa(size), image.Pt(plotRight+8, y), 22, amber)
	}
	for x := plotLeft; x < plotRight; x++ {
		if here, before := top(x), top(x-1); min(here, before) < l.plot.Max.Y {
			c.fill(image.Rect(x-1, min(here, before)-1, x+2, max(here, before)+2), paper)
		}
	}

	const markSize = 36
	mark := around(image.Pt(mat.Max.X-markSize/2-7, min(l.plot.Max.Y-left*h.scale+lanePad, mat.Max.Y-markSize/2-7)), markSize, markSize)
	if left > 0 {
		c.round(mark, markSize/4, red)
		c.icon(padlock, middle(mark), markSize*2/3, paper)
	} else {
		c.icon(tick, middle(mark), markSize*2/3, gold)
	}
}

// axis numbers the rounds, and always the last.
func (c *canvas) axis(h *history) {
	const size, clearance = 24, 76
	y := h.lanes[len(h.lanes)-1].plot.Max.Y + lanePad
	mark := func(round, x int, color ink) {
		c.fill(box(x-1, y, 2, 8), color)
		c.text(strconv.Itoa(round), image.Pt(x, y+26), size, color)
	}
	c.icon(loop, image.Pt(chartMargin+24, y+26), size, mint)
	step := roundStep(h.rounds())
	for round := ceilDiv(h.first, step) * step; round < h.end.Round(); round += step {
		if x := plotLeft + (round-h.first)*(plotRight-plotLeft)/h.rounds(); x < plotRight-clearance {
			mark(round, x, mint)
		}
	}
	mark(h.end.Round(), plotRight, paper)
}

// roundStep returns the least of 1, 2, 5, 10, 20 and so on that splits rounds into at most six parts.
func roundStep(rounds int) int {
	for power := 1; ; power *= 10 {
		for _, digit := range [...]int{1, 2, 5} {
			if 6*digit*power >= rounds {
				return digit * power
			}
		}
	}
}

// stuck draws a stuck pile. Its rows of 13 all meet the same counts.
func (c *canvas) stuck(mat image.Rectangle, seat int, pile engine.Pile) {
	c.framed(mat, matRadius, 3, red, wine)
	c.label(person, strconv.Itoa(seat+1), mat.Min.Add(image.Pt(44, 28)), 30, paper)
	c.label(padlock, strconv.Itoa(pile.Len()), image.Pt(mat.Max.X-52, mat.Min.Y+28), 30, paper)
	const gap = 4
	left := middle(mat).X - (engine.Ranks*stuckPitch-gap)/2
	for i, card := range pile.Cards() {
		r := box(left+i%engine.Ranks*stuckPitch, mat.Min.Y+stuckHeader+i/engine.Ranks*stuckRow, stuckPitch-gap, stuckRow-gap)
		c.face(r, card, false)
		if i < engine.Ranks {
			c.speech(box(r.Min.X, r.Min.Y-44, r.Dx(), 34), pile.Count.Plus(i), false)
		}
	}
}
