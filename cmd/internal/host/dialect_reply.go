package host

import (
	"cmp"
	"encoding/json"

	"github.com/focus-guard/focus-guard/engine"
)

// replyDialect says how a host's reading of Claude Code's answers differs.
type replyDialect struct {
	// asks is set where "ask" opens a dialog. Elsewhere it becomes a denial.
	asks bool
	// failureEvent is set where a failed call arrives as PostToolUseFailure. The
	// codec must then set Failed for that event alone: the wrong name voids the answer.
	failureEvent bool
	// noticeBesideDenial is set where systemMessage is read together with a denial.
	noticeBesideDenial bool
	// rewrites is set where updatedInput alone changes a call and leaves the permission prompt in place.
	rewrites bool
	// callEvent is the name of the event before a call, where that is not PreToolUse.
	callEvent string
}

// reply holds the only keys that all the dialects accept: an unknown one voids Codex's answer.
type reply struct {
	Decision      string    `json:"decision,omitempty"`
	Reason        string    `json:"reason,omitempty"`
	SystemMessage string    `json:"systemMessage,omitempty"`
	Specific      *specific `json:"hookSpecificOutput,omitempty"`
}

type specific struct {
	Event      string `json:"hookEventName"`
	Permission string `json:"permissionDecision,omitempty"`
	Reason     string `json:"permissionDecisionReason,omitempty"`
	Context    string `json:"additionalContext,omitempty"`
	// Input never goes with "allow", which would skip the person's confirmation.
	Input json.RawMessage `json:"updatedInput,omitempty"`
}

func (d replyDialect) encode(event engine.Event, decision engine.Decision, form denialForm) Answer {
	objects := decision.Action != engine.Pass
	answer := reply{SystemMessage: clip(decision.Notice)}
	switch {
	case event.Kind == engine.Interrupt: // The model has no next step to hear anything in.
	case event.Kind == engine.Stop || event.Kind == engine.SubagentStop:
		// A mere note has no place here: it would restart the model or void the answer.
		if objects {
			answer.Decision, answer.Reason = "block", clip(lines(decision.Reason, decision.Context))
		}
	case !objects && d.rewrites && event.Kind == engine.PreTool && json.Valid([]byte(decision.Input)):
		answer.Specific = &specific{Event: d.eventName(event), Context: clip(decision.Context)}
		answer.Specific.Input = json.RawMessage(decision.Input)
	case !objects:
		answer.Specific = d.note(event, decision.Context)
	case event.Kind != engine.PreTool:
		// Blocking now would discard the person's prompt or the tool's result.
		answer.Specific = d.note(event, lines(decision.Reason, decision.Context))
	case decision.Action == engine.Ask && d.asks:
		answer.Specific = d.permission("ask", decision.Reason)
		answer.Specific.Context = clip(decision.Context)
	default:
		return d.deny(lines(decision.Reason, decision.Context), decision.Notice, form)
	}
	return unlessEmpty(answer)
}

func (d replyDialect) deny(reason, notice string, form denialForm) Answer {
	var answer reply
	if d.noticeBesideDenial {
		answer.SystemMessage = clip(notice)
	} else {
		reason = lines(reason, notice)
	}
	if form == byJSON {
		answer.Specific = d.permission("deny", reason)
		return unlessEmpty(answer)
	}
	return Answer{Stdout: unlessEmpty(answer).Stdout, Stderr: []byte(reason + "\n"), Status: denied}
}

func (d replyDialect) permission(verdict, reason string) *specific {
	return &specific{Event: d.beforeCall(), Permission: verdict, Reason: clip(reason)}
}

func (d replyDialect) note(event engine.Event, context string) *specific {
	if context == "" {
		return nil
	}
	return &specific{Event: d.eventName(event), Context: clip(context)}
}

// eventName must be the name that the host sent, or it discards the answer.
func (d replyDialect) eventName(event engine.Event) string {
	switch {
	case event.Kind == engine.SessionStart:
		return "SessionStart"
	case event.Kind == engine.Prompt:
		return "UserPromptSubmit"
	case event.Kind == engine.PreTool:
		return d.beforeCall()
	case event.Tool.Failed && d.failureEvent:
		return "PostToolUseFailure"
	}
	return "PostToolUse"
}

func (d replyDialect) beforeCall() string { return cmp.Or(d.callEvent, "PreToolUse") }
