package picture

import (
	"image"
	"strconv"

	"github.com/hitormiss-bot/hitormiss/engine"
)

const matRadius = 14

// backdrop draws what never changes in a replay.
func (c *canvas) backdrop(l *layout) {
	c.table()
	c.round(l.tray, matRadius, shade)
	c.framed(l.discard(1).Union(l.discard(engine.DeckSize)), cardRadius(l.discard(1)), 2, felt, shade)
	for seat, at := range l.seats {
		c.round(at.mat, matRadius, shade)
		way, gap := southward, image.Pt(middle(at.mat).X, at.mat.Max.Y+rowGap/2)
		if next := seat + 1; next < len(l.seats) && l.seats[next].mat.Min.Y == at.mat.Min.Y {
			way, gap = eastward, middle(at.mat.Union(l.seats[next].mat))
			if gap.X < at.mat.Max.X {
				way = westward
			}
		}
		c.icon(way, gap, 16, mint)
	}
}

// scene draws the table as it stands, over its backdrop.
func (c *canvas) scene(l *layout, d *director) {
	for seat := range l.seats {
		c.seat(&l.seats[seat], seat, d)
	}
	discards := engine.DeckSize - d.cardsFrom(0)
	for n := 1; n < discards; n++ {
		r := l.discard(n)
		c.framed(r, cardRadius(r), 2, pencil, paper)
	}
	if discards > 0 {
		c.face(l.discard(discards), d.discarded, false)
	}
	if d.ended() {
		c.ending(l, d.cardsFrom(0))
		return
	}
	score := middle(l.score())
	c.label(cards, strconv.Itoa(discards), score.Sub(image.Pt(0, 14)), 42, paper)
	c.label(loop, strconv.Itoa(d.game.Round()), score.Add(image.Pt(0, 25)), 22, mint)
}

func (c *canvas) seat(at *place, seat int, d *director) {
	size, move := d.size(seat), d.turned[seat]
	jammed := d.ended() && size > 0
	switch {
	case jammed:
		c.framed(at.mat, matRadius, 4, red, wine)
	case d.inDanger(seat):
		c.framed(at.mat, matRadius, 4, amber, shade)
	}
	c.seatNumber(at, seat)

	turned := move.Card.Valid() && !d.ended()
	under := size - 1
	if turned && move.Hit() {
		under = size
	}
	c.fan(at, under)
	switch {
	case turned:
		c.face(at.card, move.Card, move.Hit())
		c.speech(at.speech, move.Count, move.Hit())
	case size > 0:
		c.back(at.card)
		if !jammed {
			c.speech(at.speech, d.game.Seat(seat).Pile.Count, false)
		}
	default:
		c.framed(at.card, cardRadius(at.card), 2, chalk, shade)
	}

	tally, centre, textSize := strconv.Itoa(size), middle(at.tally), at.tally.Dy()*5/6
	switch {
	case jammed:
		c.label(padlock, tally, centre, textSize, paper)
	case d.inDanger(seat):
		c.gauge(at.tally, min(d.misses[seat], size), size)
		c.label(warning, tally, centre, textSize, black)
	case size > 0:
		c.label(cards, tally, centre, textSize, paper)
	default:
		c.label(cards, tally, centre, textSize, chalk)
	}
}

func (c *canvas) seatNumber(at *place, seat int) {
	number, size, y := strconv.Itoa(seat+1), at.speech.Dy()*2/3, middle(at.speech).Y
	if at.fan < 3*size {
		c.text(number, image.Pt((at.mat.Min.X+at.speech.Min.X)/2, y), size, mint)
		return
	}
	c.label(person, number, image.Pt(at.tally.Min.X+size, y), size, mint)
}

// fan spreads the cards under the top one. Where room is short, one back stands for several.
func (c *canvas) fan(at *place, under int) {
	const most, leastPitch = engine.DeckSize - 1, 4
	pitch := max(at.fan/most, leastPitch)
	for depth := ceilDiv(max(under, 0)*min(at.fan/pitch, most), most); depth > 0; depth-- {
		c.blankBack(at.card.Sub(image.Pt(depth*pitch, 0)))
	}
}

// gauge fills up as a pass goes by without a hit.
func (c *canvas) gauge(r image.Rectangle, done, total int) {
	c.round(r, r.Dy()/4, paper)
	filled := r
	filled.Max.X = r.Min.X + r.Dx()*done/total
	c.within(filled).round(r, r.Dy()/4, amber)
}

// within returns the part of the canvas that lies in r.
func (c *canvas) within(r image.Rectangle) *canvas {
	return &canvas{c.SubImage(r).(*image.Paletted), c.kit}
}

// ending shows the cards left behind a padlock, or a tick among stars.
func (c *canvas) ending(l *layout, left int) {
	if left > 0 {
		plaque := box(l.tray.Max.X-210, l.tray.Min.Y, 210, l.tray.Dy())
		c.framed(plaque, matRadius, 4, paper, red)
		c.label(padlock, strconv.Itoa(left), middle(plaque), 76, paper)
		return
	}
	c.label(cards, strconv.Itoa(engine.DeckSize), middle(l.score()), 48, gold)
	seats := image.Rect(l.tray.Min.X, replayMargin, l.tray.Max.X, l.tray.Min.Y-rowGap)
	c.round(seats, matRadius, shade)
	centre, radius := middle(seats), seats.Dy()*3/10
	// Each star is a golden angle on from the last, which scatters them evenly.
	const stars, goldenAngle = 34, 0.381966
	for i := range stars {
		p := point{}.polar(0.58+0.36*float64(i)/stars, float64(i)*goldenAngle)
		at := centre.Add(image.Pt(int(p.x*float64(seats.Dx())/2), int(p.y*float64(seats.Dy())/2)))
		c.icon(star, at, 40-8*(i%4), [...]ink{gold, paper, mint}[i%3])
	}
	c.framed(around(centre, 2*radius, 2*radius), radius, 6, paper, gold)
	c.icon(tick, centre, radius*6/5, black)
}
