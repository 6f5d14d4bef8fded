package discord

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/relay"
)

// The kinds of first answer.
const (
	answerMessage  = discordgo.InteractionResponseChannelMessageWithSource
	answerThinking = discordgo.InteractionResponseDeferredChannelMessageWithSource
	answerNothing  = discordgo.InteractionResponseDeferredMessageUpdate
	answerEdit     = discordgo.InteractionResponseUpdateMessage
	answerOffer    = discordgo.InteractionApplicationCommandAutocompleteResult
	answerForm     = discordgo.InteractionResponseModal
)

// inlineReserve is the part of ackWindow that is saved for answering in the
// HTTP response, should the callback not get through.
const inlineReserve = 500 * time.Millisecond

// exchange is one interaction's relay.Exchange, on either transport.
type exchange struct {
	*Adapter
	in      *interaction
	hook    webhook
	arrived time.Time
	focus   discordgo.ApplicationCommandOptionType // of the option being typed

	overHTTP bool
	inline   []byte // the first answer, if it is to be the HTTP response

	answered discordgo.InteractionResponseType // zero until then
	posted   sent                              // the message that the first answer made, if Discord told
}

// serve hands an interaction to the desk. The channel is closed when it has
// been acknowledged, and is nil if there is nothing to answer.
func (a *Adapter) serve(in *interaction, overHTTP bool) (*exchange, <-chan struct{}) {
	x := &exchange{
		Adapter:  a,
		in:       in,
		hook:     webhook{app: in.App, token: in.Token, issued: a.link.Now()},
		arrived:  time.Now(),
		overHTTP: overHTTP,
	}
	req, ok := x.request()
	if !ok {
		return nil, nil
	}
	return x, a.link.Desk.Serve(req, x)
}

// Complete has nothing to add: an interaction comes whole.
func (*exchange) Complete(context.Context, *chat.Request) {}

// Acknowledge implements relay.Exchange.
func (x *exchange) Acknowledge(ctx context.Context, reply *chat.Reply) error {
	body, err := x.firstAnswer(reply)
	if err != nil {
		return err
	}
	if x.overHTTP && x.isLastWord(reply) {
		x.inline = body.data
		return nil
	}
	// Calls that follow an HTTP response can overtake it. After a callback they cannot.
	if x.overHTTP {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, x.arrived.Add(ackWindow-inlineReserve))
		defer cancel()
	}
	err = x.callBack(ctx, body, x.needsID(reply))
	if x.overHTTP && err != nil && !isRefusal(err) {
		x.inline = body.data
		return nil
	}
	return err
}

// mode returns the nearest mode to the reply's that this interaction allows.
func (x *exchange) mode(reply *chat.Reply) chat.Mode {
	switch reply.Mode {
	case chat.Public, chat.Silent:
		return reply.Mode
	case chat.Replace, chat.Confirm:
		if x.in.hasMessage() {
			return reply.Mode
		}
	}
	return chat.Private
}

func (x *exchange) firstAnswer(reply *chat.Reply) (content, error) {
	if x.in.Type == discordgo.InteractionApplicationCommandAutocomplete {
		// Suggestions cannot be put off, and nothing else can be said in their place.
		var suggestions []string
		if reply != nil {
			suggestions = reply.Suggestions
		}
		return answer(x, answerOffer, new(renderOffer(suggestions, x.focus)))
	}
	if reply == nil {
		return x.deferral()
	}
	if reply.Mode == chat.OpenForm && x.in.Type != discordgo.InteractionModalSubmit {
		if form, ok := renderForm(reply.Form); ok {
			return answer(x, answerForm, &form)
		}
	}
	switch x.mode(reply) {
	case chat.Public:
		return answer(x, answerMessage, new(render(reply.Message)))
	case chat.Private:
		return answer(x, answerMessage, new(private(render(reply.Message))))
	case chat.Replace:
		x.late.callOff(x.in.sender().ID, x.in.Message.ID)
		return answer(x, answerEdit, new(render(reply.Message)))
	default:
		return x.deferral()
	}
}

func (x *exchange) deferral() (content, error) {
	type loading struct {
		Flags discordgo.MessageFlags `json:"flags"`
	}
	if x.in.hasMessage() {
		return answer[loading](x, answerNothing, nil)
	}
	return answer(x, answerThinking, &loading{discordgo.MessageFlagsEphemeral})
}

// answer encodes the first answer and notes its kind.
func answer[T any](x *exchange, kind discordgo.InteractionResponseType, data *T) (content, error) {
	x.answered = kind
	return encode(struct {
		Type discordgo.InteractionResponseType `json:"type"`
		Data *T                                `json:"data,omitempty"`
	}{kind, data})
}

func private(m message) message {
	m.Flags = discordgo.MessageFlagsEphemeral
	return m
}

// isLastWord reports whether Deliver will have no call to make.
func (x *exchange) isLastWord(reply *chat.Reply) bool {
	switch x.answered {
	case answerOffer, answerForm:
		return true
	case answerMessage, answerEdit:
		return !hasFiles(reply.Message) && reply.Aside == nil && !x.needsID(reply)
	default:
		return x.answered == answerNothing && reply != nil && reply.Mode == chat.Silent
	}
}

func (x *exchange) needsID(reply *chat.Reply) bool {
	return x.answered == answerMessage && reply.Mode == chat.Public && reply.Sent != nil
}

func hasFiles(msg chat.Message) bool { return msg.Picture != nil || msg.File != nil }

// callBack sends the first answer. No limiter stands in its way, as there is no time to wait for one.
func (x *exchange) callBack(ctx context.Context, body content, withID bool) error {
	to := route{path: "/interactions/" + x.in.ID + "/" + x.in.Token + "/callback", token: x.in.Token}
	if withID {
		to.path += "?with_response=true"
	}
	unsure := false
	for attempt := 1; ; attempt++ {
		data, err := x.api.send(ctx, call{method: http.MethodPost, route: to, body: body})
		if err == nil {
			x.posted = postedBy(data)
			return nil
		}
		if unsure && hasCode(err, discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged) {
			return nil
		}
		wait := x.timing.retry
		if limit, ok := errors.AsType[chat.LimitError](err); ok {
			wait = limit.Wait
		} else {
			unsure = true
		}
		tooLate := time.Since(x.arrived)+wait > ackWindow-inlineReserve
		if isRefusal(err) || attempt == maxAttempts || tooLate || relay.Sleep(ctx, wait) != nil {
			return err
		}
	}
}

// postedBy returns the message in a callback's answer, if it has one.
func postedBy(data []byte) sent {
	var answer struct {
		Resource struct {
			Message sent `json:"message"`
		} `json:"resource"`
	}
	if len(data) == 0 || json.Unmarshal(data, &answer) != nil {
		return sent{}
	}
	return answer.Resource.Message
}
