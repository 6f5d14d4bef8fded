package picture

import (
	"image"

	"github.com/hitormiss-bot/hitormiss/engine"
)

const (
	replayWidth  = 600
	replayMargin = 20
	seatGap      = 12
	rowGap       = 18
	roundsSize   = 22
	trayHeight   = 86
)

// layout says where things lie in a replay. Up to three seats share a row;
// more go out along one row and back along a second, so a card never has far
// to go. The discards are spread out beneath.
type layout struct {
	size  image.Point
	seats []place
	tray  image.Rectangle
}

// place is where the parts of one seat lie.
type place struct {
	mat    image.Rectangle
	card   image.Rectangle // the top of the pile, which fans out to the left
	speech image.Rectangle
	tally  image.Rectangle
	fan    int // the room for the fan
	wide   bool
}

func newLayout(players int) layout {
	rows, height := 1, 216
	if players > 3 {
		rows, height = 2, 160
	}
	columns := ceilDiv(players, rows)
	pitch := (replayWidth - 2*replayMargin + seatGap) / columns
	var l layout
	for seat := range players {
		row, column := seat/columns, seat%columns
		if row == 1 {
			column = columns - 1 - column
		}
		l.seats = append(l.seats, newPlace(box(replayMargin+column*pitch, replayMargin+row*(height+rowGap), pitch-seatGap, height)))
	}
	l.tray = box(replayMargin, replayMargin+rows*(height+rowGap), replayWidth-2*replayMargin, trayHeight)
	l.size = l.tray.Max.Add(image.Pt(replayMargin, replayMargin))
	return l
}

func newPlace(mat image.Rectangle) place {
	part := func(percent int) int { return mat.Dy() * percent / 100 }
	at := place{mat: mat, wide: mat.Dx() > replayWidth/3}
	pad, width, height := mat.Dx()/14, part(34), part(47)
	if at.wide {
		pad, width, height = part(7), part(39), part(54)
	}
	at.card = box(mat.Max.X-pad-width, mat.Min.Y+part(28), width, height)
	at.speech = around(image.Pt(middle(at.card).X, mat.Min.Y+part(14)), part(28), part(19))
	at.fan = at.card.Min.X - mat.Min.X - pad
	at.tally = image.Rect(mat.Min.X+pad, mat.Min.Y+part(78), mat.Max.X-pad, mat.Min.Y+part(97))
	if at.wide {
		// Above the pile, no card flies across it.
		room := image.Rect(mat.Min.X+part(33), at.speech.Min.Y, at.card.Min.X, at.speech.Max.Y)
		at.tally = around(middle(room), min(room.Dx(), replayWidth/3), room.Dy())
	}
	return at
}

// fanned returns how many backs show beside the top card of a pile, and how
// far apart. Where room is short, one back stands for several cards, since
// closer edges would blur on a phone.
func (at *place) fanned(size int) (backs, pitch int) {
	const most, leastPitch = engine.DeckSize - 1, 7
	pitch = max(at.fan/most, leastPitch)
	return ceilDiv(max(size-1, 0)*min(at.fan/pitch, most), most), pitch
}

// discard returns where the discard pile's nth card lies, counted from 1.
func (l *layout) discard(n int) image.Rectangle {
	const pad, width, pitch = 10, 48, 7
	return box(l.tray.Min.X+pad+max(n-1, 0)*pitch, l.tray.Min.Y+pad, width, l.tray.Dy()-2*pad)
}

// rounds returns the centre of the round counter.
func (l *layout) rounds() image.Point { return middle(l.score()).Add(image.Pt(0, 24)) }

// score returns the part of the tray that the discards never reach.
func (l *layout) score() image.Rectangle {
	return image.Rect(l.discard(engine.DeckSize).Max.X, l.tray.Min.Y, l.tray.Max.X, l.tray.Max.Y)
}
