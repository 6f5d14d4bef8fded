// Command floor is the least that an app in HTTP mode can do: it verifies a
// request's signature and acknowledges it. The load program compares the bot with it.
package main

import (
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
)

func main() {
	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	if err := serve(log); err != nil {
		log.Error("serving", "error", err)
		os.Exit(1)
	}
}

func serve(log *slog.Logger) error {
	key, err := hex.DecodeString(os.Getenv("DISCORD_PUBLIC_KEY"))
	if err != nil {
		return err
	}
	secret := []byte(os.Getenv("SLACK_SIGNING_SECRET"))

	mux := http.NewServeMux()
	mux.Handle("POST /discord/interactions", acknowledge(`{"type":5}`, func(h http.Header, body []byte) bool {
		signature, err := hex.DecodeString(h.Get("X-Signature-Ed25519"))
		return err == nil && ed25519.Verify(key, append([]byte(h.Get("X-Signature-Timestamp")), body...), signature)
	}))
	mux.Handle("POST /slack/events", acknowledge("", func(h http.Header, body []byte) bool {
		mac := hmac.New(sha256.New, secret)
		mac.Write([]byte("v0:" + h.Get("X-Slack-Request-Timestamp") + ":"))
		mac.Write(body)
		return hmac.Equal(hex.AppendEncode([]byte("v0="), mac.Sum(nil)), []byte(h.Get("X-Slack-Signature")))
	}))

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	log.Info("listening", "addr", listener.Addr())
	return http.Serve(listener, mux)
}

func acknowledge(answer string, verify func(http.Header, []byte) bool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		switch {
		case err != nil || !verify(r.Header, body):
			w.WriteHeader(http.StatusUnauthorized)
		case answer != "":
			w.Header().Set("Content-Type", "application/json")
			_, _ = io.WriteString(w, answer) // the caller counts what it does not get
		}
	}
}
