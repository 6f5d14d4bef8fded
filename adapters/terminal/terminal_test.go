package terminal

import (
	"strings"
	"testing"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
)

// The transcripts in cmd/bot cover the rest of this package.

func TestEchoedInputCannotSteerTheTerminal(t *testing.T) {
	var out, errs strings.Builder
	term := &Terminal{Out: &out, Err: &errs}
	code := term.Show(t.Context(), chat.Reply{Mode: chat.Private, Refused: true, Message: chat.Message{
		Title: "a\x1b[2J", Parts: []chat.Part{{Text: chat.Bold("b\r\u009b"), Block: "c\a\nd"}},
	}})
	if want := "a[2J\n\nb\n    c\n    d\n"; code != BadInput || errs.String() != want || out.Len() > 0 {
		t.Errorf("exit code %d, output %q, errors %q; want errors %q", code, &out, &errs, want)
	}
}
