package picture

import (
	"image"

	"github.com/hitormiss-bot/hitormiss/engine"
)

const (
	replayWidth  = 640
	replayMargin = 22
	seatGap      = 12
	rowGap       = 18
	trayHeight   = 92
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
}

func newLayout(players int) layout {
	rows, height := 1, 236
	if players > 3 {
		rows, height = 2, 184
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
	pad := min(mat.Dx()/16, 16)
	width := part(33)
	left := mat.Max.X - pad - width
	return place{
		mat:    mat,
		speech: box(left+part(3), mat.Min.Y+part(4), width-2*part(3), part(19)),
		card:   box(left, mat.Min.Y+part(29), width, part(46)),
		tally:  image.Rect(mat.Min.X+pad, mat.Min.Y+part(78), mat.Max.X-pad, mat.Min.Y+part(97)),
		fan:    left - mat.Min.X - pad,
	}
}

// discard returns where the discard pile's nth card lies, counted from 1.
func (l *layout) discard(n int) image.Rectangle {
	const pad, width, pitch = 10, 52, 8
	return box(l.tray.Min.X+pad+max(n-1, 0)*pitch, l.tray.Min.Y+pad, width, l.tray.Dy()-2*pad)
}

// score returns the part of the tray that the discards never reach.
func (l *layout) score() image.Rectangle {
	return image.Rect(l.discard(engine.DeckSize).Max.X, l.tray.Min.Y, l.tray.Max.X, l.tray.Max.Y)
}
