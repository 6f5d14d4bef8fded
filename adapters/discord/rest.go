package discord

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/hitormiss-bot/hitormiss/internal/relay"
)

const (
	maxAttempts = 3
	maxAnswer   = 4 << 20
)

// client makes REST calls. It stands in for discordgo's, which queues all
// interaction edits behind one lock, keeps a bucket for every token for ever,
// sleeps through deadlines and puts tokens in its errors.
type client struct {
	base    *url.URL
	token   string
	agent   string
	http    *http.Client
	timing  *timing
	shared  relay.Pacer // for the limits that replicas have in common
	local   relay.Pacer // for those of one interaction, which are not worth a database write
	refused atomic.Bool // Discord bans an address that keeps trying a bad token
}

func newClient(base *url.URL, token string, link relay.Link, t *timing) *client {
	return &client{
		base:  base,
		token: token,
		agent: "DiscordBot (https://github.com/hitormiss-bot/hitormiss, " + link.Version + ")",
		http: &http.Client{
			Transport:     link.Transport,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
		timing: t,
		shared: link.Pacer(),
		local:  relay.Pacer{Ledger: &relay.LocalLedger{}, Now: link.Now},
	}
}

// call is one request to the API.
type call struct {
	method   string
	route    route
	body     content
	patience time.Duration // how long rate limits may hold it back
	once     bool          // a repeat after an unclear failure could post twice
}

// content is an encoded request body.
type content struct {
	kind string
	data []byte
}

func encode[T any](payload T, files ...upload) (content, error) {
	if len(files) == 0 {
		data, err := json.Marshal(payload)
		return content{"application/json", data}, err
	}
	parts := make([]*discordgo.File, len(files))
	for i, f := range files {
		parts[i] = &discordgo.File{Name: f.name, ContentType: http.DetectContentType(f.data), Reader: bytes.NewReader(f.data)}
	}
	kind, data, err := discordgo.MultipartBodyWithJSON(payload, parts)
	return content{kind, data}, err
}

// fetch makes a call and decodes its answer.
func fetch[T any](ctx context.Context, c *client, req call) (T, error) {
	var answer T
	data, err := c.do(ctx, req)
	if err != nil {
		return answer, err
	}
	if err := json.Unmarshal(data, &answer); err != nil {
		return answer, fmt.Errorf("reading Discord's answer: %w", err)
	}
	return answer, nil
}

// get reads one of the bot's own resources.
func get[T any](ctx context.Context, c *client, path string) (T, error) {
	return fetch[T](ctx, c, call{method: http.MethodGet, route: botRoute(path), patience: longPatience})
}

// do makes a call within the rate limits, and repeats it where that is safe and may help.
func (c *client) do(ctx context.Context, req call) ([]byte, error) {
	giveUp := time.Now().Add(req.patience)
	for attempt := 1; ; attempt++ {
		if err := c.await(ctx, req.route, giveUp); err != nil {
			return nil, err
		}
		data, err := c.send(ctx, req)
		if err == nil || attempt == maxAttempts || !c.worthRepeating(req, err) {
			return data, err
		}
		if !isLimit(err) && relay.Sleep(ctx, time.Duration(attempt)*c.timing.retry) != nil {
			return nil, err
		}
	}
}

func (c *client) worthRepeating(req call, err error) bool {
	switch {
	case isLimit(err), req.route.isEarly(err, c.local.Now()):
		return true
	case errors.Is(err, context.DeadlineExceeded):
		// After a stalled upload the time that is left is better spent on the text alone.
		return !req.once && !strings.HasPrefix(req.body.kind, "multipart/")
	default:
		return !req.once && !isRefusal(err)
	}
}

// send makes one attempt at a call.
func (c *client) send(ctx context.Context, req call) ([]byte, error) {
	attempt, cancel := context.WithTimeout(ctx, c.timing.call)
	defer cancel()
	r, err := http.NewRequestWithContext(attempt, req.method, c.base.String()+req.route.path, bytes.NewReader(req.body.data))
	if err != nil {
		return nil, relay.Redact(err)
	}
	r.Header.Set("User-Agent", c.agent)
	if req.body.kind != "" {
		r.Header.Set("Content-Type", req.body.kind)
	}
	if req.route.isBot() {
		if c.refused.Load() {
			return nil, errToken
		}
		r.Header.Set("Authorization", "Bot "+c.token)
	}
	resp, err := c.http.Do(r)
	if err != nil {
		return nil, relay.Redact(err)
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(io.LimitReader(resp.Body, maxAnswer))
	switch {
	case err != nil:
		return nil, relay.Redact(err)
	case resp.StatusCode == http.StatusTooManyRequests:
		return nil, c.heedLimit(ctx, req.route, resp.Header, data)
	case resp.StatusCode >= http.StatusMultipleChoices:
		return nil, c.failure(req.route, resp.StatusCode, data)
	}
	c.heedHeaders(ctx, req.route, resp.Header)
	return data, nil
}

func (c *client) failure(to route, status int, data []byte) error {
	var body struct {
		Code    int             `json:"code"`
		Message string          `json:"message"`
		Errors  json.RawMessage `json:"errors"`
	}
	if json.Unmarshal(data, &body) != nil || body.Message == "" {
		return &apiError{status: status}
	}
	if status == http.StatusUnauthorized && to.isBot() {
		c.refused.Store(true)
		return errToken
	}
	// A proxy may quote the request.
	message := strings.ReplaceAll(body.Message+" "+string(body.Errors), c.token, "…")
	if !to.isBot() {
		message = strings.ReplaceAll(message, to.token, "…")
	}
	return &apiError{status: status, code: body.Code, message: relay.Clip(strings.TrimSpace(message), 500)}
}
