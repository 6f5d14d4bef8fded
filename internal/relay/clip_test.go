package relay_test

import (
	"testing"

	"github.com/hitormiss-bot/hitormiss/internal/relay"
)

func TestClipCountsAsThePlatformsDo(t *testing.T) {
	for text, want := range map[string]string{
		"abcd": "abcd", "abcde": "abc…", "一二三四": "一二三四", "😀😀": "😀😀", "😀😀a": "😀…", "a😀😀": "a😀…",
	} {
		if got := relay.Clip(text, 4); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
