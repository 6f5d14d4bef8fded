// Package settings reads and checks the host's settings. .env.example explains each.
package settings

import (
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"strconv"
	"strings"

	"github.com/caarlos0/env/v11"
)

// Settings holds every setting, as text. Load has checked them.
type Settings struct {
	DiscordToken     string `env:"DISCORD_TOKEN"`
	DiscordGuildID   string `env:"DISCORD_GUILD_ID"`
	DiscordPublicKey string `env:"DISCORD_PUBLIC_KEY"`
	DiscordAPIURL    string `env:"DISCORD_API_URL" envDefault:"https://discord.com/api/v10"`

	SlackBotToken      string `env:"SLACK_BOT_TOKEN"`
	SlackAppToken      string `env:"SLACK_APP_TOKEN"`
	SlackSigningSecret string `env:"SLACK_SIGNING_SECRET"`
	SlackClientID      string `env:"SLACK_CLIENT_ID"`
	SlackClientSecret  string `env:"SLACK_CLIENT_SECRET"`
	SlackTokenKey      string `env:"SLACK_TOKEN_KEY"`
	SlackAPIURL        string `env:"SLACK_API_URL" envDefault:"https://slack.com/api/"`

	DatabaseURL string `env:"DATABASE_URL" envDefault:"hitormiss.db"`
	ListenAddr  string `env:"LISTEN_ADDR" envDefault:"127.0.0.1:8080"`
	MetricsAddr string `env:"METRICS_ADDR"`
	PublicURL   string `env:"PUBLIC_URL"`
	LogLevel    string `env:"LOG_LEVEL" envDefault:"info"`
	LogFormat   string `env:"LOG_FORMAT" envDefault:"text"`
}

// Load reads the settings from environ and, for those not set there, from a
// dotenv file that need not exist. Its error names every bad setting, one on each line.
func Load(environ []string, dotenv string) (Settings, error) {
	values, fileErr := readDotenv(dotenv)
	for name, value := range env.ToMap(environ) {
		values[name] = value
	}
	for name, value := range values {
		values[name] = clean(value)
	}
	s, err := env.ParseAsWithOptions[Settings](env.Options{Environment: values})
	s.DiscordToken = strings.TrimPrefix(s.DiscordToken, "Bot ")
	return s, errors.Join(fileErr, err, s.check())
}

// clean drops what copying adds to a value. Docker's --env-file, for one, keeps quotes.
func clean(value string) string { return strings.Trim(value, " \t\r\n\u00a0\u200b\"'“”‘’") }

// Discord reports whether the Discord adapter is on.
func (s *Settings) Discord() bool { return s.DiscordToken != "" }

// Slack reports whether the Slack adapter is on.
func (s *Settings) Slack() bool { return s.SlackAppToken != "" || s.SlackSigningSecret != "" }

// SlackHTTP reports whether Slack sends requests over HTTP, not Socket Mode.
func (s *Settings) SlackHTTP() bool { return s.SlackSigningSecret != "" && s.SlackAppToken == "" }

// HTTP reports whether a platform needs the bot to listen.
func (s *Settings) HTTP() bool {
	return s.DiscordPublicKey != "" || s.SlackHTTP() || s.SlackClientID != ""
}

// TokenKey returns the key that seals Slack's tokens, or nil.
func (s *Settings) TokenKey() []byte {
	key, err := hex.DecodeString(s.SlackTokenKey)
	if err != nil || len(key) == 0 {
		return nil
	}
	return key
}

// Level returns the least level that is logged.
func (s *Settings) Level() (level slog.Level) {
	_ = level.UnmarshalText([]byte(s.LogLevel)) // check has reported a bad one, and info will do for it
	return level
}

// Secrets returns the values that must never be shown.
func (s *Settings) Secrets() []string {
	secrets := []string{s.DiscordToken, s.SlackBotToken, s.SlackAppToken, s.SlackSigningSecret, s.SlackClientSecret, s.SlackTokenKey}
	if u, err := url.Parse(s.DatabaseURL); err == nil {
		password, _ := u.User.Password()
		secrets = append(secrets, password, u.Query().Get("password"))
	}
	return secrets
}

