package commands

import (
	"slices"
	"strings"

	"github.com/hitormiss-bot/hitormiss/engine"
	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/notation"
	"github.com/hitormiss-bot/hitormiss/internal/rescue"
	"github.com/hitormiss-bot/hitormiss/internal/words"
)

// askRescue adds a stuck pile to a message: its lesson, its rows, its picture
// and a button for each pick, which carries that pick as its last field.
func (b *Bot) askRescue(msg *chat.Message, v *words.Voice, pile engine.Pile, lead chat.Text, pick carry) {
	count := words.S("count", pile.Count.String())
	msg.Parts = append(msg.Parts, chat.Part{
		Text:  chat.Lines(lead, v.Text("rescue.lesson")),
		Block: "▼ " + v.String("rescue.first") + "\n" + cardRows(pile.Cards()) + "\n" + ruler() + "\n" + countRow(pile.Count),
	}, chat.Part{Text: v.Text("rescue.example", count)})
	msg.Picture = b.studio.pile(v.String("rescue.alt", words.N("cards", pile.Len()), words.S("pile", spokenCards(pile)), count), pile, pile.Count)
	for row := range slices.Chunk(rescue.Choices(pile), 4) {
		msg.Buttons = append(msg.Buttons, each(row, func(start engine.Rank) chat.Button {
			return pick.number(int(start)).button(start.String())
		}))
	}
}

// revealRescue shows one person's pick for a pile, and the best one.
func (b *Bot) revealRescue(v *words.Voice, title string, pile engine.Pile, pick engine.Rank) chat.Message {
	best, possible := rescue.Best(pile)
	hits := pile.Hits(pick)
	msg := chat.Message{Title: title, Tone: chat.Good, Parts: []chat.Part{{
		Text:  v.Text("rescue.picked_best", words.N("hits", hits), words.S("pick", pick.String())),
		Block: markedRows(pile, pick),
	}}}
	if hits < possible {
		msg.Tone = chat.Neutral
		msg.Parts[0].Text = v.Text("rescue.picked", words.N("hits", hits), words.S("pick", pick.String()))
		msg.Parts = append(msg.Parts, chat.Part{Text: bestLine(v, pile), Block: markedRows(pile, best[0])})
	}
	alt := v.String("rescue.alt_best", words.N("hits", possible), words.S("pick", best[0].String()))
	msg.Picture = b.studio.pile(alt, pile, best[0])
	return msg
}

func bestLine(v *words.Voice, pile engine.Pile) chat.Text {
	best, hits := rescue.Best(pile)
	return v.Text("rescue.best", words.N("hits", hits), words.T("picks", rankList(v, best)))
}

// markedRows writes a pile above its counts from start, with the hits in
// brackets. These take the place of spaces, so the columns stay aligned.
func markedRows(pile engine.Pile, start engine.Rank) string {
	var b strings.Builder
	for row := range slices.Chunk(pile.Cards(), engine.Ranks) {
		inside := false
		for i, card := range row {
			hit := card == start.Plus(i)
			switch {
			case hit && !inside:
				b.WriteByte('[')
			case inside && !hit:
				b.WriteByte(']')
			default:
				b.WriteByte(' ')
			}
			b.WriteString(notation.Letter(card))
			inside = hit
		}
		if inside {
			b.WriteByte(']')
		}
		b.WriteByte('\n')
	}
	return b.String() + " " + ruler() + "\n " + countRow(start)
}

func spokenCards(pile engine.Pile) string {
	return strings.Join(each(pile.Cards(), engine.Rank.String), " ")
}
