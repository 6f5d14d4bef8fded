package slack

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/relay"
)

const (
	// maxText is the limit of a text object. Sections are measured in bytes, which never undercounts.
	maxText = 3000
	// maxPiece leaves room for the markers around a piece of a span.
	maxPiece = maxText - 100
	// gap is a zero-width space. Markers work only at the edge of a word, and it makes one.
	gap = "\u200b"
)

// escaping says how much of a text must be disarmed.
type escaping uint8

const (
	forPlainText escaping = iota // mentions and links
	forCode                      // and backticks
	forProse                     // and all markers
)

// escape returns s such that Slack shows it as it is. Mrkdwn has no way to
// escape its markers, so they give way to characters that look like them.
func escape(s string, e escaping) string {
	var b strings.Builder
	copied := 0
	for i := range len(s) {
		if with := substitute(s, i, e); with != "" {
			b.WriteString(s[copied:i])
			b.WriteString(with)
			copied = i + 1
		}
	}
	if copied == 0 {
		return s
	}
	b.WriteString(s[copied:])
	return b.String()
}

// substitute returns what replaces the byte at i, if anything does.
func substitute(s string, i int, e escaping) string {
	switch c := s[i]; {
	case c > '>' && c != '_' && c != '`' && c != '~', c < '&':
		return ""
	case c == '&':
		return "&amp;"
	case c == '<':
		return "&lt;"
	case c == '>' && e == forProse && (i == 0 || s[i-1] == '\n'):
		return gap + "&gt;" // even escaped, it would begin a quotation
	case c == '>':
		return "&gt;"
	case c == '`' && e >= forCode:
		return "\u02cb"
	case e < forProse:
		return ""
	case c == '*':
		return "\u2217"
	case c == '~':
		return "\u223c"
	case c == '_' && (i == 0 || i == len(s)-1 || !alphanumeric(s[i-1]) || !alphanumeric(s[i+1])):
		return "\u02cd" // inside a word it is harmless, and New_York can still be copied
	}
	return ""
}

func alphanumeric(c byte) bool {
	return '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// isID reports whether s can be one of Slack's ids, and so can go inside markup.
func isID(s string) bool {
	return s != "" && len(s) <= 32 && strings.Trim(s, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") == ""
}

// cut splits off as much of s as is at most maxPiece bytes when escaped, at a line or word if it can.
func cut(s string, e escaping) (head, rest string) {
	if len(s)*len(gap+"&gt;") <= maxPiece {
		return s, ""
	}
	size := 0
	for i, r := range s {
		size += max(utf8.RuneLen(r), len(substitute(s, i, e)))
		if size <= maxPiece {
			continue
		}
		for _, separator := range []string{"\n", " "} {
			if at := strings.LastIndex(s[:i], separator); at > i/2 {
				return s[:at+1], s[at+1:]
			}
		}
		return s[:i], s[i:]
	}
	return s, ""
}

// clipEscaped is relay.Clip for escaped text: it leaves no half of an entity.
func clipEscaped(s string, limit int) string {
	clipped := relay.Clip(s, limit)
	if at := strings.LastIndexByte(clipped, '&'); at >= 0 && !strings.Contains(clipped[at:], ";") {
		return clipped[:at] + "…"
	}
	return clipped
}

// prose builds mrkdwn in pages that each fit a text object. No markup spans two pages.
type prose struct {
	pages  []string
	page   []byte
	closed bool // the page ends in a marker
}

func (p *prose) text(text chat.Text) {
	for _, span := range text {
		switch {
		case span.Style == chat.StyleBold:
			p.marked("*", span.Text, forProse)
		case span.Style == chat.StyleCode:
			p.marked("`", span.Text, forCode)
		case span.Style == chat.StyleCommand:
			p.marked("`", "/"+chat.Name+" "+span.Text, forCode)
		case span.Style == chat.StyleTime:
			fallback := clipEscaped(escape(span.Text, forProse), 100)
			p.add("", "<!date^"+strconv.FormatInt(span.At.Unix(), 10)+"^{date_short_pretty} {time_secs}|"+fallback+">")
		case span.Style == chat.StyleChannel && isID(span.Text):
			p.add("", "<#"+span.Text+">")
		default:
			p.pieces("", span.Text, forProse)
		}
	}
}

// marked styles each line by itself, with its outer spaces outside the markers, as mrkdwn demands.
func (p *prose) marked(marker, s string, e escaping) {
	for line := range strings.Lines(s) {
		core := strings.TrimSpace(line)
		before, after, _ := strings.Cut(line, core)
		p.pieces("", before, e)
		p.pieces(marker, core, e)
		p.pieces("", after, e)
	}
}

func (p *prose) pieces(marker, s string, e escaping) {
	for s != "" {
		var head string
		head, s = cut(s, e)
		if marker != "" {
			head = strings.TrimSpace(head)
		}
		p.add(marker, escape(head, e))
	}
}

func (p *prose) block(lines string) {
	for lines != "" {
		var head string
		head, lines = cut(lines, forCode)
		p.newline()
		p.add("", "```\n"+escape(strings.TrimSuffix(head, "\n"), forCode)+"\n```")
	}
}

func (p *prose) newline() {
	if len(p.page) > 0 {
		p.add("", "\n")
	}
}

func (p *prose) add(marker, piece string) {
	if piece == "" {
		return
	}
	if len(p.page)+len(gap)+len(piece)+2*len(marker) > maxText {
		p.turn()
	}
	if n := len(p.page); n > 0 && (marker != "" && (p.closed || !wordEdge(p.page[n-1])) || p.closed && !wordEdge(piece[0])) {
		p.page = append(p.page, gap...)
	}
	p.page = append(append(append(p.page, marker...), piece...), marker...)
	p.closed = marker != ""
}

func wordEdge(c byte) bool { return strings.IndexByte(" \n.,:;!?()", c) >= 0 }

// turn ends the page. Slack refuses an empty one.
func (p *prose) turn() {
	if page := strings.TrimSpace(string(p.page)); page != "" {
		p.pages = append(p.pages, page)
	}
	p.page, p.closed = p.page[:0], false
}
