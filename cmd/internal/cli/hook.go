package cli

import (
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/engine/host"
)

const (
	maxPayload = 64 << 20
	// canaryTag marks the calls of doctor, whose state is thrown away.
	canaryTag = "canary"
)

type hookFlags struct{ host, tag, parent, agent string }

func hookCommand(a *app.App) *cobra.Command {
	var flags hookFlags
	command := &cobra.Command{
		Use:   "hook",
		Short: "Decide the event that a host sends on stdin",
		Long: `Decide the event that a host sends on stdin.

No objection is exit status 0 and silence. A denial is status 2, with the reason
on stderr. Status 1 means that the hook itself was misused.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return runHook(a, flags) },
	}
	command.Flags().StringVar(&flags.host, "host", "", "zcode, dsh, dsh-bridge, claude or codex (default: told from the payload)")
	command.Flags().StringVar(&flags.tag, "tag", "", "`NAME` this registration, so that an event which two deliver counts once")
	command.Flags().StringVar(&flags.parent, "parent", "", "treat the events as those of a subagent of `SESSION`")
	command.Flags().StringVar(&flags.agent, "agent", "", "that subagent's `NAME`")
	command.MarkFlagsRequiredTogether("parent", "agent")
	return command
}

func runHook(a *app.App, flags hookFlags) (err error) {
	// Go exits with 2 on a fatal error, which hosts would read as a denial.
	debug.SetTraceback("crash")
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()

	payload, err := io.ReadAll(io.LimitReader(os.Stdin, maxPayload+1))
	if err != nil {
		return fmt.Errorf("cannot read the payload: %w", err)
	}
	if len(payload) > maxPayload {
		return refuseOversized(payload)
	}
	event, err := host.Decode(flags.host, payload)
	if err != nil || event.Kind == "" {
		return err
	}
	decision := a.Engine().Handle(flags.applyTo(event))
	if decision.Action == engine.Deny && a.StateDir != "" && flags.tag != canaryTag {
		a.Engine().AddStateDir(a.StateDir) // a sandbox may forbid it; the denial names the folder too
	}
	return answer(host.Encode(event, decision))
}

func (flags hookFlags) applyTo(event engine.Event) engine.Event {
	event.Tag = flags.tag
	if flags.parent == "" {
		return event
	}
	event.Session, event.Human = flags.parent, false
	event.Agent = strings.TrimSuffix(flags.agent+"/"+event.Agent, "/")
	if event.Kind == engine.Stop {
		event.Kind = engine.SubagentStop
	}
	return event
}

// refuseOversized denies what may be a call, since it cannot be judged. A
// refusal of any other event would discard a result or repeat a stop for ever.
func refuseOversized(head []byte) error {
	problem := fmt.Errorf("the payload is over the limit of %d MiB", maxPayload>>20)
	if !host.MayBeCall(head) {
		return problem
	}
	io.Copy(io.Discard, os.Stdin) // a host may take a broken pipe for a failed hook
	refusal := engine.Decision{Action: engine.Deny, Reason: "[FocusGuard] This call was not run: " + problem.Error() + "."}
	return answer(host.Encode(engine.Event{Kind: engine.PreTool}, refusal))
}

func answer(answer host.Answer) error {
	if len(answer.Stdout) > 0 {
		os.Stdout.Write(answer.Stdout)
	}
	if len(answer.Stderr) > 0 {
		os.Stderr.Write(answer.Stderr)
	}
	if answer.Status != 0 {
		return app.Exit(answer.Status)
	}
	return nil
}
