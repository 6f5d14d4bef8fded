package relay

import "unicode/utf16"

// Width counts UTF-16 units, the strictest reading of the platforms' "characters".
func Width(s string) int {
	n := 0
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

// Clip shortens text without markup to a Width of limit, ending it with an ellipsis.
func Clip(s string, limit int) string {
	if len(s) <= limit || Width(s) <= limit {
		return s
	}
	for i, r := range s {
		if limit -= utf16.RuneLen(r); limit < 1 {
			return s[:i] + "…"
		}
	}
	return s
}
