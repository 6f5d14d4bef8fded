package e2e

import (
	"testing"

	"github.com/hitormiss-bot/hitormiss/internal/fake"
)

func TestDealThenSolve(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		bot := w.serve()
		ana := w.person("Ana", w.NewRoom(0, fake.Member))
		ana.run("deal players:3 seed:friday")
		if ana.sees("Cleared in 819 rounds", "seed friday").Private {
			t.Error("the deal is private")
		}
		ana.find("the replay", func(msg fake.Message) bool { return msg.Picture != nil })
		ana.run("solve")
		ana.sees("the last deal here", "Case 1: 1 10 8")
		bot.stop()
	})
}
