package discord

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
)

// session is one identify's worth of gateway, over as many connections as it can be resumed on.
type session struct {
	adapter *Adapter
	library *discordgo.Session
	closed  chan struct{} // the library has let go of a connection

	established bool
	vainTries   int
}

func newSession(a *Adapter, address string) (*session, error) {
	library, err := discordgo.New("Bot " + a.api.token)
	if err != nil {
		return nil, err
	}
	library.LogLevel = -1 // its log quotes tokens
	library.StateEnabled = false
	library.Compress = false // the socket has to read the frames
	library.SyncEvents = true
	library.ShouldReconnectOnError = false
	library.Identify.Intents = discordgo.IntentsGuilds
	library.Client = &http.Client{Transport: knownGateway(address)}

	s := &session{adapter: a, library: library, closed: make(chan struct{}, 1)}
	library.AddHandler(func(_ *discordgo.Session, e *discordgo.Event) { a.dispatch(e.Type, e.RawData) })
	library.AddHandler(func(*discordgo.Session, *discordgo.Disconnect) {
		select {
		case s.closed <- struct{}{}:
		default:
		}
	})
	return s, nil
}

// knownGateway answers the library's one REST call, which it would otherwise
// send to discord.com whatever the settings say.
type knownGateway string

func (address knownGateway) RoundTrip(*http.Request) (*http.Response, error) {
	body, err := json.Marshal(map[string]knownGateway{"url": address})
	if err != nil {
		return nil, err
	}
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: io.NopCloser(bytes.NewReader(body))}, nil
}

type dialFunc = func(ctx context.Context, network, address string) (net.Conn, error)

// run connects, and returns why the connection ended.
func (s *session) run(ctx context.Context) error {
	a := s.adapter
	// The connection outlives ctx by the time that it takes to say goodbye.
	alive, end := context.WithCancelCause(context.WithoutCancel(ctx))
	defer end(nil)
	guard := func(dial dialFunc) dialFunc {
		return func(_ context.Context, network, address string) (net.Conn, error) {
			limited, cancel := context.WithTimeout(ctx, a.timing.handshake)
			defer cancel()
			conn, err := dial(limited, network, address)
			if err != nil {
				return nil, err
			}
			return newSocket(alive, end, conn, a.timing.handshake), nil
		}
	}
	s.library.Dialer = &websocket.Dialer{
		NetDialContext:    guard(new(net.Dialer).DialContext),
		NetDialTLSContext: guard(a.secure.DialContext),
	}

	stop := context.AfterFunc(ctx, func() { end(ctx.Err()) })
	err := s.library.Open()
	stop()
	if err != nil {
		s.vainTries++
		if cause := context.Cause(alive); !errors.Is(cause, net.ErrClosed) {
			return cmp.Or(cause, err)
		}
		return err
	}
	s.established, s.vainTries = true, 0
	a.ready.Store(true)
	a.link.Log.Info("connected to the gateway", "platform", Platform)

	select {
	case <-alive.Done():
		a.ready.Store(false)
		<-s.closed
		return context.Cause(alive)
	case <-ctx.Done():
		a.ready.Store(false)
		return cmp.Or(s.library.Close(), ctx.Err())
	}
}

// canResume reports whether the session has survived the end of its connection.
func (s *session) canResume(cause error) bool {
	code := closeCode(cause)
	return s.established && s.vainTries < maxResumes &&
		!errors.Is(cause, errSessionOver) && code != closeBadSequence && code != closeTimedOut
}

// dispatch runs on the connection's only reader, so nothing in it may block.
func (a *Adapter) dispatch(event string, data []byte) {
	defer a.contain("reading a gateway event")
	switch event {
	case "INTERACTION_CREATE":
		var in interaction
		if err := json.Unmarshal(data, &in); err != nil {
			a.link.Log.Warn("reading an interaction", "platform", Platform, "error", err)
			return
		}
		a.serve(&in, false)
	case "GUILD_DELETE":
		var guild struct {
			ID          string `json:"id"`
			Unavailable bool   `json:"unavailable"`
		}
		if json.Unmarshal(data, &guild) == nil && guild.ID != "" && !guild.Unavailable {
			a.link.Desk.Removed(chat.Community{Platform: Platform, ID: guild.ID})
		}
	}
}
