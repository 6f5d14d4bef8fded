package web

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
)

const prefix = "/" + chat.Name

// withoutPrefix takes "/hitormiss deal", "/deal" and "deal" alike.
func withoutPrefix(line string) string {
	line = strings.TrimSpace(line)
	if rest, ok := cutWords(line, prefix); ok {
		return strings.TrimSpace(rest)
	}
	return strings.TrimPrefix(line, "/")
}

// withIDs writes each "@Name" as "@ID", which is how the platforms pass on a
// mention. Names may hold spaces, so the longest that fits wins.
func withIDs(text string, people []chat.Person) string {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(text, "@")
		b.WriteString(before)
		if !found {
			return b.String()
		}
		id, rest := "", after
		for _, p := range people {
			if left, ok := cutWords(after, p.Name); ok && len(left) < len(rest) {
				id, rest = p.ID, left
			}
		}
		b.WriteString("@" + id)
		text = rest
	}
}

// cutWords returns what follows the words at the start of s, in any letter case.
func cutWords(s, words string) (rest string, ok bool) {
	if len(s) < len(words) || !strings.EqualFold(s[:len(words)], words) {
		return "", false
	}
	rest = s[len(words):]
	next, _ := utf8.DecodeRuneInString(rest)
	return rest, rest == "" || unicode.IsSpace(next)
}

// clip returns the first characters of s.
func clip(s string, characters int) string {
	for i := range s {
		if characters == 0 {
			return s[:i]
		}
		characters--
	}
	return s
}