// check never quotes a value, since a secret may have been put in the wrong place.
func (s *Settings) check() error {
	var problems []error
	unless := func(ok bool, name, problem string) {
		if !ok {
			problems = append(problems, fmt.Errorf("%s %s", name, problem))
		}
	}
	given := func(name, value string, valid func(string) bool, problem string) {
		unless(value == "" || valid(value), name, problem)
	}
	const slackApp = " at https://api.slack.com/apps"

	given("DISCORD_TOKEN", s.DiscordToken, isToken(""), "has spaces or other stray characters; copy it again from the Bot page at https://discord.com/developers/applications")
	given("DISCORD_GUILD_ID", s.DiscordGuildID, isID, "must be a server's id, which is all digits (Developer Mode, then Copy Server ID)")
	given("DISCORD_PUBLIC_KEY", s.DiscordPublicKey, isKey, "must be the 64 hexadecimal digits on the app's General Information page")
	unless(s.Discord() || s.DiscordPublicKey == "" && s.DiscordGuildID == "", "DISCORD_TOKEN", "is missing, though other Discord settings are there; see `bot setup discord`")
	given("DISCORD_API_URL", s.DiscordAPIURL, isWebURL, "must be an http:// or https:// URL")

	oauth := s.SlackClientID != "" || s.SlackClientSecret != ""
	given("SLACK_BOT_TOKEN", s.SlackBotToken, isToken("xoxb-"), "must be the Bot User OAuth Token, which begins with xoxb-, from OAuth & Permissions"+slackApp)
	given("SLACK_APP_TOKEN", s.SlackAppToken, isToken("xapp-"), "must be an app-level token, which begins with xapp-, from Basic Information"+slackApp)
	unless(s.Slack() || s.SlackBotToken == "" && !oauth, "SLACK_APP_TOKEN", "is missing (or SLACK_SIGNING_SECRET, for HTTP mode); see `bot setup slack`")
	unless(!s.Slack() || s.SlackBotToken != "" || oauth, "SLACK_BOT_TOKEN", "is missing; see `bot setup slack`")
	given("SLACK_API_URL", s.SlackAPIURL, isWebURL, "must be an http:// or https:// URL")
	given("SLACK_TOKEN_KEY", s.SlackTokenKey, isKey, "must be 64 hexadecimal digits; `openssl rand -hex 32` makes some")
	if oauth {
		const needed = "is missing, and Add to Slack needs it"
		unless(s.SlackClientID != "", "SLACK_CLIENT_ID", needed)
		unless(s.SlackClientSecret != "", "SLACK_CLIENT_SECRET", needed)
		unless(s.SlackTokenKey != "", "SLACK_TOKEN_KEY", needed+"; `openssl rand -hex 32` makes one")
		unless(s.PublicURL != "", "PUBLIC_URL", needed)
	}

	given("DATABASE_URL", s.DatabaseURL, isDatabase, "must be the path of a SQLite file, or a postgres:// URL")
	given("LISTEN_ADDR", s.ListenAddr, isAddr, "must be a host and port, such as 127.0.0.1:8080 or :8080")
	given("METRICS_ADDR", s.MetricsAddr, isAddr, "must be a host and port, such as 127.0.0.1:9090")
	unless(s.MetricsAddr != s.ListenAddr || !s.HTTP() || strings.HasSuffix(s.ListenAddr, ":0"), "METRICS_ADDR", "must differ from LISTEN_ADDR, so that metrics stay private")
	given("PUBLIC_URL", s.PublicURL, isWebURL, "must be the https:// address at which the bot is reached")
	unless(new(slog.Level).UnmarshalText([]byte(s.LogLevel)) == nil, "LOG_LEVEL", "must be debug, info, warn or error")
	unless(strings.EqualFold(s.LogFormat, "text") || strings.EqualFold(s.LogFormat, "json"), "LOG_FORMAT", "must be text or json")
	return errors.Join(problems...)
}

func isToken(prefix string) func(string) bool {
	return func(value string) bool {
		return strings.HasPrefix(value, prefix) && !strings.ContainsFunc(value, func(r rune) bool { return r <= ' ' || r > '~' })
	}
}

func isID(value string) bool { return strings.Trim(value, "0123456789") == "" }

func isKey(value string) bool {
	key, err := hex.DecodeString(value)
	return err == nil && len(key) == 32
}

func isWebURL(value string) bool {
	u, err := url.Parse(value)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
}

func isDatabase(value string) bool {
	switch scheme, _, isURL := strings.Cut(value, "://"); scheme {
	case "postgres", "postgresql":
		_, err := url.Parse(value)
		return err == nil
	case "sqlite", "file":
		return true
	default:
		return !isURL
	}
}

func isAddr(value string) bool {
	_, port, err := net.SplitHostPort(value)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	return err == nil
}
