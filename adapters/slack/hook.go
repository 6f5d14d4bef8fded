package slack

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	slackgo "github.com/slack-go/slack"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/relay"
)

// A response URL takes five posts in 30 minutes.
const (
	hookLife   = 28 * time.Minute
	ticketUses = 4 // the fifth is for the reply itself
)

// hook is a response URL: the one way into a conversation that the bot is not in.
type hook struct {
	URL     string    `json:"url"`
	Expires time.Time `json:"expires"`
}

// response is the body of a post to a hook, or of a command's acknowledgement.
type response struct {
	content
	Type string `json:"response_type,omitempty"`
	// Replace is always sent, because a click's hook replaces unless told not to.
	Replace     bool `json:"replace_original"`
	UnfurlLinks bool `json:"unfurl_links"`
	UnfurlMedia bool `json:"unfurl_media"`
}

func ephemeral(c content) response { return response{content: c, Type: slackgo.ResponseTypeEphemeral} }
func inChannel(c content) response { return response{content: c, Type: slackgo.ResponseTypeInChannel} }
func replacing(c content) response { return response{content: c, Replace: true} }

// respond posts to a hook. The helpers of slack-go would hide why a post was refused.
func (a *Adapter) respond(ctx context.Context, address string, r response) error {
	body, err := json.Marshal(r)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return errForeignHost // the parser's error would quote the address
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := a.client.Do(req)
	if err != nil {
		return relay.Redact(err)
	}
	defer resp.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(resp.Body, 16<<10))
	if err != nil {
		return relay.Redact(err)
	}
	return hookVerdict(resp, strings.TrimSpace(string(answer)))
}

// hookVerdict reads an answer, which is a bare word or JSON, with any status.
func hookVerdict(resp *http.Response, answer string) error {
	if resp.StatusCode == http.StatusTooManyRequests {
		seconds, _ := strconv.Atoi(resp.Header.Get("Retry-After"))
		return chat.LimitError{Wait: time.Duration(max(seconds, 1)) * time.Second}
	}
	var verdict struct {
		OK    bool   `json:"ok"`
		Error string `json:"error"`
	}
	if json.Unmarshal([]byte(answer), &verdict) != nil {
		verdict.OK, verdict.Error = answer == "ok" || answer == "", answer
	}
	isCode := verdict.Error != "" && strings.Trim(verdict.Error, "abcdefghijklmnopqrstuvwxyz_") == ""
	switch {
	case verdict.OK && resp.StatusCode == http.StatusOK:
		return nil
	case !verdict.OK && isCode && resp.StatusCode < http.StatusInternalServerError:
		return slackgo.SlackErrorResponse{Err: verdict.Error}
	case resp.StatusCode == http.StatusOK:
		return errEmptyAnswer
	}
	return slackgo.StatusCodeError{Code: resp.StatusCode, Status: resp.Status}
}

// hookDead reports whether a hook will never work again.
func hookDead(err error) bool {
	status, _ := errors.AsType[slackgo.StatusCodeError](err)
	if status.Code == http.StatusNotFound || status.Code == http.StatusGone || errors.Is(err, errForeignHost) {
		return true
	}
	switch refusal(err) {
	case "used_url", "expired_url", "invalid_url", "invalid_token", "no_service":
		return true
	}
	_, blocked := obstacle(err)
	return blocked
}
