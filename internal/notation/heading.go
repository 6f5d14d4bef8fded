package notation

const (
	mostTitleLines  = 20
	mostTitleTokens = 4 * caseSize // room for a spreadsheet's header row
	fewestRowCards  = 8
)

// skipHeading drops the title lines and labels before the first card. A number
// of players among them is kept, since ignoring it would solve another game.
func (r *Reader) skipHeading() error {
	var firstWord *token
	for range mostTitleLines {
		r.fill(mostTitleTokens)
		line := r.queue[:r.lineEnd(0)]
		found := titleWord(line)
		if found == nil || !r.breaks(len(line)) {
			break
		}
		if firstWord == nil {
			firstWord = new(*found)
		}
		for i := range line {
			if named := namedPlayers(line[i:]); named != nil {
				if err := r.takePlayers(named); err != nil {
					return err
				}
				break
			}
		}
		r.drop(len(line))
	}
	for r.fill(3) {
		if named := namedPlayers(r.queue); named != nil {
			if err := r.takePlayers(named); err != nil {
				return err
			}
			r.drop(2)
		} else if r.queue[0].is("deck", "cards") {
			r.drop(1)
		} else {
			break
		}
	}
	switch {
	case len(r.queue) > 0:
		return nil
	case firstWord != nil && firstWord.line == 1:
		return &Problem{Kind: NotRank, Card: 1, Token: firstWord.text}
	case firstWord != nil:
		return &Problem{Kind: NotRank, Line: firstWord.line, Card: 1, Token: firstWord.text}
	}
	return &Problem{Kind: Empty}
}

// titleWord returns the first word of a line that is a title. It returns nil
// for a line of cards, also one with a few mistakes.
func titleWord(line []token) *token {
	var first *token
	words, cards := 0, 0
	for i := range line {
		if line[i].rank() > 0 {
			cards++
		} else if words++; first == nil && line[i].kind == word {
			first = &line[i]
		}
	}
	if cards >= fewestRowCards && cards > words {
		return nil
	}
	// "Deck 7" is a title, but "Deck: Q 6 10" begins a deck in short rows.
	label := len(line) - 1
	for label > 0 && line[label].rank() > 0 {
		label--
	}
	if len(line)-label > 2 && line[label].is("deck", "cards") {
		return nil
	}
	return first
}

// namedPlayers returns the number in tokens that begin "players 3" or "3 players", or nil.
func namedPlayers(tokens []token) *token {
	switch {
	case len(tokens) < 2 || tokens[0].last:
		return nil
	case tokens[0].is("players", "seats") && tokens[1].kind == number:
		return &tokens[1]
	case tokens[0].kind == number && tokens[1].is("players", "player", "seats", "seat", "people"):
		return &tokens[0]
	}
	return nil
}

// takePlayers makes t the players of a deck that names none of its own.
func (r *Reader) takePlayers(t *token) error {
	if !t.seats() {
		return playersRange(t)
	}
	if r.players != 0 && r.players != t.value {
		return &Problem{Kind: PlayersConflict, Line: t.line, Got: t.value, Want: r.players}
	}
	r.players = t.value
	return nil
}

func playersRange(t *token) *Problem {
	p := &Problem{Kind: PlayersRange, Line: t.line, Token: t.text}
	if t.kind == number {
		p.Got = t.value
	}
	return p
}
