package store

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/live"
	"github.com/hitormiss-bot/hitormiss/internal/match"
)

const matchColumns = `SELECT id, community, channel, state FROM matches `

func scanMatch(row scanner) (*live.Match, error) {
	var m live.Match
	var community string
	var state []byte
	if err := row.Scan(&m.ID, &community, &m.Place.Channel, &state); err != nil {
		return nil, err
	}
	m.Place.Community = fromKey(community)
	if err := json.Unmarshal(state, &m); err != nil {
		return nil, fmt.Errorf("reading match %s: %w", m.ID, err)
	}
	return &m, nil
}

// Match returns one of a community's matches, or nil if it is no longer kept.
func (r Reader) Match(ctx context.Context, community chat.Community, id string) (*live.Match, error) {
	m, err := scanMatch(r.db.QueryRowContext(ctx, matchColumns+`WHERE id = $1 AND community = $2`+r.forUpdate, id, key(community)))
	_, err = found(err)
	return m, err
}

// RunningMatches returns a community's matches that are not over. It locks none.
func (r Reader) RunningMatches(ctx context.Context, community chat.Community) ([]*live.Match, error) {
	return list(ctx, r, scanMatch, matchColumns+`WHERE community = $1 AND running = 1 ORDER BY id`, key(community))
}

// SaveMatch stores a match, with the time at which it next needs the runner.
func (tx *Tx) SaveMatch(ctx context.Context, m *live.Match) error {
	state, err := json.Marshal(m)
	if err != nil {
		return err
	}
	due, urgent := m.Due()
	return tx.exec(ctx, `
		INSERT INTO matches (id, community, channel, state, running, urgent, due_at) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (id) DO UPDATE SET state = excluded.state, running = excluded.running, urgent = excluded.urgent, due_at = excluded.due_at`,
		m.ID, key(m.Place.Community), m.Place.Channel, string(state), flag(m.Phase != match.Over), flag(urgent),
		due.Add(time.Millisecond-1).UnixMilli()) // rounded up, so that it really is due then
}

// DeleteMatch drops a match and its reply handles.
func (tx *Tx) DeleteMatch(ctx context.Context, id string) error {
	return tx.exec(ctx, `DELETE FROM matches WHERE id = $1`, id)
}

// MatchRef names a match.
type MatchRef struct {
	Community chat.Community
	ID        string
}

// DueMatches returns up to limit matches on a platform that need the runner, changes of phase first.
func (r Reader) DueMatches(ctx context.Context, platform string, now time.Time, limit int) ([]MatchRef, error) {
	return list(ctx, r, func(row scanner) (ref MatchRef, err error) {
		var community string
		err = row.Scan(&community, &ref.ID)
		ref.Community = fromKey(community)
		return ref, err
	}, `SELECT community, id FROM matches WHERE due_at <= $1 AND community LIKE $2 ORDER BY urgent DESC, due_at LIMIT $3`,
		millis(now), platform+":%", limit)
}

// Backlog counts the running matches, and those whose change of phase was due before the given time.
func (r Reader) Backlog(ctx context.Context, before time.Time) (running, overdue int, err error) {
	err = r.db.QueryRowContext(ctx,
		`SELECT count(*) FILTER (WHERE running = 1), count(*) FILTER (WHERE urgent = 1 AND due_at < $1) FROM matches`,
		millis(before)).Scan(&running, &overdue)
	return running, overdue, err
}
