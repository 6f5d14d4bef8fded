package e2e

import (
	"bytes"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/hitormiss-bot/hitormiss/internal/store"
)

// poll waits for what no event announces: a row, a counter or a health check.
func poll(t *testing.T, what string, done func() bool) {
	t.Helper()
	ticks, timeout := time.Tick(25*time.Millisecond), time.After(patience)
	for !done() {
		select {
		case <-ticks:
		case <-timeout:
			t.Fatal("gave up waiting for " + what)
		}
	}
}

// request returns the status and the body of the bot's response.
func request(t *testing.T, method, url string, header http.Header, body []byte) (int, string) {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, url, bytes.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	if header != nil {
		req.Header = header
	}
	resp, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	if err != nil {
		t.Fatal(err)
	}
	return resp.StatusCode, string(text)
}

// awaitPage waits until a page has the status and all the texts.
func awaitPage(t *testing.T, url string, status int, texts ...string) {
	t.Helper()
	poll(t, strings.Join(texts, ", ")+" at "+url, func() bool {
		got, body := request(t, http.MethodGet, url, nil, nil)
		for _, text := range texts {
			if !strings.Contains(body, text) {
				return false
			}
		}
		return got == status
	})
}

const withMetrics = "METRICS_ADDR=127.0.0.1:0"

func (p *process) metricsURL() string {
	p.t.Helper()
	return "http://" + p.await(`msg="serving metrics" addr=(\S+)\n`) + "/metrics"
}

// exits expects an exit code, and output with all the texts.
func (p *process) exits(code int, texts ...string) string {
	p.t.Helper()
	if got := p.wait(); got != code {
		p.t.Errorf("%q: exit code %d, want %d", p.cmd.Args[1:], got, code)
	}
	for _, text := range texts {
		if !strings.Contains(p.log(), text) {
			p.t.Errorf("%q did not write %q", p.cmd.Args[1:], text)
		}
	}
	return p.log()
}

// inspect opens a database beside the bot, to see what has really been stored.
func inspect(t *testing.T, address string) *store.Store {
	t.Helper()
	db, _, err := store.Inspect(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := db.Close(); err != nil {
			t.Error(err)
		}
	})
	return db
}

// dump returns all that a database holds.
func dump(t *testing.T, db *store.Store) string {
	t.Helper()
	var out strings.Builder
	if _, err := db.Export(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}
