package store

import (
	"context"

	"github.com/hitormiss-bot/hitormiss/engine"
	"github.com/hitormiss-bot/hitormiss/internal/chat"
)

// Deal is a channel's last deal.
type Deal struct {
	Players int
	Seed    engine.Seed
}

// LastDeal returns the last deal in a place, if there has been one.
func (r Reader) LastDeal(ctx context.Context, place chat.Place) (d Deal, ok bool, err error) {
	ok, err = found(r.db.QueryRowContext(ctx, `SELECT players, seed FROM last_deals WHERE community = $1 AND channel = $2`,
		key(place.Community), place.Channel).Scan(&d.Players, &d.Seed))
	return d, ok, err
}

// SaveDeal makes d the last deal in a place.
func (tx *Tx) SaveDeal(ctx context.Context, place chat.Place, d Deal) error {
	return tx.exec(ctx, `
		INSERT INTO last_deals (community, channel, players, seed) VALUES ($1, $2, $3, $4)
		ON CONFLICT (community, channel) DO UPDATE SET players = excluded.players, seed = excluded.seed`,
		key(place.Community), place.Channel, d.Players, string(d.Seed))
}
