package web

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/gorilla/websocket"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
)

const (
	maxHello = 1 << 10
	// maxCall has room for the largest file in base64, beside the rest of its form.
	maxCall   = 2 * chat.MaxUpload
	minSecret = 16
	// backlog is how far a tab may fall behind. It is then cut off, and catches up by coming back.
	backlog = 2 * maxMessages

	patience     = 10 * time.Second // for a hello, and for each write
	pingEvery    = 20 * time.Second
	silenceLimit = 3 * pingEvery
)

// tab is one open page. Its calls and events share a WebSocket, which keeps them
// in order and does not count against a browser's six connections to a host.
type tab struct {
	player string
	locale string
	events chan event
	hangUp context.CancelFunc
}

// send never blocks, so one stalled tab holds up nobody else.
func (t *tab) send(ev event) {
	select {
	case t.events <- ev:
	default:
		t.hangUp()
	}
}

func (a *Adapter) serveStream(w http.ResponseWriter, r *http.Request) {
	conn, err := (&websocket.Upgrader{CheckOrigin: sameOrigin}).Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered
	}
	ctx, hangUp := context.WithCancel(r.Context())
	defer hangUp()
	context.AfterFunc(ctx, func() { _ = conn.Close() })

	var h hello
	conn.SetReadLimit(maxHello)
	_ = conn.SetReadDeadline(time.Now().Add(patience))
	if err := conn.ReadJSON(&h); err != nil || len(h.Secret) < minSecret {
		refuse(conn, websocket.ClosePolicyViolation)
		return
	}
	t := &tab{player: playerID(h.Secret), locale: h.Locale, events: make(chan event, backlog), hangUp: hangUp}
	isNew, err := a.room.join(t, h.Name, a.welcome(h.Locale))
	if errors.Is(err, errFull) {
		refuse(conn, websocket.CloseTryAgainLater)
	}
	if err != nil {
		return
	}
	defer a.room.leave(t)

	go a.speak(ctx, conn, t)
	if isNew && a.cfg.Greeting != "" {
		a.greet(t)
	}
	a.listen(conn, t)
}

func (a *Adapter) welcome(locale string) welcome {
	return welcome{
		Prefix:    prefix,
		Channel:   channel,
		Labels:    a.cfg.Labels(locale),
		Commands:  viewCommands(a.link.Commands, locale),
		Examples:  a.cfg.Examples,
		MaxUpload: chat.MaxUpload,
		MaxCall:   maxCall,
	}
}

func refuse(conn *websocket.Conn, code int) {
	// The connection is closed next, whether or not the reason gets through.
	_ = conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(patience))
}

// listen takes a tab's calls until its connection ends.
func (a *Adapter) listen(conn *websocket.Conn, t *tab) {
	heard := func(string) error { return conn.SetReadDeadline(time.Now().Add(silenceLimit)) }
	conn.SetPongHandler(heard)
	conn.SetReadLimit(maxCall)
	for heard("") == nil {
		var c call
		if conn.ReadJSON(&c) != nil {
			return
		}
		a.take(t, c)
	}
}

// speak writes a tab's events until it hangs up.
func (a *Adapter) speak(ctx context.Context, conn *websocket.Conn, t *tab) {
	defer t.hangUp()
	ping := time.NewTicker(pingEvery)
	defer ping.Stop()
	for err := error(nil); err == nil; {
		select {
		case ev := <-t.events:
			ev.Now = a.link.Now().UnixMilli()
			err = errors.Join(conn.SetWriteDeadline(time.Now().Add(patience)), conn.WriteJSON(ev))
		case <-ping.C:
			err = conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(patience))
		case <-ctx.Done():
			return
		}
	}
}
