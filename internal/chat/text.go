package chat

import (
	"strings"
	"time"
)

// Style says how a piece of text is shown.
type Style uint8

// The styles. Whatever the style, a span's text is never markup.
const (
	StylePlain   Style = iota
	StyleBold          // also used for people's names, which must not ping
	StyleCode          // inline and monospaced
	StyleCommand       // Text is what follows the bot's own name, such as "deal players:3"
	StyleTime          // At, relative where the platform can: Text is the fallback
	StyleChannel       // Text is a channel's id
)

// Span is a piece of text in one style. Plain text may hold line breaks.
type Span struct {
	Style Style
	Text  string
	At    time.Time
}

// Text is structure, not markup, so an adapter can escape all of it.
type Text []Span

// Plain returns s as it is.
func Plain(s string) Text { return Text{{Text: s}} }

// Bold returns s in bold.
func Bold(s string) Text { return Text{{Style: StyleBold, Text: s}} }

// Code returns s monospaced.
func Code(s string) Text { return Text{{Style: StyleCode, Text: s}} }

// CommandLine returns a command that people can type; the adapter puts the bot's name before it.
func CommandLine(line string) Text { return Text{{Style: StyleCommand, Text: line}} }

// Time returns a moment that each reader sees in their own zone.
func Time(at time.Time) Text {
	return Text{{Style: StyleTime, At: at, Text: at.UTC().Format("2006-01-02 15:04:05 UTC")}}
}

// Channel returns a link to a channel.
func Channel(id string) Text { return Text{{Style: StyleChannel, Text: id}} }

// Join puts sep between the texts that are not empty.
func Join(sep string, texts ...Text) Text {
	var joined Text
	for _, t := range texts {
		if len(t) > 0 && len(joined) > 0 && sep != "" {
			joined = append(joined, Span{Text: sep})
		}
		joined = append(joined, t...)
	}
	return joined
}

// Lines puts each text that is not empty on a line of its own.
func Lines(texts ...Text) Text { return Join("\n", texts...) }

// String returns the text without its styles, for labels and alt text.
func (t Text) String() string {
	var b strings.Builder
	for _, span := range t {
		b.WriteString(span.Text)
	}
	return b.String()
}
