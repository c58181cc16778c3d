package cli

import (
	"errors"
	"io/fs"
	"time"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/audit"
)

// objection is the audit record of one statute's refusal, as rules/approval/commands/why.star takes it.
type objection map[string]string

func whyCommand(a *app.App) *cobra.Command {
	return &cobra.Command{
		Use:   "why",
		Short: "Explain this workspace's last refusal, and how to change it",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			refusal, err := lastRefusal(trail.LogPath(a.Engine(), nil))
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
			var caller engine.Caller
			if len(refusal) > 0 {
				if session := a.Engine().Session(refusal[0]["session"]); session.Workspace != "" {
					caller.Host, caller.Session = session.Host, session.ID
				}
			}
			return printCall(a, caller, "why", map[string]any{"objections": refusal})
		},
	}
}

// lastRefusal returns the objections behind the log's last denial or send-back. A send-back may have several.
func lastRefusal(log string) (refusal []objection, err error) {
	var last audit.Record
	err = audit.Read(log, func(entry audit.Entry) error {
		event := trail.Event{Outcome: trail.Detail(entry, "outcome")}
		if !event.CostARoundTrip() {
			return nil
		}
		isSameEvent := len(refusal) > 0 && entry.Session == last.Session && entry.Time.Equal(last.Time)
		if !isSameEvent || event.Outcome != "send_back" || refusal[0]["reason"] != trail.Detail(entry, "reason") {
			refusal = nil
		}
		refusal, last = append(refusal, objectionOf(entry)), entry.Record
		return nil
	})
	return refusal, err
}

func objectionOf(entry audit.Entry) objection {
	found := objection{
		"time": entry.Time.Local().Format(time.DateTime), "session": entry.Session,
		"seq": entry.Seq, "action": entry.Action, "evidence": entry.Evidence,
	}
	for _, name := range []string{"outcome", "statute", "reason", "tool", "signature", "redline", "request", "loss"} {
		found[name] = trail.Detail(entry, name)
	}
	return found
}
