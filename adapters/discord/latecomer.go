package discord

import (
	"context"
	"sync"
)

// latecomers are the pictures still on their way to messages that a click can
// replace. The edit that adds a picture repeats its message's text, so if it
// came after the click's answer it would bring the old screen back.
type latecomers struct {
	mu      sync.Mutex
	pending map[*latecomer]bool // no more than the desk has work in flight
}

type latecomer struct {
	person  string
	message string // empty if Discord has not told
	cancel  context.CancelFunc
}

// track returns a context that ends when the message is replaced, and the function that releases it.
func (l *latecomers) track(ctx context.Context, person, message string) (context.Context, func()) {
	ctx, cancel := context.WithCancel(ctx)
	late := &latecomer{person: person, message: message, cancel: cancel}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.pending == nil {
		l.pending = map[*latecomer]bool{}
	}
	l.pending[late] = true
	return ctx, func() {
		cancel()
		l.mu.Lock()
		defer l.mu.Unlock()
		delete(l.pending, late)
	}
}

// callOff drops the pictures that may be meant for a message which the person is replacing.
func (l *latecomers) callOff(person, message string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for late := range l.pending {
		if late.message == message || late.message == "" && late.person == person {
			late.cancel()
		}
	}
}
