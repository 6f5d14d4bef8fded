package discord

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/relay"
)

const (
	// shortPatience is for callers that can try again later, with newer content.
	shortPatience = 2 * time.Second
	// longPatience is for those that have this one chance.
	longPatience = 15 * time.Second

	globalBucket = "discord:global"
)

// globalRate stays under 50 calls in any second, with room for uneven travel times.
func globalRate() relay.Rate { return relay.Rate{Every: 27 * time.Millisecond, Burst: 8} }

func fingerprint(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:8])
}

// await blocks until a call may go, or returns a chat.LimitError if that is later than giveUp.
func (c *client) await(ctx context.Context, to route, giveUp time.Time) error {
	wait := func(pacer relay.Pacer, bucket string, rate relay.Rate) error {
		return pacer.Wait(ctx, bucket, rate, max(time.Until(giveUp), 0))
	}
	if !to.isBot() {
		return wait(c.local, to.bucket, to.rate)
	}
	if err := wait(c.shared, to.bucket, to.rate); err != nil {
		return err
	}
	return wait(c.shared, globalBucket, globalRate())
}

func (c *client) pause(ctx context.Context, to route, wait time.Duration) {
	switch {
	case to.isBot():
		c.shared.Pause(ctx, to.bucket, to.rate, wait)
	case to.bucket != "":
		c.local.Pause(ctx, to.bucket, to.rate, wait)
	}
}

// heedHeaders pauses a route that Discord says is used up, since its true limits are not published.
func (c *client) heedHeaders(ctx context.Context, to route, header http.Header) {
	if header.Get("X-RateLimit-Remaining") == "0" {
		c.pause(ctx, to, seconds(header.Get("X-RateLimit-Reset-After")))
	}
}

// heedLimit records the pause that a 429 demands, and returns it as an error.
func (c *client) heedLimit(ctx context.Context, to route, header http.Header, data []byte) error {
	var body struct {
		RetryAfter json.Number `json:"retry_after"`
		Global     bool        `json:"global"`
	}
	// A page in place of JSON is from Cloudflare, whose limit is on all that we send.
	global := json.Unmarshal(data, &body) != nil || body.Global
	wait := seconds(body.RetryAfter.String())
	if wait == 0 {
		wait = seconds(header.Get("Retry-After"))
	}
	if wait == 0 {
		wait = time.Second
	}
	if global && to.isBot() {
		c.shared.Pause(ctx, globalBucket, globalRate(), wait)
	} else {
		c.pause(ctx, to, wait)
	}
	return chat.LimitError{Wait: wait}
}

// seconds reads a wait. Nonsense is no wait, and none is believed beyond an hour.
func seconds(text string) time.Duration {
	if s, err := strconv.ParseFloat(text, 64); err == nil && s > 0 {
		return time.Duration(min(s, time.Hour.Seconds()) * float64(time.Second))
	}
	return 0
}
