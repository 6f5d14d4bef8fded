package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/bwmarrin/discordgo"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
)

// directPrefix starts the id of a community that is a conversation outside any server.
const directPrefix = "dm-"

// interaction is what is used of Discord's. discordgo's type lacks the
// installation fields, and is lost whole to one component that it does not know.
type interaction struct {
	ID      string                    `json:"id"`
	App     string                    `json:"application_id"`
	Type    discordgo.InteractionType `json:"type"`
	Token   string                    `json:"token"`
	Guild   string                    `json:"guild_id"`
	Channel string                    `json:"channel_id"`
	Locale  string                    `json:"locale"`
	Context int                       `json:"context"`
	Member  member                    `json:"member"`  // in a server
	User    user                      `json:"user"`    // elsewhere
	Message sent                      `json:"message"` // the one whose button led here, if any
	Owners  struct {
		Guild string `json:"0"`
	} `json:"authorizing_integration_owners"`
	Data struct {
		Options  []option `json:"options"`
		Resolved resolved `json:"resolved"`
		CustomID string   `json:"custom_id"`
		Rows     []struct {
			Inputs []struct {
				CustomID string `json:"custom_id"`
				Value    string `json:"value"`
			} `json:"components"`
		} `json:"components"`
	} `json:"data"`
}

type user struct {
	ID         string `json:"id"`
	Username   string `json:"username"`
	GlobalName string `json:"global_name"`
}

type member struct {
	User        user   `json:"user"`
	Nick        string `json:"nick"`
	Permissions uint64 `json:"permissions,string"`
}

type option struct {
	Name    string                                 `json:"name"`
	Type    discordgo.ApplicationCommandOptionType `json:"type"`
	Value   json.RawMessage                        `json:"value"`
	Focused bool                                   `json:"focused"`
	Options []option                               `json:"options"`
}

// resolved holds what the ids in options stand for.
type resolved struct {
	Users       map[string]user   `json:"users"`
	Members     map[string]member `json:"members"`
	Attachments map[string]struct {
		Filename string `json:"filename"`
		Size     int64  `json:"size"`
		URL      string `json:"url"`
	} `json:"attachments"`
}

var mentionPattern = regexp.MustCompile(`<([@#])!?(\d+)>`)

func person(u user, nick string) chat.Person {
	return chat.Person{ID: u.ID, Name: cmp.Or(nick, u.GlobalName, u.Username)}
}

func (r resolved) person(id string) chat.Person {
	u := r.Users[id]
	u.ID = id
	return person(u, r.Members[id].Nick)
}

// text returns a value of any type as it was typed. A number that is being typed comes as a string.
func (o option) text() string {
	var s string
	if json.Unmarshal(o.Value, &s) != nil {
		return string(o.Value)
	}
	return s
}

func (in *interaction) place() chat.Place {
	id := in.Guild
	if id == "" {
		id = directPrefix + in.Channel
	}
	return chat.Place{Community: chat.Community{Platform: Platform, ID: id}, Channel: in.Channel}
}

func (in *interaction) isInstalled() bool { return in.Guild != "" && in.Owners.Guild == in.Guild }

func (in *interaction) sender() user { return cmp.Or(in.Member.User, in.User) }

func (in *interaction) hasMessage() bool { return in.Message.ID != "" }

// isLasting reports whether the bot's own token can edit a message of this conversation.
func (in *interaction) isLasting(msg sent) bool {
	return !msg.isPrivate() && (in.isInstalled() || in.Context == contextBotDM)
}

// request translates the interaction. It reports false for one that is not for the command layer.
func (x *exchange) request() (chat.Request, bool) {
	in := x.in
	const moderating = discordgo.PermissionManageServer | discordgo.PermissionAdministrator
	moderator := in.Guild == "" || in.Member.Permissions&moderating != 0
	req := chat.Request{
		ID:        in.ID,
		Place:     in.place(),
		From:      person(in.sender(), in.Member.Nick),
		Locale:    in.Locale,
		Listed:    in.isInstalled(),
		Moderator: func(context.Context) (bool, error) { return moderator, nil },
		Action:    in.Data.CustomID,
		Options:   chat.Options{},
	}
	switch in.Type {
	case discordgo.InteractionApplicationCommand:
		req.Kind = chat.Picked
		x.readCommand(&req)
	case discordgo.InteractionApplicationCommandAutocomplete:
		req.Kind = chat.Suggest
		x.readCommand(&req)
	case discordgo.InteractionMessageComponent:
		req.Kind = chat.Click
	case discordgo.InteractionModalSubmit:
		req.Kind = chat.Submit
		for _, row := range in.Data.Rows {
			for _, input := range row.Inputs {
				req.Options[input.CustomID] = input.Value
			}
		}
	default:
		return req, false
	}
	if in.hasMessage() {
		req.Clicked = x.handle(original, in.Message)
	}
	return req, isID(in.ID) && in.Token != "" && req.From.ID != ""
}

func (x *exchange) readCommand(req *chat.Request) {
	data := &x.in.Data
	if len(data.Options) == 0 {
		return
	}
	req.Command = data.Options[0].Name
	for _, o := range data.Options[0].Options {
		value := o.text()
		switch o.Type {
		case discordgo.ApplicationCommandOptionAttachment:
			if file, ok := data.Resolved.Attachments[value]; ok {
				req.Upload = x.upload(file.Filename, file.URL, file.Size)
			}
			continue
		case discordgo.ApplicationCommandOptionUser:
			value = "<@" + value + ">"
		case discordgo.ApplicationCommandOptionChannel:
			value = "<#" + value + ">"
		}
		if strings.Contains(value, "<") {
			for _, mention := range mentionPattern.FindAllStringSubmatch(value, -1) {
				if mention[1] == "@" {
					req.People = append(req.People, data.Resolved.person(mention[2]))
				}
			}
			value = mentionPattern.ReplaceAllString(value, "$1$2")
		}
		req.Options[o.Name] = value
		if o.Focused {
			req.Focus, x.focus = o.Name, o.Type
		}
	}
}
