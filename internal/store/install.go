package store

import (
	"context"
	"encoding/base64"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
)

// Installs keeps one platform's encrypted tokens.
type Installs struct {
	store    *Store
	platform string
}

// Installs returns the installations of a platform.
func (s *Store) Installs(platform string) Installs { return Installs{store: s, platform: platform} }

func (i Installs) key(id string) string { return key(chat.Community{Platform: i.platform, ID: id}) }

// SaveInstall stores an installation, in place of any earlier one.
func (i Installs) SaveInstall(ctx context.Context, id string, sealed []byte) error {
	return i.store.Update(ctx, func(tx *Tx) error {
		return tx.exec(ctx, `INSERT INTO installs (id, sealed) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET sealed = excluded.sealed`,
			i.key(id), base64.StdEncoding.EncodeToString(sealed))
	})
}

// Install returns an installation, if there is one.
func (i Installs) Install(ctx context.Context, id string) ([]byte, bool, error) {
	text, err := scanString(i.store.db.QueryRowContext(ctx, `SELECT sealed FROM installs WHERE id = $1`, i.key(id)))
	if ok, err := found(err); !ok {
		return nil, false, err
	}
	sealed, err := base64.StdEncoding.DecodeString(text)
	return sealed, err == nil, err
}

// DeleteInstall drops an installation.
func (i Installs) DeleteInstall(ctx context.Context, id string) error {
	return i.store.Update(ctx, func(tx *Tx) error { return tx.exec(ctx, `DELETE FROM installs WHERE id = $1`, i.key(id)) })
}

// InstallCommunities returns the communities that an installation covers. Those
// inside an organisation have ids of the form organisation/workspace.
func (i Installs) InstallCommunities(ctx context.Context, id string) ([]chat.Community, error) {
	return list(ctx, i.store.Reader, scanCommunityKey, `SELECT id FROM communities WHERE id = $1 OR id LIKE $2 OR id LIKE $3 ORDER BY id`,
		i.key(id), i.key(id+"/%"), i.key("%/"+id))
}
