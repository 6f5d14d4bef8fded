package relay

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"time"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
)

// Link is what every chat adapter is wired with.
type Link struct {
	Desk      *Desk
	Commands  []chat.Command
	Ledger    Ledger
	Transport http.RoundTripper // for every HTTP call to the platform
	Now       func() time.Time  // for expiry, pacing and signatures; timeouts run on real time
	Log       *slog.Logger
	Version   string
}

// Pacer returns a pacer on the link's ledger and clock.
func (l Link) Pacer() Pacer { return Pacer{Ledger: l.Ledger, Now: l.Now} }

// SignatureWindow is how far the time on a signed request may be from ours.
const SignatureWindow = 5 * time.Minute

// MaxBody is the size of the largest signed request that is read.
const MaxBody = 256 << 10

// Redact returns err without the address that net/http puts in its errors,
// because interaction tokens and response URLs are secrets.
func Redact(err error) error {
	if call, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("%s: %w", call.Op, call.Err)
	}
	return err
}

// ReadUpload reads a person's file, and stops at chat.MaxUpload.
func ReadUpload(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, chat.MaxUpload+1))
	if len(data) > chat.MaxUpload {
		return nil, chat.ErrTooLarge
	}
	return data, Redact(err)
}
