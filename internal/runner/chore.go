package runner

import (
	"context"
	"time"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
)

// chore is work that one runner of all does each so often.
type chore string

const (
	sweepRequests chore = "chore:requests"
	sweepRecords  chore = "chore:records"
	checkRoster   chore = "chore:roster"
)

// choreRetry is how soon a chore that failed, or whose runner died, is tried again.
const choreRetry = time.Minute

func (r *Runner) chores() queue[chore] {
	return queue[chore]{
		log: r.Log, what: "cleaning up", poll: chorePoll, workers: 3, do: r.doChore,
		due: func(context.Context, int) ([]chore, error) {
			return []chore{sweepRequests, sweepRecords, checkRoster}, nil
		},
	}
}

func (r *Runner) doChore(ctx context.Context, c chore) error {
	key, every, do := string(c), 24*time.Hour, r.Store.SweepRecords
	switch c {
	case sweepRequests:
		every, do = time.Minute, r.Store.SweepRequests
	case checkRoster:
		key, do = key+":"+r.Platform, r.dropRemoved
	}
	now := r.Now()
	if _, mine, err := r.Store.Book(ctx, key, now, now, choreRetry); !mine {
		return err
	}
	if err := do(ctx, now); err != nil {
		return err
	}
	return r.Store.Defer(ctx, key, now.Add(every))
}

// dropRemoved deletes the communities that removed the bot while no event could say so.
func (r *Runner) dropRemoved(ctx context.Context, now time.Time) error {
	roster, ok := r.Outlet.(chat.Roster)
	if !ok {
		return nil
	}
	known, err := r.Store.Listed(ctx, r.Platform, now)
	if err != nil || len(known) == 0 {
		return err
	}
	current, err := roster.Communities(ctx)
	if err != nil {
		return err
	}
	member := make(map[chat.Community]bool, len(current))
	for _, c := range current {
		member[c] = true
	}
	var gone []chat.Community
	for _, c := range known {
		if !member[c] {
			gone = append(gone, c)
		}
	}
	// A token of another app, put in by mistake, would make it look as if everyone had left.
	const suspicious = 5
	if len(gone) == len(known) && len(gone) >= suspicious {
		r.Log.Warn("the bot is in none of the communities that it knows; keeping their data", "platform", r.Platform)
		return nil
	}
	for _, c := range gone {
		if err := r.Store.RemoveCommunity(ctx, c); err != nil {
			return err
		}
	}
	return nil
}
