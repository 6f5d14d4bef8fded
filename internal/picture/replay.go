package picture

import (
	"image"
	"math"
	"time"

	"github.com/hitormiss-bot/hitormiss/engine"
)

// Replay returns an animated GIF of the game from start to its end. The ending
// appears after ReplayLength and stays for some seconds; then the GIF loops.
func (p *Painter) Replay(start engine.Game) ([]byte, error) {
	if start.Players() == 0 {
		return nil, engine.ErrSeats
	}
	kit, err := p.kit()
	if err != nil {
		return nil, err
	}
	l := newLayout(start.Players())
	film := newAnimation(l.size, kit.palette.colors)
	shoot(kit, &l, start, film.add)
	return film.finish(), nil
}

// shoot draws each frame in full and lends it to show, with its time on screen.
func shoot(k *kit, l *layout, start engine.Game, show func(*image.Paletted, time.Duration)) {
	backdrop, c := newCanvas(k, l.size), newCanvas(k, l.size)
	backdrop.backdrop(l)
	d := newDirector(start)
	var air []flight
	for {
		copy(c.Pix, backdrop.Pix)
		c.scene(l, d)
		for _, f := range air {
			f.draw(c)
		}
		show(c.Paletted, d.stay())
		if d.ended() {
			return
		}
		d.advance()
		air = fly(air, l, d)
	}
}

// flight is a card on its way to the next seat or the discard pile.
type flight struct {
	card        engine.Rank
	from, to    image.Point
	step, steps int // it is seen at steps 1 to steps-1
}

// fly moves the flights on by a frame, and adds those that this frame begins.
func fly(air []flight, l *layout, d *director) []flight {
	if d.ended() {
		return nil
	}
	aloft := air[:0]
	for _, f := range air {
		if f.step++; f.step < f.steps {
			aloft = append(aloft, f)
		}
	}
	for seat, at := range l.seats {
		if !d.passed[seat].Valid() {
			continue
		}
		target := l.discard(engine.DeckSize - d.cardsFrom(0))
		if seat+1 < len(l.seats) {
			target = l.seats[seat+1].card
		}
		from, to := middle(at.card), middle(target)
		const stride, mostSteps = 80, 4
		steps := int(math.Hypot(float64(to.X-from.X), float64(to.Y-from.Y))) / stride
		aloft = append(aloft, flight{card: d.passed[seat], from: from, to: to, step: 1, steps: min(max(steps, 2), mostSteps)})
	}
	return aloft
}

func (f flight) draw(c *canvas) {
	r := around(f.from.Add(f.to.Sub(f.from).Mul(f.step).Div(f.steps)), 35, 50)
	c.face(r, f.card, true)
}
