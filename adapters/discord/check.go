package discord

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
)

const (
	endpointPath = "/discord/interactions"
	reachFix     = "check the network, DISCORD_API_URL and https://discordstatus.com, then try again"
	registerFix  = "start `bot serve`, which registers it"
)

// Check compares the settings with what Discord has on record. It changes nothing there.
func (a *Adapter) Check(ctx context.Context) []chat.Finding {
	const subject = "Discord token"
	app, err := a.application(ctx)
	if errors.Is(err, errToken) {
		return []chat.Finding{{Subject: subject, Detail: "Discord refused it", Fix: tokenFix}}
	}
	if err != nil {
		return []chat.Finding{{Subject: subject, Detail: "could not be checked: " + err.Error(), Fix: reachFix}}
	}
	findings := []chat.Finding{{Subject: subject, Detail: fmt.Sprintf("belongs to %s (%s)", app.Name, app.ID)}}
	if a.key != nil {
		findings = append(findings, a.checkKey(app))
	}
	return append(findings, a.checkEndpoint(app), a.checkCommand(ctx, app))
}

func (a *Adapter) checkKey(app application) chat.Finding {
	f := chat.Finding{Subject: "Discord public key", Detail: "is the app's"}
	if a.key != nil && !strings.EqualFold(app.VerifyKey, hex.EncodeToString(a.key)) {
		f.Detail, f.Fix = "the public key is not this app's, so every interaction is refused", keyFix
	}
	return f
}

func (a *Adapter) checkEndpoint(app application) chat.Finding {
	const field = "the Interactions Endpoint URL at " + portalURL + " (your app, General Information)"
	f := chat.Finding{Subject: "Discord interactions"}
	switch {
	case a.key == nil && app.EndpointURL == "":
		f.Detail = "come over the gateway"
	case a.key == nil:
		f.Detail = "the app has an endpoint URL, so no interaction comes over the gateway"
		f.Fix = "clear " + field + ", or set DISCORD_PUBLIC_KEY"
	case app.EndpointURL == "":
		f.Detail = "the app has no endpoint URL, so no interaction comes over HTTP"
		f.Fix = "with the bot running, set " + field + " to https://YOUR-HOST" + endpointPath + ", or unset DISCORD_PUBLIC_KEY"
	default:
		f.Detail = "go to " + app.EndpointURL
	}
	return f
}

func (a *Adapter) checkCommand(ctx context.Context, app application) chat.Finding {
	f := chat.Finding{Subject: "Discord command", Detail: "/" + chat.Name + " is registered"}
	registered, err := get[[]command](ctx, a.api, a.commandsPath(app))
	i := slices.IndexFunc(registered, func(c command) bool { return c.Name == chat.Name })
	switch {
	case a.lacksGuild(err):
		f.Detail, f.Fix = "the bot is not in the server DISCORD_GUILD_ID", guildFix
	case err != nil:
		f.Detail, f.Fix = "could not be checked: "+err.Error(), reachFix
	case i < 0:
		f.Detail, f.Fix = "/"+chat.Name+" is not registered", registerFix
	case !slices.EqualFunc(registered[i].Options, a.command(app).Options, sameOption):
		f.Detail, f.Fix = "/"+chat.Name+" is registered as another release had it", registerFix
	case a.guild == "" && !app.allowsUserInstall():
		f.Detail += ", for servers only: User Install is off in the portal"
	}
	return f
}

func sameOption(a, b *discordgo.ApplicationCommandOption) bool {
	return a.Name == b.Name && a.Type == b.Type && slices.EqualFunc(a.Options, b.Options, sameOption)
}
