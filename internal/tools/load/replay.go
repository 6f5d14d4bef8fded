package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// connections each have one request in flight.
const connections = 32

// replayer sends recorded requests as fast as they are answered. It writes them
// straight to sockets, because a heavy client would make any two servers look alike.
type replayer struct {
	server   *process
	requests [][]byte
	want     []byte // the body of every reply; nil accepts any
	sent     atomic.Int64
}

// speed is requests a second, and what each one cost.
type speed struct {
	rate              float64
	serverCPU, ownCPU time.Duration
}

func (p *replayer) play(ctx context.Context, length time.Duration) (speed, error) {
	began, sent, serverCPU, ownCPU := time.Now(), p.sent.Load(), cpuTime(p.server.pid()), cpuTime(os.Getpid())
	group, ctx := errgroup.WithContext(ctx)
	for range connections {
		group.Go(func() error { return p.converse(ctx, began.Add(length)) })
	}
	if err := group.Wait(); err != nil {
		return speed{}, err
	}
	sent = p.sent.Load() - sent
	return speed{
		rate:      float64(sent) / time.Since(began).Seconds(),
		serverCPU: (cpuTime(p.server.pid()) - serverCPU) / time.Duration(sent),
		ownCPU:    (cpuTime(os.Getpid()) - ownCPU) / time.Duration(sent),
	}, nil
}

// converse makes at least one request, and goes on until the given time.
func (p *replayer) converse(ctx context.Context, until time.Time) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", p.server.addr)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }() // nothing is left to send
	if err := conn.SetDeadline(until.Add(10 * time.Second)); err != nil {
		return err
	}
	replies, body := bufio.NewReader(conn), new(bytes.Buffer)
	for more := true; more; more = ctx.Err() == nil && time.Now().Before(until) {
		if _, err := conn.Write(p.requests[p.sent.Add(1)%int64(len(p.requests))]); err != nil {
			return err
		}
		if err := p.check(replies, body); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (p *replayer) check(replies *bufio.Reader, body *bytes.Buffer) error {
	resp, err := http.ReadResponse(replies, nil)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	body.Reset()
	if _, err := body.ReadFrom(resp.Body); err != nil {
		return err
	}
	if resp.StatusCode != http.StatusOK || p.want != nil && !bytes.Equal(body.Bytes(), p.want) {
		return fmt.Errorf("an unexpected reply (if it says to wait, raise -people): %s %s", resp.Status, body)
	}
	return nil
}
