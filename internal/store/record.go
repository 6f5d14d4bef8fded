package store

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/daily"
	"github.com/hitormiss-bot/hitormiss/internal/match"
)

// Record is what one person has done in one community.
type Record struct {
	Name                 string
	Matches, Wins        int
	Calls, RightCalls    int
	Rescues, BestRescues int
	Puzzles              int
	Hits, Possible       int
	Streak               daily.Streak
}

// Record returns a person's record, which is zero if they have none.
func (r Reader) Record(ctx context.Context, community chat.Community, person string) (rec Record, err error) {
	_, err = found(r.db.QueryRowContext(ctx, `
		SELECT name, matches, wins, calls, right_calls, rescues, best_rescues, puzzles, hits, possible, streak, best_streak, streak_day
		FROM people WHERE community = $1 AND person = $2`, key(community), person).
		Scan(&rec.Name, &rec.Matches, &rec.Wins, &rec.Calls, &rec.RightCalls, &rec.Rescues, &rec.BestRescues,
			&rec.Puzzles, &rec.Hits, &rec.Possible, &rec.Streak.Length, &rec.Streak.Best, &rec.Streak.Last))
	return rec, err
}

// PeopleNamed returns the ids of up to two people in a community who go by a name.
func (r Reader) PeopleNamed(ctx context.Context, community chat.Community, name string) ([]string, error) {
	return list(ctx, r, scanString, `SELECT person FROM people WHERE community = $1 AND lower(name) = lower($2) LIMIT 2`, key(community), name)
}

// RecordMatch adds a match that is over to its community's records and boards.
func (tx *Tx) RecordMatch(ctx context.Context, id chat.Community, m *match.Match, now time.Time) error {
	community, err := tx.Community(ctx, id)
	if err != nil {
		return err
	}
	for _, ending := range m.Endings {
		err := tx.exec(ctx, `
			INSERT INTO endings (community, seats, cards_left, deals) VALUES ($1, $2, $3, 1)
			ON CONFLICT (community, seats, cards_left) DO UPDATE SET deals = endings.deals + 1`,
			key(id), ending.Seats, ending.Left)
		if err != nil {
			return err
		}
	}
	counts, winners, today := m.Counts(), m.Winners(), community.Today(now)
	for _, p := range m.Players {
		if !p.TookPart() {
			continue
		}
		won := flag(counts && slices.Contains(winners, p))
		err := tx.exec(ctx, `
			INSERT INTO people (community, person, name, matches, wins, calls, right_calls, rescues, best_rescues)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
			ON CONFLICT (community, person) DO UPDATE SET name = excluded.name,
				matches = people.matches + excluded.matches, wins = people.wins + excluded.wins,
				calls = people.calls + excluded.calls, right_calls = people.right_calls + excluded.right_calls,
				rescues = people.rescues + excluded.rescues, best_rescues = people.best_rescues + excluded.best_rescues`,
			key(id), p.ID, p.Name, flag(counts), won, p.Calls, p.RightCalls, p.Rescues, p.BestRescues)
		if err == nil && counts {
			err = tx.addScore(ctx, id, p.ID, today, Standing{Matches: 1, Wins: won, Points: p.Points})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// EndingCount is how many of a community's match deals had one ending.
type EndingCount struct {
	match.Ending
	Deals int
}

// Endings returns how a community's match deals have ended.
func (r Reader) Endings(ctx context.Context, community chat.Community) ([]EndingCount, error) {
	return list(ctx, r, func(row scanner) (e EndingCount, err error) {
		err = row.Scan(&e.Seats, &e.Left, &e.Deals)
		return e, err
	}, `SELECT seats, cards_left, deals FROM endings WHERE community = $1 ORDER BY seats, cards_left`, key(community))
}

// Forget deletes everything about a person in all of a platform's communities, live matches included.
func (tx *Tx) Forget(ctx context.Context, platform, person string, now time.Time) error {
	quoted, err := json.Marshal(person)
	if err != nil {
		return err
	}
	pattern := "%" + strings.NewReplacer("!", "!!", "%", "!%", "_", "!_").Replace(string(quoted)) + "%"
	matches, err := list(ctx, tx.Reader, scanMatch,
		matchColumns+`WHERE community LIKE $1 AND state LIKE $2 ESCAPE '!' ORDER BY id`+tx.forUpdate, platform+":%", pattern)
	if err != nil {
		return err
	}
	for _, m := range matches {
		m.Forget(person, now)
		if err := tx.SaveMatch(ctx, m); err != nil {
			return err
		}
	}
	return tx.exec(ctx, `DELETE FROM people WHERE person = $1 AND community LIKE $2`, person, platform+":%")
}
