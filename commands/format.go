package commands

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/hitormiss-bot/hitormiss/engine"
	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/notation"
	"github.com/hitormiss-bot/hitormiss/internal/words"
)

// letters writes cards with a character each.
func letters(cards []engine.Rank) string {
	var b strings.Builder
	for _, card := range cards {
		b.WriteString(notation.Letter(card))
	}
	return b.String()
}

// cardRows writes cards in rows of 13, which fit a phone and put each card above or below its count.
func cardRows(cards []engine.Rank) string {
	var rows []string
	for row := range slices.Chunk(cards, engine.Ranks) {
		rows = append(rows, strings.Join(strings.Split(letters(row), ""), " "))
	}
	return strings.Join(rows, "\n")
}

// countRow writes the 13 counts from start on. Every row of a pile meets the same ones.
func countRow(start engine.Rank) string {
	var counts [engine.Ranks]engine.Rank
	for i := range counts {
		counts[i] = start.Plus(i)
	}
	return cardRows(counts[:])
}

// ruler parts the counts from the cards.
func ruler() string { return strings.Repeat("-", 2*engine.Ranks-1) }

// clip makes a person's text fit to be quoted: short, and on one line.
func clip(text string) string { return clipTo(text, 40) }

// cleanName also keeps a long or unprintable name from taking over a message.
func cleanName(name string) string {
	if name = clipTo(name, 24); name == "" {
		return "?"
	}
	return name
}

func clipTo(text string, limit int) string {
	var kept []rune
	for _, r := range strings.TrimSpace(text) {
		switch {
		case len(kept) == limit:
			return string(kept[:limit-1]) + "…"
		case unicode.IsSpace(r):
			kept = append(kept, ' ')
		case !unicode.In(r, unicode.Cc, unicode.Bidi_Control):
			kept = append(kept, r)
		}
	}
	return string(kept)
}

func codes(values []string) chat.Text {
	return chat.Join(", ", each(values, chat.Code)...)
}

// names lists people in bold, and counts those past the limit.
func names(v *words.Voice, all []string, limit int) chat.Text {
	listed := each(all[:min(len(all), limit)], chat.Bold)
	if len(all) > limit {
		listed = append(listed, v.Text("common.more", words.N("count", len(all)-limit)))
	}
	return v.List(listed)
}

func percent(share float64, decimals int) string { return fmt.Sprintf("%.*f%%", decimals, 100*share) }

// endingName says "Clears" or "13 left".
func endingName(v *words.Voice, left int) string {
	if left == 0 {
		return v.String("game.ending_clears")
	}
	return v.String("game.ending_left", words.N("cards", left))
}

// places numbers a ranking so that equals share a place: 1, 1, 3.
func places[T any](ranked []T, equal func(a, b T) bool) []int {
	numbers := make([]int, len(ranked))
	for i := range ranked {
		numbers[i] = i + 1
		if i > 0 && equal(ranked[i-1], ranked[i]) {
			numbers[i] = numbers[i-1]
		}
	}
	return numbers
}

func each[T, U any](items []T, f func(T) U) []U {
	mapped := make([]U, len(items))
	for i, item := range items {
		mapped[i] = f(item)
	}
	return mapped
}
