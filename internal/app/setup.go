package app

import (
	"context"
	"fmt"
	"strings"

	"github.com/hitormiss-bot/hitormiss/adapters/discord"
	"github.com/hitormiss-bot/hitormiss/adapters/slack"
	"github.com/hitormiss-bot/hitormiss/internal/store"
)

func (a *App) setup(ctx context.Context, args []string) error {
	cfg, _ := a.settings() // they are expected to be incomplete; this is how they get mended
	name, overHTTP, oauth := "", false, cfg.SlackClientID != ""
	for _, arg := range args {
		switch arg = strings.ToLower(arg); arg {
		case "--http":
			overHTTP = true
		case "--oauth":
			overHTTP, oauth = true, true
		default:
			name += arg
		}
	}
	switch name {
	case discord.Platform:
		fmt.Fprint(a.Out, discord.Setup(discord.SetupOptions{Token: cfg.DiscordToken, PublicURL: cfg.PublicURL, HTTP: overHTTP || cfg.DiscordPublicKey != ""}))
		return nil
	case slack.Platform:
		// The commands on offer depend on there being a store.
		return withStore(ctx, store.Memory, func(db *store.Store) error {
			options := slack.SetupOptions{PublicURL: cfg.PublicURL, HTTP: overHTTP || cfg.SlackHTTP(), OAuth: oauth}
			fmt.Fprint(a.Out, slack.Setup(a.newService(cfg, db).bot.Commands(), options))
			return nil
		})
	}
	return usagef("name the platform: `bot setup discord` or `bot setup slack`, with --http for HTTP mode or --oauth for Add to Slack")
}
