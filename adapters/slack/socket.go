package slack

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
	slackgo "github.com/slack-go/slack"
	"github.com/slack-go/slack/socketmode"
	"golang.org/x/sync/errgroup"

	"github.com/hitormiss-bot/hitormiss/internal/relay"
)

const (
	// socketCount is two because slack-go hangs up before it redials, which Slack
	// asks for every few hours. Meanwhile the other socket takes the commands.
	socketCount = 2
	// ackLinger is the time that a queued acknowledgement gets before a socket
	// is closed. There is no way to learn that slack-go has written it.
	ackLinger = 300 * time.Millisecond
	// maxChores bounds the envelopes being dealt with outside the desk. Slack sends further events again.
	maxChores = 16
)

// socket is one Socket Mode connection, kept up across drops.
type socket struct {
	*Adapter
	client    *socketmode.Client
	chores    errgroup.Group
	lastAck   atomic.Pointer[time.Time]
	connected bool
	retry     backoff
}

func (a *Adapter) newSocket() *socket {
	dialer := &websocket.Dialer{
		HandshakeTimeout: callTimeout,
		WriteBufferSize:  32 << 10, // so that no acknowledgement is split into frames
		// The dial bypasses the HTTP client, and this is the one hook that sees its address.
		Proxy: func(r *http.Request) (*url.URL, error) {
			if !trusted(a.apiURL, r.URL) {
				return nil, errForeignHost
			}
			return http.ProxyFromEnvironment(r)
		},
	}
	s := &socket{Adapter: a, client: socketmode.New(a.appAPI(), socketmode.OptionDialer(dialer))}
	s.chores.SetLimit(maxChores)
	return s
}

func (a *Adapter) appAPI() *slackgo.Client {
	return slackgo.New("", slackgo.OptionAppLevelToken(a.cfg.AppToken),
		slackgo.OptionAPIURL(a.cfg.APIURL), slackgo.OptionHTTPClient(pacedDial{a}))
}

// pacedDial slows slack-go down when Slack hangs up on every connection, as it redials without a pause.
type pacedDial struct{ *Adapter }

func (p pacedDial) Do(r *http.Request) (*http.Response, error) {
	if err := p.link.Pacer().Wait(r.Context(), paceKey(string(openSocket)), openSocket.rate(), replyPatience); err != nil {
		return nil, err
	}
	return p.client.Do(r)
}

// hold does the retrying itself: slack-go would wait up to five minutes, and retry some bad tokens for ever.
func (s *socket) hold(ctx context.Context) error {
	for ctx.Err() == nil {
		err := s.listen(ctx)
		if tokenRefused(err) {
			return fmt.Errorf("SLACK_APP_TOKEN was refused by Slack (%w): %s", err, appTokenFix)
		}
		s.pause(ctx, &s.retry, err)
	}
	return nil
}

// listen takes envelopes until ctx ends or a connection cannot be made.
func (s *socket) listen(ctx context.Context) error {
	live, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	ended := make(chan error, 1)
	go func() { ended <- s.client.RunContext(live); close(ended) }()
	defer func() {
		hangUp()
		<-ended
		s.setConnected(false)
	}()
	for {
		select {
		case err := <-ended:
			return err
		case <-ctx.Done():
			s.flush()
			return nil
		case e := <-s.client.Events:
			if err := s.take(e); err != nil {
				return err
			}
		}
	}
}

func (s *socket) flush() {
	_ = s.chores.Wait() // chores return no errors
	if last := s.lastAck.Load(); last != nil && s.connected {
		time.Sleep(time.Until(last.Add(ackLinger)))
	}
}

func (s *socket) setConnected(connected bool) {
	switch {
	case connected && !s.connected:
		s.retry = 0
		if s.sockets.Add(1) == 1 {
			s.link.Log.Info("connected", "platform", Platform)
		}
	case !connected && s.connected:
		s.sockets.Add(-1)
	}
	s.connected = connected
}

// take never blocks: while events wait, slack-go reads nothing and answers no ping.
func (s *socket) take(e socketmode.Event) error {
	switch data := e.Data.(type) {
	case *slackgo.ConnectingEvent:
		s.setConnected(false)
	case *socketmode.ConnectedEvent:
		s.setConnected(true)
	case *slackgo.ConnectionErrorEvent:
		return data.ErrorObj
	case *socketmode.ErrorBadMessage:
		// What slack-go cannot decode may still be a good click, and needs its acknowledgement anyway.
		e.Request = new(socketmode.Request)
		if json.Unmarshal(data.Message, e.Request) != nil {
			s.link.Log.Warn("unreadable envelope", "platform", Platform)
		}
	}
	if e.Request != nil && e.Request.EnvelopeID != "" {
		s.open(e.Request)
	}
	return nil
}

func (s *socket) open(envelope *socketmode.Request) {
	ack := func(ctx context.Context, body json.RawMessage) error {
		answer := socketmode.Response{EnvelopeID: envelope.EnvelopeID}
		if body != nil {
			answer.Payload = body
		}
		err := s.client.SendCtx(ctx, answer)
		s.lastAck.Store(new(time.Now()))
		return err
	}
	var e event
	switch envelope.Type {
	case socketmode.RequestTypeSlashCommands:
		var c slashCommand
		if json.Unmarshal(envelope.Payload, &c) == nil {
			s.takeCommand(c, ack)
			return
		}
	case socketmode.RequestTypeInteractive:
		var in interaction
		if json.Unmarshal(envelope.Payload, &in) == nil && s.takeInteraction(in, ack) != nil {
			return
		}
	case socketmode.RequestTypeEventsAPI:
		if json.Unmarshal(envelope.Payload, &e) != nil {
			e = event{}
		}
	}
	s.chores.TryGo(func() error { s.settle(e, ack); return nil })
}

// settle deals with an event. The zero event stands for anything that only needs acknowledging.
func (s *socket) settle(e event, ack acknowledger) {
	if !s.takeEvent(e) {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), eventTimeout)
	defer cancel()
	if err := ack(ctx, nil); err != nil {
		s.link.Log.Warn("acknowledging an event", "platform", Platform, "error", relay.Redact(err))
	}
}
