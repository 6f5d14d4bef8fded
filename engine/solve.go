package engine

// Solve returns what Game.Finish would.
func Solve(players int, deck Deck) (Result, error) {
	g, err := NewGame(players, deck)
	if err != nil {
		return Result{}, err
	}
	return g.Finish(), nil
}
