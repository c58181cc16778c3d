package engine

import (
	"encoding/json"
	"slices"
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
	// Untried names the statutes that were not tried, because the event belongs to no known session.
	Untried []string `json:"untried,omitempty"`
}

// Preview returns what Handle would decide, and writes nothing. An event of no
// known session is judged as one of a session that has already investigated.
func (e *Engine) Preview(event Event) Decision {
	r, result := e.evaluateDry(event)
	defer r.close()
	return result.Decision
}

// Explain is Preview with the reasoning.
func (e *Engine) Explain(event Event) (Explanation, error) {
	r, result := e.evaluateDry(event)
	defer r.close()
	explanation := Explanation{Decision: result.Decision}
	if result.err != nil || result.verdict == nil {
		return explanation, nil
	}
	explanation.Untried = slices.Compact(slices.Sorted(slices.Values(result.untried)))
	detail, err := result.callRule(explainScript, "explain",
		result.ctx, result.subject, result.findings(), result.verdict)
	if err != nil {
		return explanation, script.Locate(err)
	}
	return explanation, script.Export(detail, &explanation.Detail)
}

func (e *Engine) evaluateDry(event Event) (*run, outcome) {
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
	r := e.beginWith(event, saved)
	r.scratch, r.dryRun = scratch, true
	result := r.evaluate(time.Now().Add(ruleTime), false, func(bool) {})
	result.recordFailure(event)
	result.Notice = r.writeAudit(result.ctx)
	return r, result
}

// preview sends a call through the hook's own pipeline from inside a command, and keeps nothing of it.
func (r *run) preview(tool Tool) (starlark.Value, error) {
	defer r.session.Checkpoint()()
	event, dryRun, notices := r.event, r.dryRun, r.notices
	defer func() { r.event, r.dryRun, r.notices = event, dryRun, notices }()
	r.event.Kind, r.event.Tool, r.dryRun = PreTool, tool, true
	result := r.evaluate(time.Now().Add(ruleTime), false, func(bool) {})
	if result.err != nil || result.verdict == nil {
		return starlark.None, result.err
	}
	return starlark.Tuple{result.subject, result.verdict}, nil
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
