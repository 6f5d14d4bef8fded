package web

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/hitormiss-bot/hitormiss/internal/relay"
)

func TestHostAndOrigin(t *testing.T) {
	for _, c := range []struct {
		addr, host, origin string
		want               int
	}{
		{"127.0.0.1:8080", "127.0.0.1:8080", "", http.StatusOK},
		{"127.0.0.1:8080", "LOCALHOST:9000", "http://localhost:9000", http.StatusOK},
		{"127.0.0.1:8080", "[::1]:8080", "", http.StatusOK},
		{"table.test:80", "table.test", "", http.StatusOK},
		{":8080", "192.0.2.7:8080", "", http.StatusOK},
		{"[::]:8080", "192.0.2.7:8080", "", http.StatusOK},
		{"127.0.0.1:8080", "192.0.2.7:8080", "", http.StatusMisdirectedRequest},
		{"127.0.0.1:8080", "localhost.other.test:8080", "", http.StatusMisdirectedRequest},
		{"0.0.0.0:8080", "other.test:8080", "http://other.test:8080", http.StatusMisdirectedRequest},
		{":8080", "", "", http.StatusMisdirectedRequest},
		{"127.0.0.1:8080", "127.0.0.1:8080", "http://other.test", http.StatusForbidden},
		{"127.0.0.1:8080", "127.0.0.1:8080", "http://127.0.0.1:9000", http.StatusForbidden},
		{"127.0.0.1:8080", "127.0.0.1:8080", "null", http.StatusForbidden},
	} {
		req, w := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		req.Host = c.host
		req.Header.Set("Origin", c.origin)
		New(Config{Addr: c.addr}, relay.Link{}).ServeHTTP(w, req)
		if w.Code != c.want {
			t.Errorf("listening on %q, Host %q, Origin %q: status %d, want %d", c.addr, c.host, c.origin, w.Code, c.want)
		}
	}
}

func TestStreamNeedsOwnOrigin(t *testing.T) {
	r := newRig(t, Config{}, echo)
	for origin, want := range map[string]int{r.url: http.StatusSwitchingProtocols, "http://other.test": http.StatusForbidden, "": http.StatusForbidden} {
		_, status := r.dial(origin)
		expect(t, "status from "+origin, status, want)
	}
}

func TestFilesOfThePage(t *testing.T) {
	r := newRig(t, Config{}, echo)
	for path, want := range map[string]int{
		"/": http.StatusOK, "/page/main.js": http.StatusOK,
		"/page/": http.StatusNotFound, "/page/none.js": http.StatusNotFound, "/media/none": http.StatusNotFound,
	} {
		status, header, _ := r.get(path)
		expect(t, "status of "+path, status, want)
		expect(t, "policy of "+path, header.Get("Content-Security-Policy"), contentPolicy)
	}
}

func TestShortSecretIsRefused(t *testing.T) {
	r := newRig(t, Config{}, echo)
	conn, _ := r.dial(r.url)
	must(t, conn.WriteJSON(hello{Secret: "1234"}))
	if _, _, err := conn.ReadMessage(); !websocket.IsCloseError(err, websocket.ClosePolicyViolation) {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestOversizedCallEndsTheStream(t *testing.T) {
	r := newRig(t, Config{}, echo)
	c := r.join(hello{})
	// The server may hang up before all of it is written.
	_ = c.conn.WriteJSON(call{Kind: callTyped, Line: strings.Repeat("7", maxCall)})
	if err := c.ending(); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the stream stayed open")
	}
	expect(t, "history", r.titles(""), []string{})
}

func TestTabsAreBounded(t *testing.T) {
	r := newRig(t, Config{}, echo)
	watcher := r.join(hello{})
	var last *client
	for i := 1; i < maxTabs; i++ {
		last = r.join(hello{Secret: strconv.Itoa(i)})
	}
	if err := r.knock(hello{Secret: "late"}).ending(); !websocket.IsCloseError(err, websocket.CloseTryAgainLater) {
		t.Fatalf("one tab too many got %v", err)
	}
	watcher.await(func(ev event) bool { return len(ev.Players) == maxTabs })
	must(t, last.conn.Close())
	watcher.await(func(ev event) bool { return len(ev.Players) == maxTabs-1 })
	r.join(hello{Secret: "late"})
}

func TestPlayersWhoLeftAreForgottenFirst(t *testing.T) {
	r := newRig(t, Config{}, echo)
	stayer := r.join(hello{Name: "Ann"})
	for i := range maxPlayers + 5 {
		must(t, r.join(hello{Secret: strconv.Itoa(i)}).conn.Close())
		stayer.await(func(ev event) bool { return len(ev.Players) == 2 })
		stayer.await(func(ev event) bool { return len(ev.Players) == 1 })
	}
	ann, everyone := r.adapter.Load().room.people(stayer.welcome.You.ID)
	expect(t, "the one who stayed", ann.Name, "Ann")
	expect(t, "players known", len(everyone), maxPlayers)
}

func TestStalledTabIsCutOff(t *testing.T) {
	cut := false
	stalled := &tab{events: make(chan event, 1), hangUp: func() { cut = true }}
	stalled.send(event{})
	expect(t, "cut off within its backlog", cut, false)
	stalled.send(event{})
	expect(t, "cut off past its backlog", cut, true)
}

func TestCloseEndsStreams(t *testing.T) {
	r := newRig(t, Config{}, echo)
	early := r.join(hello{})
	r.adapter.Load().Close()
	for _, c := range []*client{early, r.knock(hello{})} {
		if err := c.ending(); !websocket.IsCloseError(err, websocket.CloseAbnormalClosure) {
			t.Errorf("the stream ended with %v", err)
		}
	}
}
