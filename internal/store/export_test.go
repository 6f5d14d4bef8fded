package store

import (
	"context"
	"testing"
)

// Tables lists a SQLite database's own tables.
func (s *Store) Tables(t *testing.T) []string {
	tables, err := list(t.Context(), s.Reader, scanString,
		`SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name NOT LIKE 'goose%'`)
	if err != nil || len(tables) == 0 {
		t.Fatal("no tables:", err)
	}
	return tables
}

// Write leaves a database as a release with an older format would have.
func (s *Store) Write(ctx context.Context, version int64, statements string) error {
	if err := s.migrate(ctx, version); err != nil {
		return err
	}
	_, err := s.writes.ExecContext(ctx, statements)
	return err
}
