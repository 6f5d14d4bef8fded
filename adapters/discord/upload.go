package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/relay"
)

const (
	downloadTimeout = 10 * time.Second
	maxRedirects    = 3
)

var errForeignHost = errors.New("the attachment is not on one of Discord's hosts")

// upload describes a person's attachment, to be fetched if it is wanted.
func (a *Adapter) upload(name, address string, size int64) *chat.Upload {
	return &chat.Upload{Name: name, Size: size, Read: func(ctx context.Context) ([]byte, error) {
		if size > chat.MaxUpload {
			return nil, chat.ErrTooLarge
		}
		return a.api.download(ctx, address)
	}}
}

// download sends no token: the address is signed.
func (c *client) download(ctx context.Context, address string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil || !c.trusts(req.URL) {
		return nil, errForeignHost
	}
	req.Header.Set("User-Agent", c.agent)
	cdn := http.Client{Transport: c.http.Transport, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if !c.trusts(next.URL) {
			return errForeignHost
		}
		if len(via) > maxRedirects {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	resp, err := cdn.Do(req)
	if err != nil {
		return nil, relay.Redact(err)
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("fetching an attachment: HTTP %d", resp.StatusCode)
	}
	if resp.ContentLength > chat.MaxUpload {
		return nil, chat.ErrTooLarge
	}
	return relay.ReadUpload(resp.Body)
}

func (c *client) trusts(u *url.URL) bool {
	if u.Scheme == c.base.Scheme && u.Host == c.base.Host {
		return true
	}
	return u.Scheme == "https" && (u.Host == "cdn.discordapp.com" || u.Host == "media.discordapp.net")
}
