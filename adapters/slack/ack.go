package slack

import (
	"encoding/json"
	"reflect"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
)

// cachedAcks is how many titles have their last acknowledgement kept.
const cachedAcks = 32

// encodedAck is a private message with the acknowledgement that carries it.
type encodedAck struct {
	msg  chat.Message
	body json.RawMessage
}

// encodeAck returns the acknowledgement that carries a message's text and buttons. Many
// are the same each time, such as help and excuses, and comparing costs less than rendering.
func (a *Adapter) encodeAck(msg chat.Message, w workspace) (json.RawMessage, error) {
	msg.Picture = nil
	if last, ok := a.acks.Get(msg.Title); ok && reflect.DeepEqual(last.msg, msg) {
		return last.body, nil
	}
	body, err := json.Marshal(ephemeral(render(msg, w, "")))
	if err == nil && len(msg.Buttons) == 0 { // buttons may name their workspace
		a.acks.Add(msg.Title, encodedAck{msg, body})
	}
	return body, err
}
