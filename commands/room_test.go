package commands_test

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/hitormiss-bot/hitormiss/commands"
	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/runner"
	"github.com/hitormiss-bot/hitormiss/internal/store"
	"github.com/hitormiss-bot/hitormiss/internal/words"
)

// room is a channel on no platform in particular, with a bot, a runner and a clock that moves only when told to.
type room struct {
	t      testing.TB
	bot    *commands.Bot
	runner *runner.Runner
	store  *store.Store
	luck   *rand.PCG
	now    time.Time
	locale string
	place  chat.Place

	posts    []*post
	forms    map[string]*chat.Form // by person
	requests int
	obstacle chat.Obstacle
	shown    []chat.Reply // everything that anyone was shown, in order
}

type post struct {
	chat.Message
	to      string // empty if public
	changed bool
	edited  bool
}

// failOnError fails the test at anything that the bot logs, since players would have seen an apology.
type failOnError struct{ testing.TB }

func (f failOnError) Write(line []byte) (int, error) {
	f.Errorf("the bot logged: %s", line)
	return len(line), nil
}

func catalog(t testing.TB) *words.Catalog {
	c, err := words.Load()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func newRoom(t testing.TB, language string) *room { return newLoggingRoom(t, language, failOnError{t}) }

func newLoggingRoom(t testing.TB, language string, logTo io.Writer) *room {
	db, err := store.Open(t.Context(), store.Memory)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	r := &room{
		t: t, store: db, luck: rand.NewPCG(1, 1), now: time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC), locale: language,
		place: chat.Place{Community: chat.Community{Platform: "test", ID: "club"}, Channel: "100"}, forms: map[string]*chat.Form{},
	}
	log, now := slog.New(slog.NewTextHandler(logTo, nil)), func() time.Time { return r.now }
	r.bot = commands.New(commands.Config{
		Words: catalog(t), Now: now, Random: r.luck, Log: log, Store: db, OddsGames: 2000,
		Outlet: func(string) chat.Outlet { return r },
	})
	r.runner = &runner.Runner{Platform: "test", Outlet: r, Store: db, Author: r.bot, Now: now, Draw: r.bot.NewSeed, Log: log}
	err = db.Update(t.Context(), func(tx *store.Tx) error {
		if err := tx.Touch(t.Context(), r.place.Community, false, r.now); err != nil {
			return err
		}
		return tx.SaveCommunity(t.Context(), store.Community{Community: r.place.Community, Zone: "UTC", Language: language, Post: store.Post{Hour: 9}})
	})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *room) handle(i int) chat.Handle {
	return chat.Handle{Place: r.place, Message: strconv.Itoa(i), Lasting: true}
}

func (r *room) add(msg chat.Message, to string) chat.Handle {
	r.posts = append(r.posts, &post{Message: msg, to: to, changed: true})
	r.shown = append(r.shown, chat.Reply{Message: msg})
	return r.handle(len(r.posts) - 1)
}

func (r *room) Post(_ context.Context, _ chat.Place, msg chat.Message, _ string) (chat.Handle, error) {
	if r.obstacle != "" {
		return chat.Handle{}, r.obstacle
	}
	return r.add(msg, ""), nil
}

func (r *room) Edit(_ context.Context, h chat.Handle, msg chat.Message) (chat.Handle, error) {
	i, err := strconv.Atoi(h.Message)
	if err != nil {
		return h, chat.ErrNoRoute
	}
	p := r.posts[i]
	p.Message, p.edited, p.changed = msg, p.edited || !p.changed, true
	r.shown = append(r.shown, chat.Reply{Message: msg})
	return h, nil
}

// send delivers a request from a person, and its reply. Only Mod is a moderator.
func (r *room) send(name string, req chat.Request) chat.Reply {
	r.requests++
	req.ID, req.Place, req.From, req.Locale = fmt.Sprint(r.requests), r.place, chat.Person{ID: "id-" + name, Name: name}, r.locale
	req.Moderator = func(context.Context) (bool, error) { return name == "Mod", nil }
	ctx := r.t.Context()
	reply := r.bot.Handle(ctx, req)
	var posted chat.Handle
	switch reply.Mode {
	case chat.Public:
		posted = r.add(reply.Message, "")
	case chat.Private, chat.Confirm:
		r.add(reply.Message, name)
	case chat.Replace:
		_, _ = r.Edit(ctx, req.Clicked, reply.Message) // only a made-up click has no message
	case chat.OpenForm:
		r.forms[name] = reply.Form
		r.shown = append(r.shown, chat.Reply{Mode: chat.OpenForm, Form: reply.Form}, chat.Reply{Message: reply.Message})
	}
	if reply.Aside != nil {
		r.add(*reply.Aside, name)
	}
	if reply.Sent != nil {
		reply.Sent(ctx, posted, nil)
	}
	return reply
}

func (r *room) typed(name, line string) chat.Reply {
	return r.send(name, chat.Request{Kind: chat.Typed, Line: line})
}

// spot is where a button is.
type spot struct{ post, row, column int }

// find returns the lowest button with a label that the person can see.
func (r *room) find(name, label string) spot {
	r.t.Helper()
	for i, p := range slices.Backward(r.posts) {
		for row, buttons := range p.Buttons {
			column := slices.IndexFunc(buttons, func(b chat.Button) bool { return b.Label == label })
			if column >= 0 && (p.to == "" || p.to == name) {
				return spot{i, row, column}
			}
		}
	}
	r.t.Fatalf("%s sees no button %q", name, label)
	return spot{}
}

func (r *room) press(name string, at spot) chat.Reply {
	return r.send(name, chat.Request{Kind: chat.Click, Action: r.posts[at.post].Buttons[at.row][at.column].Action, Clicked: r.handle(at.post)})
}

// wait lets time pass with the runner at work, in half seconds towards the end.
func (r *room) wait(d time.Duration) {
	const tick, closely = 500 * time.Millisecond, 20 * time.Second
	end := r.now.Add(d)
	if d > time.Hour {
		r.now = end.Add(-closely)
	}
	for r.now.Before(end) {
		r.now = r.now.Add(tick)
		if err := r.runner.Step(r.t.Context()); err != nil {
			r.t.Fatal(err)
		}
	}
}
