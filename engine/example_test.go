package engine_test

import (
	"fmt"
	"log"

	"github.com/hitormiss-bot/hitormiss/engine"
)

func ExampleSolve() {
	for _, deck := range []engine.Deck{engine.Ordered(), engine.Ordered().Cut(1)} {
		result, err := engine.Solve(4, deck)
		if err != nil {
			log.Fatal(err)
		}
		if result.Cleared() {
			fmt.Println("clears in", result.Rounds, "rounds, ending on", result.Seats[3].LastCard)
		} else {
			fmt.Println("jams with", result.Left(), "cards left")
		}
	}
	// Output:
	// clears in 55 rounds, ending on K
	// jams with 52 cards left
}
