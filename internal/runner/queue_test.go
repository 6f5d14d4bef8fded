package runner

import (
	"context"
	"errors"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"
)

func TestQueueOutlivesAQueryThatHangs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithTimeout(t.Context(), time.Hour)
		defer stop()
		hung := false
		queue[int]{
			log: slog.New(slog.DiscardHandler), poll: time.Second, workers: 1,
			due: func(ctx context.Context, _ int) ([]int, error) {
				if hung {
					return []int{1}, nil
				}
				hung = true
				<-ctx.Done()
				return nil, ctx.Err()
			},
			do: func(context.Context, int) error { stop(); return nil },
		}.run(ctx)
		if !errors.Is(ctx.Err(), context.Canceled) {
			t.Error("no job was done in the hour after the query hung")
		}
	})
}
