package app

import (
	"errors"
	"strings"
	"testing"

	"github.com/hitormiss-bot/hitormiss/internal/settings"
)

func TestLogHidesSecretsThatAnErrorQuotes(t *testing.T) {
	for format, want := range map[string]string{
		"text": `level=WARN msg=failed error="[secret] and [secret] were refused"`,
		"JSON": `"level":"WARN","msg":"failed","error":"[secret] and [secret] were refused"}`,
	} {
		var out strings.Builder
		log := newLogger(&out, &settings.Settings{
			SlackBotToken: "xoxb-12345", DatabaseURL: "postgres://bot:opensesame@db/bot", LogFormat: format, LogLevel: "warn",
		})
		log.Info("too low to be logged")
		log.Warn("failed", "error", errors.New("xoxb-12345 and opensesame were refused"))
		if got := out.String(); !strings.HasSuffix(got, want+"\n") || strings.Count(got, "\n") != 1 {
			t.Errorf("%s: got %s", format, got)
		}
	}
}
