package engine

import (
	"encoding/json"
	"time"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/engine/internal/script"
	"github.com/focus-guard/focus-guard/engine/internal/session"
)

// Explanation is a Decision and how the rules reached it.
type Explanation struct {
	Decision
	// Detail is what rules/explain.star makes of the event and its findings.
	Detail json.RawMessage `json:"detail,omitempty"`
}

// Preview returns what Handle would decide, and writes nothing. An event of no
// known session is judged as one of a session that has already investigated.
func (e *Engine) Preview(event Event) Decision {
	s, h := e.rehearse(event)
	defer s.close()
	return h.Decision
}

// Explain is Preview with the reasoning.
func (e *Engine) Explain(event Event) (Explanation, error) {
	s, h := e.rehearse(event)
	defer s.close()
	explanation := Explanation{Decision: h.Decision}
	if h.err != nil || h.verdict == nil {
		return explanation, nil
	}
	detail, err := h.callRule(explainScript, "explain", h.ctx, h.subject, starlark.NewList(h.findings), h.verdict)
	if err != nil {
		return explanation, script.Locate(err)
	}
	return explanation, script.Export(detail, &explanation.Detail)
}

func (e *Engine) rehearse(event Event) (*sitting, hearing) {
	saved := session.Scratch()
	if event.Cwd == "" {
		event.Cwd = absolute(".")
	}
	if event.Session != "" && e.options.StateDir != "" {
		saved = session.Peek(e.options.StateDir, event.Session)
	}
	scratch := saved.Fact("workspace") == ""
	if scratch {
		saved.SetFact("workspace", e.scratchWorkspace(event.Cwd))
	}
	s := e.sitWith(event, saved)
	s.scratch, s.dryRun = scratch, true
	h := s.hear(time.Now().Add(ruleTime), false, func(bool) {})
	h.settle(event)
	h.Notice = s.conclude(h.ctx)
	return s, h
}

// scratchWorkspace is fixed at its first event, as any session's is.
func (e *Engine) scratchWorkspace(cwd string) string {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.scratch.cwd != cwd {
		e.scratch.cwd, e.scratch.workspace = cwd, Workspace(cwd)
	}
	return e.scratch.workspace
}
