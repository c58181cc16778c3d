package host

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/engine"
)

// Answer is what a hook process prints, and its exit status.
type Answer struct {
	Stdout, Stderr []byte
	Status         int
}

// denied is the exit status that every host reads as a refusal.
const denied = 2

// maxText bounds each text in a JSON answer, in bytes. ZCode drops an answer
// over 32 KB, and Claude Code moves a text over 10,000 characters to a file.
const maxText = 9000

// reply holds the only keys that all the hosts accept: an unknown one voids Codex's answer.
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
}

// Encode puts a decision in the terms of the event's host. No objection is
// silence, since "allow" would skip the user's own confirmations.
func Encode(event engine.Event, decision engine.Decision) Answer {
	objects := decision.Action != engine.Pass && decision.Action != ""
	// Codex and ZCode ignore a refusal that has no reason.
	reason := cmp.Or(strings.TrimSpace(decision.Reason), "[FocusGuard] refused")
	answer := reply{SystemMessage: clip(decision.Notice)}
	switch {
	case event.Kind == "":
		return Answer{}
	case event.Kind == engine.Stop || event.Kind == engine.SubagentStop:
		// A mere note has no place here: it would restart the model or void the answer.
		if objects {
			answer.Decision, answer.Reason = "block", clip(lines(reason, decision.Context))
		}
	case !objects:
		answer.Specific = note(event, decision.Context)
	case event.Kind != engine.PreTool:
		// Blocking now would discard the person's prompt or the tool's result.
		answer.Specific = note(event, lines(reason, decision.Context))
	case decision.Action == engine.Ask && event.Host != codex: // Codex answers "ask" by running the tool
		answer.Specific = &specific{Event: eventName(event), Permission: "ask", Reason: clip(reason), Context: clip(decision.Context)}
	default:
		return deny(event.Host, lines(reason, decision.Context), decision.Notice)
	}
	return Answer{Stdout: answer.bytes()}
}

func deny(host, reason, notice string) Answer {
	answer := Answer{Status: denied}
	if host == claude || host == dsh {
		answer.Stdout = reply{SystemMessage: clip(notice)}.bytes()
	} else {
		reason = lines(reason, notice) // the others do not read stdout after a denial
	}
	answer.Stderr = []byte(reason + "\n")
	return answer
}

func note(event engine.Event, context string) *specific {
	if context == "" {
		return nil
	}
	return &specific{Event: eventName(event), Context: clip(context)}
}

// eventName must be the name that the host sent, or it discards the answer.
func eventName(event engine.Event) string {
	switch {
	case event.Kind == engine.SessionStart:
		return "SessionStart"
	case event.Kind == engine.Prompt:
		return "UserPromptSubmit"
	case event.Kind == engine.PreTool:
		return "PreToolUse"
	case event.Tool.Failed && (event.Host == zcode || event.Host == claude):
		return "PostToolUseFailure"
	}
	return "PostToolUse"
}

func (r reply) bytes() []byte {
	if r == (reply{}) {
		return nil
	}
	return marshal(r)
}

// marshal writes one line, leaving < and & readable.
func marshal(value any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // strings and decoded JSON always encode
	return out.Bytes()
}

func lines(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n")
}

func clip(text string) string {
	if len(text) <= maxText {
		return text
	}
	return strings.ToValidUTF8(text[:maxText], "") + "…"
}
