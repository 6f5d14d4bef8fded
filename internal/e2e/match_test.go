package e2e

import (
	"strings"
	"testing"

	"github.com/hitormiss-bot/hitormiss/internal/fake"
)

func TestThreePlayersFinishAMatch(t *testing.T) {
	inAndOut(t, func(t *testing.T, w *world, room fake.Room) {
		bot := w.serve()
		m := w.startMatch("play deals:2", w.trio(room)...)
		for m.phase != over {
			m.next()
			if msg := m.message(); len(msg.Files) > 0 || m.phase == calling && msg.Picture != nil {
				t.Errorf("old attachments stay on:\n%s", msg.Text)
			}
		}
		if m.jams == 0 {
			t.Error("no deal jammed, so this test needs other luck")
		}
		onlooker := w.person("Dee", room)
		if seen := w.Messages(onlooker.User, room); len(seen) != 1 || strings.Contains(seen[0].Text, "Your") {
			t.Errorf("the match is not one message:\n%s", onlooker.screen())
		}
		w.wantPublic(onlooker.presses(m.message(), "Play again", "deal 1 of 2"))
		bot.stop()
	})
}
