package slack

import (
	"strings"
	"testing"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
)

func TestKeptAckGoesOnlyToTheSameMessage(t *testing.T) {
	a := &Adapter{acks: newCache[string, encodedAck](cachedAcks)}
	holds := func(msg chat.Message, w workspace, want string) {
		t.Helper()
		body, err := a.encodeAck(msg, w)
		must(t, err)
		equal(t, string(body)+" holds "+want, strings.Contains(string(body), want), true)
	}
	for _, text := range []string{"for Ann", "for Ann", "for Bob", "for Ann"} {
		holds(chat.Message{Parts: say(text).Parts}, "T1", text) // only one without buttons is kept
		equal(t, "kept", a.acks.Len(), 1)
	}
	for _, w := range []workspace{"E1/T1", "E1/T2"} {
		holds(say("press"), w, string(w))
	}
}
