package store

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"time"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
)

// ErrRepeated is returned for a request that has had its effect already.
var ErrRepeated = errors.New("the request has been delivered before")

// Once fails with ErrRepeated if a transaction has been committed for the request before.
func (tx *Tx) Once(ctx context.Context, req *chat.Request, now time.Time) error {
	fresh, err := tx.changed(ctx, `INSERT INTO requests (id, taken_at) VALUES ($1, $2) ON CONFLICT DO NOTHING`,
		requestKey(req), millis(now))
	if err == nil && !fresh {
		return ErrRepeated
	}
	return err
}

// Repeated reports whether Once would fail, for work that has to come before the transaction.
func (r Reader) Repeated(ctx context.Context, req *chat.Request) (bool, error) {
	var one int
	return found(r.db.QueryRowContext(ctx, `SELECT 1 FROM requests WHERE id = $1`, requestKey(req)).Scan(&one))
}

// requestKey is a digest, because a platform's id for a request may be a secret or name a person.
func requestKey(req *chat.Request) string {
	sum := sha256.Sum256([]byte(key(req.Place.Community) + " " + req.ID))
	return base64.RawStdEncoding.EncodeToString(sum[:15])
}
