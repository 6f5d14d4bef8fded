package picture

import (
	"image"
	"strconv"

	"github.com/hitormiss-bot/hitormiss/engine"
)

const (
	plotLeft   = 100
	plotRight  = 606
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
	return p.still(chartWidth, h.height, func(c *canvas) { c.history(&h) })
}

// history is a game played out, and laid out for drawing.
type history struct {
	first  int // the round at the left edge
	end    engine.Game
	rounds int // across the plot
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
	h := history{first: game.Round(), end: game, lanes: make([]lane, game.Players())}
	h.end.Finish()
	// One more pass shows a jam as a line that has gone flat.
	h.rounds = max(h.end.Round()-h.first+h.end.Left(), 1)
	for range h.rounds + 1 {
		for seat := range h.lanes {
			l, size := &h.lanes[seat], game.Seat(seat).Pile.Len()
			l.sizes, l.peak = append(l.sizes, uint8(size)), max(l.peak, size, engine.Ranks)
		}
		game.Step()
	}
	h.arrange()
	return h
}

func (h *history) arrange() {
	const room, leastScale, mostScale = 440, 2, 6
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

// x returns where a round lies across the plot.
func (h *history) x(round int) int {
	return plotLeft + (round-h.first)*(plotRight-plotLeft)/h.rounds
}

// top returns how high a lane's pile stands at x.
func (h *history) top(l *lane, x int) int {
	return l.plot.Max.Y - int(l.sizes[(x+1-plotLeft)*h.rounds/l.plot.Dx()])*h.scale
}

func (c *canvas) history(h *history) {
	for seat, l := range h.lanes {
		c.lane(h, seat)
		if pile := h.end.Seat(seat).Pile; pile.Len() > 0 {
			c.stuck(l.stuck, seat, pile)
		}
	}
	c.axis(h)
}

func (c *canvas) lane(h *history, seat int) {
	l := &h.lanes[seat]
	mat := image.Rect(chartMargin, l.plot.Min.Y-2*lanePad, chartWidth-chartMargin, l.plot.Max.Y+lanePad)
	c.round(mat, matRadius, shade)
	c.label(person, strconv.Itoa(seat+1), image.Pt((mat.Min.X+plotLeft)/2, middle(mat).Y), 26, paper)
	c.plot(h, l)

	const markSize = 36
	left := h.end.Seat(seat).Pile.Len()
	mark := image.Pt(mat.Max.X-markSize/2-7, min(l.plot.Max.Y-left*h.scale+lanePad, mat.Max.Y-markSize/2-7))
	if left > 0 {
		c.round(around(mark, markSize, markSize), markSize/4, red)
		c.icon(padlock, mark, markSize*2/3, paper)
	} else if h.end.Left() == 0 {
		c.icon(tick, mark, markSize*2/3, gold)
	}
}

// plot draws a pile's size as an area, which turns red where the pile sticks for good.
func (c *canvas) plot(h *history, l *lane) {
	floor, last := l.plot.Max.Y, h.top(l, plotRight-1)
	color := red
	for x := plotRight - 1; x >= plotLeft; x-- {
		top := h.top(l, x)
		if top != last || last == floor {
			color = blue
		}
		c.fill(image.Rect(x, top, x+1, floor), color)
	}
	c.fill(box(plotLeft, floor, l.plot.Dx(), 2), chalk)
	for size := engine.Ranks; size <= l.peak; size += engine.Ranks {
		y := floor - size*h.scale
		for x := plotLeft; x < plotRight; x += 14 {
			c.fill(box(x, y-1, 7, 2), amber)
		}
		c.textFrom(strconv.Itoa(size), image.Pt(plotRight+8, y), 24, amber)
	}
	for x, before := plotLeft, h.top(l, plotLeft); x < plotRight; x++ {
		top := h.top(l, x)
		if min(top, before) < floor {
			c.fill(image.Rect(x-1, min(top, before)-1, x+2, max(top, before)+2), paper)
		}
		before = top
	}
}

// axis numbers the rounds, and always that of the last hit.
func (c *canvas) axis(h *history) {
	const size, clearance = 24, 70
	y := h.lanes[len(h.lanes)-1].plot.Max.Y + lanePad
	mark := func(round int, color ink) {
		c.fill(box(h.x(round)-1, y, 2, 8), color)
		c.text(strconv.Itoa(round), image.Pt(h.x(round), y+26), size, color)
	}
	c.icon(loop, image.Pt(chartMargin+24, y+26), size, mint)
	step, last := roundStep(h.rounds), h.end.Round()
	for round := ceilDiv(h.first, step) * step; round <= h.first+h.rounds; round += step {
		if gap := h.x(round) - h.x(last); max(gap, -gap) > clearance {
			mark(round, mint)
		}
	}
	mark(last, gold)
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
	for i, card := range pile.Cards() {
		r := stuckCard(mat, i)
		c.face(r, card, false)
		if i < engine.Ranks {
			c.speech(box(r.Min.X, r.Min.Y-44, r.Dx(), 34), pile.Count.Plus(i), false)
		}
	}
}

func stuckCard(mat image.Rectangle, i int) image.Rectangle {
	const gap = 4
	left := middle(mat).X - (engine.Ranks*stuckPitch-gap)/2
	return box(left+i%engine.Ranks*stuckPitch, mat.Min.Y+stuckHeader+i/engine.Ranks*stuckRow, stuckPitch-gap, stuckRow-gap)
}
