package cli

import (
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/engine"
)

// mayBeRunning is how long after its last event a session may still be within a turn.
// Any other session learns of the workspace's pause at its next prompt.
const mayBeRunning = 6 * time.Hour

const oneSessionUsage = "only the session with this `ID`, or either end of it (default: the whole workspace)"

func pauseCommand(a *app.App) *cobra.Command {
	var session string
	command := &cobra.Command{
		Use:   "pause DURATION",
		Short: "Ease the guard in this workspace for a time, such as 30m or 2h",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, words []string) error {
			length, err := time.ParseDuration(words[0])
			if err != nil || length < time.Second {
				return fmt.Errorf("%q is no length of time; give one such as 90s, 30m or 2h", words[0])
			}
			args := map[string]any{"milliseconds": length.Milliseconds(), "duration": words[0]}
			if session != "" {
				return printCallOn(a, session, "pause", args)
			}
			if err := printCall(a, engine.Caller{}, "pause", args); err != nil {
				return err
			}
			_, err = callRunningSessions(a, "follow-pause")
			return err
		},
	}
	command.Flags().StringVar(&session, "session", "", oneSessionUsage)
	return command
}

func resumeCommand(a *app.App) *cobra.Command {
	var session string
	command := &cobra.Command{
		Use:   "resume",
		Short: "End a pause",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if session != "" {
				return printCallOn(a, session, "resume", nil)
			}
			anyPaused, err := callRunningSessions(a, "end-pause")
			if err != nil {
				return err
			}
			return printCall(a, engine.Caller{}, "resume", map[string]bool{"sessions_paused": anyPaused})
		},
	}
	command.Flags().StringVar(&session, "session", "", oneSessionUsage)
	return command
}

func printCallOn(a *app.App, session, name string, args any) error {
	caller, err := a.Caller(session)
	if err != nil {
		return err
	}
	return printCall(a, caller, name, args)
}

// callRunningSessions goes from the oldest to the newest, which so stays the newest. It reports whether any said true.
func callRunningSessions(a *app.App, name string) (anyTrue bool, err error) {
	sessions, err := a.Engine().Sessions()
	if err != nil {
		return false, err
	}
	workspace := engine.Workspace(".")
	sessions = slices.DeleteFunc(sessions, func(s engine.SessionInfo) bool { return s.Workspace != workspace })
	for at, session := range slices.Backward(sessions) {
		if at > 0 && time.Since(session.Updated) > mayBeRunning {
			continue
		}
		var said bool
		if err := a.Engine().Call(app.CallerOf(session), name, nil, &said); err != nil {
			return anyTrue, err
		}
		anyTrue = anyTrue || said
	}
	return anyTrue, nil
}
