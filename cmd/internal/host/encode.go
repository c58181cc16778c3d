package host

import (
	"cmp"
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

// denialForm is how a denial travels.
type denialForm int

const (
	byStatus denialForm = iota // status 2, with the reason on stderr
	byJSON                     // status 0, with the host's own JSON on stdout
)

// maxText bounds each text in a JSON answer, in bytes. ZCode drops an answer
// over 32 KB, and Claude Code moves a text over 10,000 characters to a file.
const maxText = 9000

// Encode puts a decision in the terms of the event's host. No objection is
// silence, since "allow" would skip the user's own confirmations. A denial is
// exit status 2, with the reason on stderr.
func Encode(event engine.Event, decision engine.Decision) Answer {
	return encode(event, decision, byStatus)
}

// EncodeJSON is [Encode], but a denial is the host's own JSON, with status 0. That
// survives a shell which changes exit statuses, as PowerShell turns 2 into 1.
func EncodeJSON(event engine.Event, decision engine.Decision) Answer {
	return encode(event, decision, byJSON)
}

func encode(event engine.Event, decision engine.Decision, form denialForm) Answer {
	if event.Kind == "" {
		return Answer{}
	}
	decision.Action = cmp.Or(decision.Action, engine.Pass)
	// Codex and ZCode ignore a refusal that has no reason.
	decision.Reason = cmp.Or(strings.TrimSpace(decision.Reason), "[FocusGuard] refused")
	c, _ := codecNamed(event.Host) // a host with no codec gets the most widely read answer
	return c.encode(event, decision, form)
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
