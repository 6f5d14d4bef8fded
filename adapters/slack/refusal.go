package slack

import (
	"errors"
	"net/http"
	"time"

	slackgo "github.com/slack-go/slack"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
)

// errEmptyAnswer stands for ok:false with no error code, which slack-go takes for success.
var errEmptyAnswer = errors.New("the answer from Slack was empty")

// refusal returns the code with which Slack turned a call down, if it did.
func refusal(err error) string {
	refused, _ := errors.AsType[slackgo.SlackErrorResponse](err)
	return refused.Err
}

// tokenRefused reports whether only another token can mend err.
func tokenRefused(err error) bool {
	code := refusal(err)
	return tokenDead(err) || code == "not_allowed_token_type" || code == "missing_scope"
}

func tokenDead(err error) bool {
	switch refusal(err) {
	case "invalid_auth", "not_authed", "account_inactive", "token_revoked", "token_expired":
		return true
	}
	return false
}

// blocksRefused is how a picture that Slack will not show comes to light.
func blocksRefused(err error) bool { return refusal(err) == "invalid_blocks" }

// obstacle returns what keeps the bot out of a channel, if that is what err says.
func obstacle(err error) (chat.Obstacle, bool) {
	if tokenDead(err) {
		return chat.NotInstalled, true
	}
	switch refusal(err) {
	case "not_in_channel", "channel_not_found": // a private channel is not found until the bot is in it
		return chat.NotInvited, true
	case "is_archived", "restricted_action_read_only_channel", "restricted_action_thread_only_channel":
		return chat.Closed, true
	case "restricted_action", "missing_scope", "no_permission", "access_denied", "ekm_access_denied":
		return chat.NotPermitted, true
	case "team_access_not_granted":
		return chat.NotInstalled, true
	}
	return errors.AsType[chat.Obstacle](err)
}

// unstatedWait is the pause after a rate limit that names none.
const unstatedWait = 10 * time.Second

// retryAfter returns the wait that a rate limit demands, or 0 for any other error.
func retryAfter(err error) time.Duration {
	if limit, ok := errors.AsType[chat.LimitError](err); ok {
		return max(limit.Wait, time.Millisecond)
	}
	if limit, ok := errors.AsType[*slackgo.RateLimitedError](err); ok {
		return max(limit.RetryAfter, time.Second)
	}
	status, _ := errors.AsType[slackgo.StatusCodeError](err)
	if code := refusal(err); status.Code == http.StatusTooManyRequests || code == "ratelimited" || code == "rate_limited" {
		return unstatedWait
	}
	return 0
}
