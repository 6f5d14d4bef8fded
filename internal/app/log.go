package app

import (
	"io"
	"log/slog"
	"strings"

	"github.com/hitormiss-bot/hitormiss/internal/settings"
)

func newLogger(w io.Writer, cfg *settings.Settings) *slog.Logger {
	options, out := &slog.HandlerOptions{Level: cfg.Level()}, newRedactor(w, cfg.Secrets())
	if strings.EqualFold(cfg.LogFormat, "json") {
		return slog.New(slog.NewJSONHandler(out, options))
	}
	return slog.New(slog.NewTextHandler(out, options))
}

// redactor is the last guard: nothing should pass it a secret, but a library's error might.
// It relies on each record coming in one Write.
type redactor struct {
	w        io.Writer
	replacer *strings.Replacer
}

func newRedactor(w io.Writer, secrets []string) redactor {
	const shortest = 8 // blanking out a password like "bot" would only give it away
	var pairs []string
	for _, secret := range secrets {
		if len(secret) >= shortest {
			pairs = append(pairs, secret, "[secret]")
		}
	}
	return redactor{w: w, replacer: strings.NewReplacer(pairs...)}
}

func (r redactor) Write(p []byte) (int, error) {
	_, err := io.WriteString(r.w, r.replacer.Replace(string(p)))
	return len(p), err
}
