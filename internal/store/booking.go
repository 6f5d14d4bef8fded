package store

import (
	"context"
	"time"
)

// Book moves key's time to max(that time, now) + step, unless it stands later
// than latest. Replicas share rate limits and chores this way.
func (s *Store) Book(ctx context.Context, key string, now, latest time.Time, step time.Duration) (time.Time, bool, error) {
	var until int64
	booked, err := found(s.writes.QueryRowContext(ctx, `
		INSERT INTO bookings (id, booked_until) VALUES ($1, CAST($2 AS BIGINT) + CAST($3 AS BIGINT))
		ON CONFLICT (id) DO UPDATE
			SET booked_until = CASE WHEN bookings.booked_until > $2 THEN bookings.booked_until ELSE $2 END + $3
			WHERE bookings.booked_until <= $4
		RETURNING booked_until`, key, millis(now), step.Milliseconds(), millis(latest)).Scan(&until))
	if booked || err != nil {
		return time.UnixMilli(until - step.Milliseconds()), booked, err
	}
	err = s.db.QueryRowContext(ctx, `SELECT booked_until FROM bookings WHERE id = $1`, key).Scan(&until)
	return time.UnixMilli(until), false, err
}

// Defer moves key's time forward to until.
func (s *Store) Defer(ctx context.Context, key string, until time.Time) error {
	_, err := s.writes.ExecContext(ctx, `
		INSERT INTO bookings (id, booked_until) VALUES ($1, $2)
		ON CONFLICT (id) DO UPDATE SET booked_until = excluded.booked_until WHERE bookings.booked_until < excluded.booked_until`,
		key, millis(until))
	return err
}
