package e2e

import (
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"
)

// clock is real time plus an offset, which a file shares with the bot's processes.
// It keeps running, so that pacing works as it does in life.
type clock struct {
	t      *testing.T
	path   string
	mu     sync.Mutex
	offset time.Duration
}

func newClock(t *testing.T, start time.Time) *clock {
	c := &clock{t: t, path: filepath.Join(t.TempDir(), "clock")}
	c.advance(time.Until(start))
	return c
}

func (c *clock) now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Now().Add(c.offset)
}

func (c *clock) advanceTo(t time.Time) { c.advance(max(t.Sub(c.now()), 0)) }

func (c *clock) advance(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.offset += d
	// Renaming keeps a reader from seeing half a number.
	err := os.WriteFile(c.path+".new", []byte(strconv.FormatInt(int64(c.offset), 10)), 0o600)
	if err == nil {
		err = os.Rename(c.path+".new", c.path)
	}
	if err != nil {
		c.t.Error(err)
	}
}
