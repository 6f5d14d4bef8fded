package slack

import (
	"context"
	"time"

	"github.com/hitormiss-bot/hitormiss/internal/chat"
)

const (
	appUninstalled = "app_uninstalled"
	tokensRevoked  = "tokens_revoked"

	// eventTimeout fits the work into the 3 s that an acknowledgement has.
	eventTimeout = 2500 * time.Millisecond
	// clockSkew is how far Slack's clock may be ahead of ours.
	clockSkew = time.Minute
)

// event is a delivery of the Events API.
type event struct {
	Type         string `json:"type"`
	Challenge    string `json:"challenge"`
	TeamID       string `json:"team_id"`
	EnterpriseID string `json:"enterprise_id"`
	Time         int64  `json:"event_time"`
	Event        struct {
		Type   string `json:"type"`
		Tokens struct {
			Bot []string `json:"bot"`
		} `json:"tokens"`
	} `json:"event"`
	Authorizations []struct {
		EnterpriseID string `json:"enterprise_id"`
		Org          bool   `json:"is_enterprise_install"`
	} `json:"authorizations"`
}

func (e event) removesBot() bool {
	return e.Event.Type == appUninstalled || (e.Event.Type == tokensRevoked && len(e.Event.Tokens.Bot) > 0)
}

func (e event) installID() string {
	switch {
	case len(e.Authorizations) > 0 && e.Authorizations[0].Org:
		return e.Authorizations[0].EnterpriseID
	case e.TeamID == "":
		return e.EnterpriseID
	}
	return e.TeamID
}

// takeEvent reports whether an event has been dealt with. If not, it must stay
// unacknowledged, so that Slack sends it again.
func (a *Adapter) takeEvent(e event) bool {
	if !e.removesBot() || e.installID() == "" {
		return true
	}
	ctx, cancel := context.WithTimeout(context.Background(), eventTimeout)
	defer cancel()
	err := a.uninstall(ctx, e)
	if err != nil {
		a.link.Log.Warn("removing a Slack install", "install", e.installID(), "error", err)
	}
	return err == nil
}

func (a *Adapter) uninstall(ctx context.Context, e event) error {
	if stale, err := a.superseded(ctx, e); stale || err != nil {
		return err
	}
	if err := a.keys.delete(ctx, e.installID()); err != nil {
		return err
	}
	communities := []chat.Community{workspaceOf(e.EnterpriseID, e.TeamID).community()}
	if a.cfg.Installs != nil {
		var err error
		if communities, err = a.cfg.Installs.InstallCommunities(ctx, e.installID()); err != nil {
			return err
		}
	}
	var deletions []<-chan error
	for _, community := range communities {
		// A workspace can have the app both by itself and through its organisation.
		other, err := a.keys.covering(ctx, workspace(community.ID))
		if err != nil {
			return err
		}
		if other.Token == "" {
			deletions = append(deletions, a.link.Desk.Removed(community))
		}
	}
	return awaitAll(ctx, deletions)
}

// awaitAll returns the first failure. What outlasts ctx goes on, and is found done when Slack asks again.
func awaitAll(ctx context.Context, outcomes []<-chan error) error {
	for _, outcome := range outcomes {
		select {
		case err := <-outcome:
			if err != nil {
				return err
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// superseded reports whether the app has been added again since the event.
// Unless the event is clearly the later of the two, the token itself decides.
func (a *Adapter) superseded(ctx context.Context, e event) (bool, error) {
	in, err := a.keys.load(ctx, e.installID())
	if err == nil && in.Token == "" {
		in, err = a.home(ctx)
	}
	if err == nil && in.ID == e.installID() && time.Unix(e.Time, 0).Before(in.Since.Add(clockSkew)) {
		if _, err = a.identify(ctx, in.Token); err == nil {
			return true, nil
		}
	}
	if tokenDead(err) {
		return false, nil
	}
	return false, err
}
