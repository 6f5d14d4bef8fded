package slack

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"time"

	slackgo "github.com/slack-go/slack"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
	"github.com/hitormiss-bot/hitormiss/internal/relay"
)

// How long a picture may take to be drawn, uploaded and processed.
const (
	pictureWait = 6 * time.Second  // while its message is held back
	pictureLag  = 20 * time.Second // once its message is up
)

const (
	maxUploadAlt = 1000
	// unprocessed marks the Ref of an upload that has not yet been seen ready.
	unprocessed = "?"
)

// upload sends a file and returns its id. With a channel, it is also shared there.
func (a *Adapter) upload(ctx context.Context, w workspace, channel, name, alt string, data []byte) (string, error) {
	var (
		slot   *slackgo.GetUploadURLExternalResponse
		client *slackgo.Client
	)
	err := a.call(ctx, w, beginUpload, shortPatience, func(ctx context.Context, api *slackgo.Client) (err error) {
		client = api
		slot, err = api.GetUploadURLExternalContext(ctx, slackgo.GetUploadURLExternalParameters{
			FileName: name, FileSize: len(data), AltTxt: relay.Clip(alt, maxUploadAlt),
		})
		if err != nil {
			return err
		}
		return answered(slot.FileID, nil)
	})
	if err != nil {
		return "", err
	}
	err = client.UploadToURL(ctx, slackgo.UploadToURLParameters{UploadURL: slot.UploadURL, Filename: name, Reader: bytes.NewReader(data)})
	if err != nil {
		return "", relay.Redact(err)
	}
	return slot.FileID, a.call(ctx, w, completeUpload, shortPatience, func(ctx context.Context, api *slackgo.Client) error {
		done, err := api.CompleteUploadExternalContext(ctx, slackgo.CompleteUploadExternalParameters{
			Files: []slackgo.FileSummary{{ID: slot.FileID, Title: name}}, Channel: channel,
		})
		if err == nil && !done.Ok {
			return errEmptyAnswer
		}
		return err
	})
}

// share puts a text file into a conversation, which works only where the bot is a member.
func (a *Adapter) share(ctx context.Context, place chat.Place, file *chat.File) error {
	_, err := a.upload(ctx, workspaceAt(place), place.Channel, file.Name, "", file.Data)
	return err
}

// prepare gets a picture as far as it can in the time given, going on from
// shown if that is the same picture. One that Slack has refused keeps its Key
// and has no Ref, so that it is not tried again.
func (a *Adapter) prepare(ctx context.Context, w workspace, picture *chat.Picture, shown chat.Shown, limit time.Duration) chat.Shown {
	if picture == nil {
		return chat.Shown{}
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if picture.Key == "" || shown.Key != picture.Key {
		shown = a.send(ctx, w, picture)
	}
	if id, waiting := strings.CutPrefix(shown.Ref, unprocessed); waiting && a.processed(ctx, w, id) {
		shown.Ref = id
	}
	return shown
}

// fileOf returns the id of a picture that is ready for an image block, or "".
func fileOf(shown chat.Shown) string {
	if strings.HasPrefix(shown.Ref, unprocessed) {
		return ""
	}
	return shown.Ref
}

func (a *Adapter) send(ctx context.Context, w workspace, picture *chat.Picture) chat.Shown {
	if a.link.Desk.Crowded() {
		return chat.Shown{}
	}
	var id string
	data, err := picture.Draw(ctx)
	if err == nil {
		id, err = a.upload(ctx, w, "", picture.Name, picture.Alt, data)
	}
	if err == nil {
		return chat.Shown{Key: picture.Key, Ref: unprocessed + id}
	}
	a.link.Log.Debug("leaving out a picture", "platform", Platform, "error", err)
	if refusal(err) != "" {
		return chat.Shown{Key: picture.Key}
	}
	return chat.Shown{}
}

// processed waits for Slack's malware scan. Until it ends the file has no type, and a block that shows it is refused.
func (a *Adapter) processed(ctx context.Context, w workspace, id string) bool {
	for wait := 200 * time.Millisecond; relay.Sleep(ctx, wait) == nil; wait = min(2*wait, 1500*time.Millisecond) {
		var ready bool
		err := a.call(ctx, w, fileInfo, shortPatience, func(ctx context.Context, api *slackgo.Client) error {
			file, _, _, err := api.GetFileInfoContext(ctx, id, 1, 1)
			ready = err == nil && file.Mimetype != ""
			return err
		})
		if ready || refusal(err) != "" || errors.Is(err, chat.NotInstalled) {
			return ready
		}
	}
	return false
}

// attachment is a file that someone has put into a form.
type attachment struct {
	Name string `json:"name"`
	Size int64  `json:"size"`
	URL  string `json:"url_private"`
}

func (a *Adapter) download(ctx context.Context, w workspace, file attachment) ([]byte, error) {
	if file.Size > chat.MaxUpload {
		return nil, chat.ErrTooLarge
	}
	if target := webAddress(file.URL); target == nil || !trusted(a.apiURL, target) {
		return nil, errForeignHost
	}
	in, err := a.installFor(ctx, w)
	if err != nil {
		return nil, err
	}
	var received capped
	if err := a.api(in.Token).GetFileContext(ctx, file.URL, &received); err != nil {
		return nil, relay.Redact(err)
	}
	return received, nil
}

// capped collects a download, which may be larger than it was declared to be.
type capped []byte

func (c *capped) Write(p []byte) (int, error) {
	if len(*c)+len(p) > chat.MaxUpload {
		return 0, chat.ErrTooLarge
	}
	*c = append(*c, p...)
	return len(p), nil
}
