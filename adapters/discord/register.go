package discord

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/relay"
)

// How the app is installed, and where its command can be used.
const (
	installServer = 0
	installUser   = 1

	contextServer  = 0
	contextBotDM   = 1
	contextOtherDM = 2
)

const (
	// title describes the command as a whole. Discord shows only its sub-commands.
	title      = "Hit or Miss"
	maxSummary = 100
	maxText    = 6000
)

// application is the app as it is set up in the developer portal.
type application struct {
	ID          string                     `json:"id"`
	Name        string                     `json:"name"`
	VerifyKey   string                     `json:"verify_key"`
	EndpointURL string                     `json:"interactions_endpoint_url"`
	Installs    map[string]json.RawMessage `json:"integration_types_config"`
}

func (app application) allowsUserInstall() bool {
	_, allowed := app.Installs[strconv.Itoa(installUser)]
	return allowed
}

// command adds the fields that discordgo lacks.
type command struct {
	discordgo.ApplicationCommand
	IntegrationTypes []int `json:"integration_types,omitempty"`
	Contexts         []int `json:"contexts,omitempty"`
}

func (a *Adapter) application(ctx context.Context) (application, error) {
	app, err := get[application](ctx, a.api, "/applications/@me")
	if hasCode(err, 0) && !isOutage(err) {
		err = fmt.Errorf("no app was found at DISCORD_API_URL: %w", err)
	}
	return app, err
}

func (a *Adapter) commandsPath(app application) string {
	if a.guild == "" {
		return "/applications/" + app.ID + "/commands"
	}
	return "/applications/" + app.ID + "/guilds/" + a.guild + "/commands"
}

func (a *Adapter) register(ctx context.Context) error {
	app, err := a.application(ctx)
	if err != nil {
		return err
	}
	for _, f := range []chat.Finding{a.checkKey(app), a.checkEndpoint(app)} {
		if f.Fix != "" {
			a.link.Log.Warn(f.Detail, "platform", Platform, "fix", f.Fix)
		}
	}
	body, err := encode([]command{a.command(app)})
	if err != nil {
		return err
	}
	_, err = a.api.do(ctx, call{method: http.MethodPut, route: botRoute(a.commandsPath(app)), body: body, patience: longPatience})
	switch {
	case a.lacksGuild(err):
		return fmt.Errorf("the bot is not in the server DISCORD_GUILD_ID (%w): %s", err, guildFix)
	case err != nil:
		return fmt.Errorf("registering /%s: %w", chat.Name, err)
	}
	return nil
}

func (a *Adapter) lacksGuild(err error) bool {
	return a.guild != "" && hasCode(err, discordgo.ErrCodeMissingAccess, discordgo.ErrCodeUnknownGuild)
}

func (a *Adapter) command(app application) command {
	c := command{ApplicationCommand: discordgo.ApplicationCommand{
		Type:        discordgo.ChatApplicationCommand,
		Name:        chat.Name,
		Description: title,
	}}
	for _, described := range a.link.Commands {
		sub := newOption(discordgo.ApplicationCommandOptionSubCommand, described.Name, described.Summary)
		for _, o := range described.Options {
			sub.Options = append(sub.Options, commandOption(o))
		}
		c.Options = append(c.Options, sub)
	}
	if a.guild == "" {
		c.IntegrationTypes, c.Contexts = []int{installServer}, []int{contextServer, contextBotDM}
		// Asking for a kind of install that is off in the portal fails the whole registration.
		if app.allowsUserInstall() {
			c.IntegrationTypes, c.Contexts = append(c.IntegrationTypes, installUser), append(c.Contexts, contextOtherDM)
		}
	}
	return c
}

func commandOption(o chat.Option) *discordgo.ApplicationCommandOption {
	option := newOption(discordgo.ApplicationCommandOptionString, o.Name, o.Summary)
	switch o.Kind {
	case chat.TextOption:
		option.MaxLength = min(o.Max, maxText)
	case chat.NumberOption:
		option.Type = discordgo.ApplicationCommandOptionInteger
		if o.Min != 0 || o.Max != 0 {
			option.MinValue, option.MaxValue = new(float64(o.Min)), float64(o.Max)
		}
	case chat.PersonOption:
		option.Type = discordgo.ApplicationCommandOptionUser
	case chat.ChannelOption:
		option.Type = discordgo.ApplicationCommandOptionChannel
		option.ChannelTypes = []discordgo.ChannelType{
			discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildNews,
			discordgo.ChannelTypeGuildPublicThread, discordgo.ChannelTypeGuildPrivateThread,
		}
	case chat.FileOption:
		option.Type = discordgo.ApplicationCommandOptionAttachment
	}
	for _, c := range renderOffer(o.Choices, option.Type).Choices {
		option.Choices = append(option.Choices, &c)
	}
	option.Autocomplete = o.Suggested && len(o.Choices) == 0 && (o.Kind == chat.TextOption || o.Kind == chat.NumberOption)
	return option
}

func newOption(kind discordgo.ApplicationCommandOptionType, name string, summary chat.Localized) *discordgo.ApplicationCommandOption {
	option := &discordgo.ApplicationCommandOption{
		Type:                     kind,
		Name:                     name,
		Description:              label(summary[chat.DefaultLanguage], maxSummary),
		DescriptionLocalizations: map[discordgo.Locale]string{},
	}
	// Discord refuses tags that it does not know, and knows some languages only by region.
	for locale := range discordgo.Locales {
		language, _, _ := strings.Cut(string(locale), "-")
		text, ok := summary[string(locale)]
		if !ok && language != chat.DefaultLanguage {
			text, ok = summary[language]
		}
		if ok {
			option.DescriptionLocalizations[locale] = label(text, maxSummary)
		}
	}
	return option
}

// choice reports false for a value that an option of this kind cannot take.
func choice(text string, kind discordgo.ApplicationCommandOptionType) (discordgo.ApplicationCommandOptionChoice, bool) {
	if kind == discordgo.ApplicationCommandOptionInteger {
		n, err := strconv.Atoi(text)
		return discordgo.ApplicationCommandOptionChoice{Name: text, Value: n}, err == nil
	}
	return discordgo.ApplicationCommandOptionChoice{Name: text, Value: text}, text != "" && relay.Width(text) <= maxChoice
}
