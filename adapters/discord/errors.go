package discord

import (
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
)

// The error codes that discordgo does not name.
const (
	codeNoSharedServer = 50278
	codeAutoMod        = 200000
)

// apiError is an answer other than success. It never holds the call's address, which may be a secret.
type apiError struct {
	status  int
	code    int
	message string // empty when the answer was not Discord's own, such as a proxy's page
}

func (e *apiError) Error() string {
	if e.message == "" {
		return fmt.Sprintf("HTTP %d, and not in Discord's words", e.status)
	}
	return fmt.Sprintf("HTTP %d, code %d: %s", e.status, e.code, e.message)
}

func hasCode(err error, codes ...int) bool {
	answer, ok := errors.AsType[*apiError](err)
	return ok && slices.Contains(codes, answer.code)
}

// isRefusal reports whether the call was turned down for good: it had no effect, and a repeat would have none.
func isRefusal(err error) bool {
	answer, ok := errors.AsType[*apiError](err)
	if !ok {
		return errors.Is(err, errToken)
	}
	return answer.status == http.StatusRequestEntityTooLarge ||
		answer.message != "" && answer.status < http.StatusInternalServerError
}

func isOutage(err error) bool {
	answer, ok := errors.AsType[*apiError](err)
	return ok && answer.status >= http.StatusInternalServerError
}

func isLimit(err error) bool { return errors.As(err, new(chat.LimitError)) }

func isGone(err error) bool {
	return hasCode(err, discordgo.ErrCodeUnknownMessage, discordgo.ErrCodeUnknownChannel)
}

// isShutOut reports whether the credentials of a call, a ticket or the bot's own, do not reach its message.
func isShutOut(err error) bool {
	return hasCode(err,
		discordgo.ErrCodeUnknownWebhook, discordgo.ErrCodeInvalidWebhookTokenProvided,
		discordgo.ErrCodeUnknownGuild, discordgo.ErrCodeMissingAccess,
		discordgo.ErrCodePerformedOperationOnArchivedThread, discordgo.ErrCodeThreadIsLocked)
}

// blamesFiles reports whether a call that carried files might succeed without them.
func blamesFiles(err error) bool { return !isLimit(err) && !isGone(err) && !isShutOut(err) }
