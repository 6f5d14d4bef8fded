package words

import (
	"errors"
	"strings"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
)

// template is a message taken apart. Its source may hold *bold*, `code`,
// `/a command` and {name} for a value.
type template []piece

// piece is literal text, or else the value with that name.
type piece struct {
	style   chat.Style
	text    string
	isValue bool
}

func parse(source string) (template, error) {
	var pieces template
	style := chat.StylePlain
	for source != "" {
		i := strings.IndexAny(source, "*`{")
		if i < 0 {
			i = len(source)
		}
		if i > 0 {
			pieces, source = append(pieces, piece{style: style, text: source[:i]}), source[i:]
			continue
		}
		mark := source[0]
		source = source[1:]
		switch {
		case mark == '{':
			name, rest, closed := strings.Cut(source, "}")
			if !closed {
				return nil, errors.New("a { is not closed")
			}
			pieces, source = append(pieces, piece{style: style, text: name, isValue: true}), rest
		case style != chat.StylePlain:
			style = chat.StylePlain
		case mark == '*':
			style = chat.StyleBold
		case strings.HasPrefix(source, "/"):
			style, source = chat.StyleCommand, source[1:]
		default:
			style = chat.StyleCode
		}
	}
	if style != chat.StylePlain {
		return nil, errors.New("a * or ` is not closed")
	}
	return pieces, nil
}
