package slack

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"encoding/json"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	slackgo "github.com/slack-go/slack"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/relay"
)

// install is the app in one workspace, or in a whole organisation.
type install struct {
	ID    string    `json:"-"` // of the team, or of the enterprise
	Token string    `json:"token"`
	Since time.Time `json:"since"`
}

const (
	cachedInstalls = 4096
	// installLife is how long one replica can miss what another has stored or deleted.
	installLife = time.Minute
)

// keyring keeps the tokens that Add to Slack has brought, encrypted at rest.
type keyring struct {
	store Installs
	seal  cipher.AEAD // nil without Add to Slack
	now   func() time.Time
	cache *lru.Cache[workspace, expiring[install]]
	home  atomic.Pointer[install] // that of SLACK_BOT_TOKEN, once known
}

// expiring is a cached value.
type expiring[T any] struct {
	value T
	until time.Time
}

func newCache[K comparable, V any](size int) *lru.Cache[K, V] {
	cache, _ := lru.New[K, V](size) // fails only for a size below 1
	return cache
}

func newKeyring(cfg Config, now func() time.Time) (*keyring, error) {
	k := &keyring{store: cfg.Installs, now: now, cache: newCache[workspace, expiring[install]](cachedInstalls)}
	if !cfg.oauth() {
		return k, nil
	}
	block, err := aes.NewCipher(cfg.TokenKey)
	if err != nil {
		return nil, fmt.Errorf("SLACK_TOKEN_KEY: %w", err)
	}
	k.seal, err = cipher.NewGCMWithRandomNonce(block)
	return k, err
}

// save binds the ciphertext to its id, so a row copied to another id does not open.
func (k *keyring) save(ctx context.Context, id, token string) error {
	plain, err := json.Marshal(install{Token: token, Since: k.now()})
	if err != nil {
		return err
	}
	defer k.cache.Purge()
	return k.store.SaveInstall(ctx, id, k.seal.Seal(nil, nil, plain, []byte(id)))
}

// load returns the zero install if none is stored under id.
func (k *keyring) load(ctx context.Context, id string) (install, error) {
	if k.seal == nil || id == "" {
		return install{}, nil
	}
	sealed, found, err := k.store.Install(ctx, id)
	if err != nil || !found {
		return install{}, err
	}
	plain, err := k.seal.Open(nil, nil, sealed, []byte(id))
	if err != nil {
		return install{}, fmt.Errorf("SLACK_TOKEN_KEY does not open the token of %s: %w", id, err)
	}
	in := install{ID: id}
	return in, json.Unmarshal(plain, &in)
}

func (k *keyring) delete(ctx context.Context, id string) error {
	if k.seal == nil {
		return nil
	}
	defer k.cache.Purge()
	return k.store.DeleteInstall(ctx, id)
}

// covering returns a workspace's own stored install, or else its organisation's.
func (k *keyring) covering(ctx context.Context, w workspace) (install, error) {
	enterprise, team := w.split()
	if in, err := k.load(ctx, team); err != nil || in.Token != "" {
		return in, err
	}
	return k.load(ctx, enterprise)
}

// installFor returns the install that serves a workspace, or chat.NotInstalled.
func (a *Adapter) installFor(ctx context.Context, w workspace) (install, error) {
	now := a.link.Now()
	if cached, ok := a.keys.cache.Get(w); ok && now.Before(cached.until) {
		return cached.value, nil
	}
	in, err := a.keys.covering(ctx, w)
	if err == nil && in.Token == "" {
		in, err = a.home(ctx)
	}
	if err != nil {
		return install{}, err
	}
	if enterprise, team := w.split(); in.Token == "" || (in.ID != team && in.ID != enterprise) {
		return install{}, chat.NotInstalled
	}
	a.keys.cache.Add(w, expiring[install]{in, now.Add(installLife)})
	return in, nil
}

// home returns the install of SLACK_BOT_TOKEN, which is zero if that is not set.
func (a *Adapter) home(ctx context.Context) (install, error) {
	if a.cfg.BotToken == "" {
		return install{}, nil
	}
	if known := a.keys.home.Load(); known != nil {
		return *known, nil
	}
	identity, err := a.identify(ctx, a.cfg.BotToken)
	if err != nil {
		return install{}, err
	}
	in := install{ID: identity.TeamID, Token: a.cfg.BotToken, Since: a.started}
	a.keys.home.Store(&in)
	return in, nil
}

// identify asks Slack whose a bot token is.
func (a *Adapter) identify(ctx context.Context, token string) (*slackgo.AuthTestResponse, error) {
	if strings.HasPrefix(token, "xapp-") { // auth.test would accept it, but name no workspace
		return nil, slackgo.SlackErrorResponse{Err: "not_allowed_token_type"}
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	identity, err := a.api(token).AuthTestContext(ctx)
	if err != nil {
		return nil, relay.Redact(err)
	}
	return identity, answered(identity.TeamID, nil)
}
