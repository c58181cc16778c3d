package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/host"
	"github.com/focus-guard/focus-guard/engine"
)

const (
	maxPayload = 64 << 20
	// canaryTag marks the calls of doctor, whose state is thrown away.
	canaryTag = "canary"
)

// hookFlags describe the registration through which payloads arrive.
type hookFlags struct {
	host, tag, parent, agent string
	json                     bool
	// env is the environment that came with the payload, if any did.
	env map[string]string
}

func (flags *hookFlags) addTo(command *cobra.Command) {
	flags.declare(command.Flags())
	command.MarkFlagsRequiredTogether("parent", "agent")
}

func (flags *hookFlags) declare(set *pflag.FlagSet) {
	set.StringVar(&flags.host, "host", "", "one of "+hostList()+" (default: told from the payload)")
	set.StringVar(&flags.tag, "tag", "", "`NAME` this registration, so that an event which two deliver counts once")
	set.StringVar(&flags.parent, "parent", "", "treat the events as those of a subagent of `SESSION`")
	set.StringVar(&flags.agent, "agent", "", "that subagent's `NAME`")
	set.BoolVar(&flags.json, "json", false, "deny in the host's JSON, with status 0, which survives any shell")
}

// hookAnswer is what the host is told.
type hookAnswer struct {
	host.Answer
	// withoutStdout is a denial in JSON said again by status, in case stdout cannot be written.
	withoutStdout *host.Answer
}

// answerPayload is the whole hook but its streams. It never fails: a fault is an answer
// that lets the call run. Of a payload over the limit, the first maxPayload+1 bytes are enough.
func answerPayload(a *app.App, flags hookFlags, payload []byte) (answer hookAnswer) {
	defer func() {
		if cause := recover(); cause != nil {
			answer = complaint(1, fmt.Errorf("internal error: %v", cause))
		}
		if answer.Status == 1 {
			answer.Status = host.FaultStatus(flags.host, payload)
		}
	}()
	if len(payload) > maxPayload {
		return flags.refuseOversized(payload)
	}
	event, err := host.DecodeStrict(flags.host, payload)
	if _, unknown := errors.AsType[*host.UnknownEventError](err); unknown {
		return complaint(0, fmt.Errorf("%w: it was not judged", err))
	}
	if err != nil {
		return complaint(1, err)
	}
	if event.Kind == "" {
		return hookAnswer{}
	}
	decision := a.Engine().Handle(flags.applyTo(event))
	if decision.Action == engine.Deny && a.StateDir != "" && flags.tag != canaryTag {
		a.Engine().AddStateDir(a.StateDir) // a sandbox may forbid it; the denial names the folder too
	}
	return flags.encode(event, decision)
}

func complaint(status int, err error) hookAnswer {
	return hookAnswer{Answer: host.Answer{Status: status, Stderr: fmt.Appendln(nil, "focus-guard:", err)}}
}

func (flags hookFlags) applyTo(event engine.Event) engine.Event {
	event.Tag, event.Env = flags.tag, flags.env
	// A host that also runs another's hooks delivers through two registrations, whatever their tags.
	if flags.host != "" && flags.host != event.Host {
		event.Tag = flags.host + "/" + flags.tag
	}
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

func (flags hookFlags) encode(event engine.Event, decision engine.Decision) hookAnswer {
	byStatus := host.Encode(event, decision)
	if !flags.json || byStatus.Status == 0 {
		return hookAnswer{Answer: byStatus}
	}
	return hookAnswer{Answer: host.EncodeJSON(event, decision), withoutStdout: &byStatus}
}

// refuseOversized denies what may be a call, since it cannot be judged. A
// refusal of any other event would discard a result or repeat a stop for ever.
func (flags hookFlags) refuseOversized(head []byte) hookAnswer {
	problem := fmt.Errorf("the payload is over the limit of %d MiB", maxPayload>>20)
	if !host.MayBeCall(head) {
		return complaint(1, problem)
	}
	reason := fmt.Sprintf("[FocusGuard] This call was not run: %v.", problem)
	refusal := engine.Decision{Action: engine.Deny, Reason: reason}
	return flags.encode(engine.Event{Host: flags.host, Kind: engine.PreTool}, refusal)
}
