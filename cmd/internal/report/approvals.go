package report

import (
	"cmp"
	"time"

	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
)

// approvals is the page's count of requests, and the newest of them in full.
type approvals struct {
	RequestCount, Granted int
	Approvals             newest[*approval]

	// Replayed is set where the events did not happen, but would have. No request then waits for an answer.
	Replayed bool

	byStep    recent[int, *approval]
	byCommand recent[name, *approval]
}

// approval is a request or an appeal, and what came of it. Any step may be nil,
// since a log can begin or end halfway.
type approval struct {
	Source                     *source
	Request, Ruling, Execution *trail.Event
	Appeal                     *trail.Event // a request of another kind that followed Request
}

// First is the earliest step that the log holds.
func (a *approval) First() *trail.Event { return cmp.Or(a.Request, a.Ruling, a.Execution) }

// Start is the time of that step.
func (a *approval) Start() time.Time { return a.First().Time }

// Granted reports whether a person's last word was yes.
func (a *approval) Granted() bool {
	return a.Execution != nil || a.Ruling != nil && a.Ruling.Meaning.Kind == "grant"
}

// addStep follows refs, and where a record has none, as in the original's logs,
// joins the steps that name the same command in the same session. It reports
// whether the event puts a new question to the person.
func (all *approvals) addStep(from *source, e *trail.Event) (asks bool) {
	kind, about := e.Meaning.Kind, name{from, e.Session, e.Evidence}
	if kind != "request" && kind != "grant" && kind != "rejection" && kind != "execution" || e.Outcome == "observed" {
		return false
	}
	a := all.byCommand.get(about)
	if e.Cause != nil {
		a = cmp.Or(all.byStep.get(e.Cause.Number), a)
	}
	isNew := a == nil || kind == "request" && (all.Replayed || !a.repeatedBy(e))
	if isNew {
		a = &approval{Source: from}
	} else if a.Granted() {
		all.Granted--
	}
	if a.take(e); a.Granted() {
		all.Granted++
	}
	if isNew {
		all.RequestCount++
		all.Approvals.add(a)
	}
	all.byStep.put(e.Number, a)
	all.byCommand.put(about, a)
	return isNew && kind == "request"
}

func (a *approval) take(e *trail.Event) {
	switch e.Meaning.Kind {
	case "request":
		if a.Request = cmp.Or(a.Request, e); e.Action != a.Request.Action {
			a.Appeal = e
		}
	case "execution":
		a.Execution = e
	default:
		a.Ruling = e
	}
}

// repeatedBy reports whether the agent appealed, or asked again in the same task, while it waited.
func (a *approval) repeatedBy(e *trail.Event) bool {
	waiting := a.Request != nil && a.Ruling == nil && a.Execution == nil
	return waiting && a.Request.Request == e.Request && (e.Action != a.Request.Action || taskOf(e) == taskOf(a.Request))
}
