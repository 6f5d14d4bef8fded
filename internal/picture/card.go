package picture

import (
	"image"

	"github.com/hitormiss-bot/hitormiss/engine"
)

func cardRadius(r image.Rectangle) int { return r.Dx() / 8 }

// face draws a card face up. One that hits is gold and bears a star.
func (c *canvas) face(r image.Rectangle, rank engine.Rank, hit bool) {
	ground := paper
	if hit {
		ground = gold
	}
	c.round(r, cardRadius(r), ground)
	x := middle(r).X
	c.text(rank.String(), image.Pt(x, r.Min.Y+r.Dy()*37/100), r.Dx()*73/100, black)
	pip := image.Pt(x, r.Min.Y+r.Dy()*78/100)
	if hit {
		c.icon(star, pip, r.Dx()*42/100, black)
	} else {
		c.icon(diamond, pip, r.Dx()/4, pencil)
	}
}

// back draws a card face down.
func (c *canvas) back(r image.Rectangle) {
	c.blankBack(r)
	centre, size := middle(r), r.Dx()*2/3
	c.icon(diamond, centre, size, paper)
	c.icon(diamond, centre, size*3/4, blue)
	c.icon(diamond, centre, size/3, paper)
}

// blankBack draws a card face down whose middle will be covered.
func (c *canvas) blankBack(r image.Rectangle) {
	c.framed(r, cardRadius(r), 1+r.Dx()/80, paper, blue)
}

// speech draws the count that a seat says, in a bubble whose tail points down at its card.
func (c *canvas) speech(r image.Rectangle, count engine.Rank, hit bool) {
	ground := mint
	if hit {
		ground = gold
	}
	c.round(r, r.Dy()/2, ground)
	c.icon(pointer, image.Pt(middle(r).X, r.Max.Y+r.Dy()/10), r.Dy()*2/5, ground)
	c.text(count.String(), middle(r), r.Dy()*5/6, black)
}
