package web

import (
	"crypto/rand"
	"encoding/json"
	"slices"
	"time"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
)

const (
	maxMessages     = 200
	maxHistoryBytes = 32 << 20
	// reprieve is how much newer a message counts for having been edited by the
	// bot. It outlasts the longest wait between two edits of a live message.
	reprieve = 2 * time.Hour
)

// envelope says where a new message goes, and why.
type envelope struct {
	owner string // the only player who sees it; empty if it is public
	under string // the message that it is a note on, in place of a turn of its own
	first bool   // it goes above all others
	cause causeView
	nonce string
}

// entry is a message in the history.
type entry struct {
	envelope
	id        string
	posted    time.Time
	fresh     time.Time // the least fresh entry is the first to go
	body      bodyView
	bodyBytes int
	picture   *picture
	file      *media
}

// fill gives the entry its content. It returns the picture that has yet to be drawn, if any.
func (e *entry) fill(msg chat.Message) (blank *picture) {
	e.body = viewBody(msg)
	encoded, _ := json.Marshal(e.body) // strings and numbers cannot fail
	e.bodyBytes = len(encoded)

	e.file = nil
	if msg.File != nil {
		e.file = &media{id: rand.Text(), name: msg.File.Name, data: msg.File.Data}
	}
	switch {
	case msg.Picture == nil:
		e.picture = nil
	case e.picture != nil && e.picture.key != "" && e.picture.key == msg.Picture.Key:
		e.picture.alt = msg.Picture.Alt
	default:
		e.picture = &picture{key: msg.Picture.Key, alt: msg.Picture.Alt}
		return e.picture
	}
	return nil
}

func (e *entry) visibleTo(player string) bool { return e.owner == "" || e.owner == player }

// attachments returns what can be fetched from the entry.
func (e *entry) attachments() []*media {
	var all []*media
	if e.file != nil {
		all = append(all, e.file)
	}
	if e.picture != nil && e.picture.drawn != nil {
		all = append(all, e.picture.drawn)
	}
	return all
}

func (e *entry) view() messageView {
	view := messageView{
		ID: e.id, At: e.posted.UnixMilli(), Private: e.owner != "",
		Under: e.under, First: e.first, Cause: e.cause, Body: e.body,
	}
	if e.picture != nil {
		view.Picture = &pictureView{Alt: e.picture.alt}
		if m := e.picture.drawn; m != nil {
			view.Picture.URL, view.Picture.Width, view.Picture.Height = m.url(), m.width, m.height
		}
	}
	if e.file != nil {
		view.File = &fileView{Name: e.file.name, URL: e.file.url(), Size: len(e.file.data)}
	}
	return view
}

// history is the channel's messages, oldest first.
type history []*entry

// find returns the first entry that matches, or nil.
func (h history) find(match func(*entry) bool) *entry {
	if i := slices.IndexFunc(h, match); i >= 0 {
		return h[i]
	}
	return nil
}

func (h history) byID(id string) *entry {
	return h.find(func(e *entry) bool { return e.id == id })
}

func (h history) overfull() bool {
	total := 0
	for _, e := range h {
		total += e.bodyBytes
		for _, m := range e.attachments() {
			total += len(m.data)
		}
	}
	return len(h) > maxMessages || total > maxHistoryBytes
}

// stalest returns the entry to drop so that another may stay, or nil if there is none.
func (h history) stalest(spared *entry) *entry {
	var stalest *entry
	for _, e := range h {
		if e != spared && e.id != spared.under && (stalest == nil || e.fresh.Before(stalest.fresh)) {
			stalest = e
		}
	}
	return stalest
}
