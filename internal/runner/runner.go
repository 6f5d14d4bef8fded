// Package runner does what happens with no request: match deadlines and edits,
// daily posts and clean-up. All that it knows is in the database, so any number
// of runners can share the work, and a new one carries on where a dead one stopped.
package runner

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/daily"
	"github.com/hitormiss-bot/hitormiss/internal/live"
	"github.com/hitormiss-bot/hitormiss/internal/match"
	"github.com/hitormiss-bot/hitormiss/internal/relay"
	"github.com/hitormiss-bot/hitormiss/internal/store"
)

// Author writes the messages that the runner sends.
type Author interface {
	MatchMessage(m *live.Match, edit live.Edit, now time.Time) chat.Message
	DailyPost(ctx context.Context, community store.Community, day daily.Day) (chat.Message, error)
}

// Runner serves one platform, so that an outage there holds up no other.
type Runner struct {
	Platform string
	Outlet   chat.Outlet
	Store    *store.Store
	Author   Author
	Now      func() time.Time
	Draw     match.Draw
	Log      *slog.Logger
}

const (
	matchPoll    = 100 * time.Millisecond
	postPoll     = time.Second
	chorePoll    = 5 * time.Second
	matchWorkers = 64
	postWorkers  = 8
	jobTimeout   = 30 * time.Second
	restAfter    = 2 * time.Second // a failure, so that an outage does not flood the log
)

// Run works until ctx ends, and then finishes what it has begun.
func (r *Runner) Run(ctx context.Context) {
	var loops sync.WaitGroup
	loops.Go(func() { r.matches().run(ctx) })
	loops.Go(func() { r.posts().run(ctx) })
	loops.Go(func() { r.chores().run(ctx) })
	loops.Wait()
}

// Step does, one after another, what is due now. It is Run without the waiting.
func (r *Runner) Step(ctx context.Context) error {
	for _, step := range []func(context.Context) error{r.matches().step, r.posts().step, r.chores().step} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// queue polls for one kind of job and runs a bounded number of them at once.
type queue[Job comparable] struct {
	log     *slog.Logger
	what    string
	poll    time.Duration
	workers int
	due     func(ctx context.Context, limit int) ([]Job, error)
	do      func(context.Context, Job) error
}

func (q queue[Job]) run(ctx context.Context) {
	var (
		working sync.WaitGroup
		active  sync.Map
		slots   = make(chan struct{}, q.workers)
	)
	defer working.Wait()
	for ctx.Err() == nil {
		// Those still under way may be among the due.
		limit := 2 * q.workers
		// A database that vanishes without closing its connections must not stall the queue for good.
		asking, cancel := context.WithTimeout(ctx, jobTimeout)
		jobs, err := q.due(asking, limit)
		cancel()
		q.complain(ctx, err)
		for _, job := range jobs {
			if _, taken := active.LoadOrStore(job, true); taken {
				continue
			}
			select {
			case slots <- struct{}{}:
			case <-ctx.Done():
				return
			}
			working.Go(func() {
				defer func() { active.Delete(job); <-slots }()
				q.complain(ctx, q.attempt(job))
			})
		}
		if len(jobs) < limit {
			_ = relay.Sleep(ctx, q.poll) // the loop sees that ctx has ended
		}
	}
}

func (q queue[Job]) step(ctx context.Context) error {
	jobs, err := q.due(ctx, q.workers)
	for i := 0; i < len(jobs) && err == nil; i++ {
		err = q.attempt(jobs[i])
	}
	return err
}

func (q queue[Job]) attempt(job Job) error {
	return relay.Guarded(jobTimeout, func(ctx context.Context) error { return q.do(ctx, job) })
}

func (q queue[Job]) complain(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		q.log.Error(q.what, "error", err)
		_ = relay.Sleep(ctx, restAfter) // stopping only cuts the rest short
	}
}
