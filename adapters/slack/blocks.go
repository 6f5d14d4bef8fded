package slack

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	slackgo "github.com/slack-go/slack"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/relay"
)

// Block Kit's limits. Breaking one loses the whole message.
const (
	maxBlocks  = 50
	maxHeader  = 150
	maxLabel   = 75
	maxAlt     = 2000
	maxSummary = 4000
	maxRows    = 5
	maxInRow   = 25
	maxFooters = 2
)

// content is a message as Slack takes it.
type content struct {
	Text   string          `json:"text"`
	Blocks []slackgo.Block `json:"blocks"`
}

// option turns parsing off each time, because chat.update forgets that it was.
func (c content) option() slackgo.MsgOption {
	return slackgo.MsgOptionCompose(slackgo.MsgOptionText(c.Text, false),
		slackgo.MsgOptionBlocks(c.Blocks...), slackgo.MsgOptionParse(false))
}

// render lays out a message for a workspace. Picture is the id of its uploaded picture, or empty.
func render(msg chat.Message, w workspace, picture string) content {
	var head, tail []slackgo.Block
	if strings.TrimSpace(msg.Title) != "" {
		head = append(head, slackgo.NewHeaderBlock(plainText(msg.Title, maxHeader)))
	}
	if picture != "" {
		alt := relay.Clip(cmp.Or(msg.Picture.Alt, msg.Picture.Name), maxAlt)
		tail = append(tail, slackgo.NewImageBlockSlackFile(&slackgo.SlackFileObject{ID: picture}, alt, "", nil))
	}
	footers := clipPages(paginate([]chat.Part{{Text: msg.Footer}}), maxFooters)
	for _, page := range footers {
		tail = append(tail, slackgo.NewContextBlock("", mrkdwn(page)))
	}
	tail = append(tail, buttonRows(msg.Buttons, w)...)

	pages := clipPages(paginate(msg.Parts), maxBlocks-len(head)-len(tail))
	blocks := slices.Grow(head, len(pages)+len(tail))
	for _, page := range pages {
		// Without Expand, Slack folds all but the first few lines behind a link.
		blocks = append(blocks, &slackgo.SectionBlock{Type: slackgo.MBTSection, Text: mrkdwn(page), Expand: true})
	}
	blocks = append(blocks, tail...)
	if blocks == nil {
		blocks = []slackgo.Block{}
	}
	return content{Text: summary(msg.Title, append(pages, footers...)), Blocks: blocks}
}

func paginate(parts []chat.Part) []string {
	var p prose
	for _, part := range parts {
		p.marked("*", part.Heading, forProse)
		if len(part.Text) > 0 {
			p.newline()
			p.text(part.Text)
		}
		p.block(part.Block)
		p.turn()
	}
	return p.pages
}

func clipPages(pages []string, limit int) []string {
	if len(pages) > limit {
		return append(pages[:limit-1], "…")
	}
	return pages
}

// summary is the top-level text. Screen readers read it instead of the blocks, so it holds all that fits.
func summary(title string, pages []string) string {
	lines := make([]string, 0, 1+len(pages))
	if title != "" {
		lines = append(lines, clipEscaped(escape(title, forProse), maxHeader))
	}
	size := 3 * maxHeader // the title's bytes, at most
	for _, page := range pages {
		if size += len(page) + 1; size > maxSummary {
			break
		}
		lines = append(lines, page)
	}
	return cmp.Or(strings.TrimSpace(strings.Join(lines, "\n")), "…")
}

// buttonRows puts each button's action in its value. Inside an organisation a
// click may not say which workspace it belongs to, so there the ids do.
func buttonRows(rows [][]chat.Button, w workspace) []slackgo.Block {
	prefix := ""
	if enterprise, _ := w.split(); enterprise != "" {
		prefix = string(w) + ":"
	}
	var blocks []slackgo.Block
	for r, row := range rows[:min(len(rows), maxRows)] {
		var elements []slackgo.BlockElement
		for c, button := range row[:min(len(row), maxInRow)] {
			id := prefix + strconv.Itoa(r) + "." + strconv.Itoa(c)
			element := slackgo.NewButtonBlockElement(id, button.Action, plainText(button.Label, maxLabel))
			elements = append(elements, element.WithStyle(buttonStyle(button.Accent)))
		}
		if len(elements) > 0 {
			blocks = append(blocks, slackgo.NewActionBlock("", elements...))
		}
	}
	return blocks
}

func buttonStyle(accent chat.Accent) slackgo.Style {
	switch accent {
	case chat.Primary:
		return slackgo.StylePrimary
	case chat.Danger:
		return slackgo.StyleDanger
	default:
		return slackgo.StyleDefault
	}
}

// mrkdwn is always verbatim: otherwise a bare @here would ping.
func mrkdwn(escaped string) *slackgo.TextBlockObject {
	return &slackgo.TextBlockObject{Type: slackgo.MarkdownType, Text: escaped, Verbatim: true}
}

func plainText(s string, limit int) *slackgo.TextBlockObject {
	return &slackgo.TextBlockObject{Type: slackgo.PlainTextType, Text: clipEscaped(escape(cmp.Or(s, "…"), forPlainText), limit)}
}

// withNote returns msg with one more paragraph.
func withNote(msg chat.Message, note chat.Text) chat.Message {
	msg.Parts = append(slices.Clip(msg.Parts), chat.Part{Text: note})
	return msg
}
