package report

import (
	"cmp"

	"github.com/focus-guard/focus-guard/cmd/internal/trail"
)

// approval is a request or an appeal, and what came of it. Any step may be nil,
// since a log can begin or end halfway.
type approval struct {
	Request, Ruling, Execution *trail.Event
	Appeal                     *trail.Event // a request of another kind that followed Request
}

// First is the earliest step that the log holds.
func (a *approval) First() *trail.Event { return cmp.Or(a.Request, a.Ruling, a.Execution) }

// Granted reports whether a person's last word was yes.
func (a *approval) Granted() bool {
	return a.Execution != nil || a.Ruling != nil && a.Ruling.Meaning.Kind == "grant"
}

// approvalsOf follows refs, and where a record has none, as in the original's
// logs, joins the steps that name the same command in the same session.
func approvalsOf(events []*trail.Event) (all []*approval) {
	type subject struct{ session, command string }
	byStep, latest := map[*trail.Event]*approval{}, map[subject]*approval{}
	for _, e := range events {
		kind, about := e.Meaning.Kind, subject{e.Session, e.Evidence}
		if kind != "request" && kind != "grant" && kind != "rejection" && kind != "execution" {
			continue
		}
		a := cmp.Or(byStep[e.Cause], latest[about])
		if a == nil || kind == "request" && !a.repeatedBy(e) {
			a = &approval{}
			all = append(all, a)
		}
		switch kind {
		case "request":
			if a.Request = cmp.Or(a.Request, e); e.Action != a.Request.Action {
				a.Appeal = e
			}
		case "execution":
			a.Execution = e
		default:
			a.Ruling = e
		}
		byStep[e], latest[about] = a, a
	}
	return all
}

// repeatedBy reports whether the agent asked again, or appealed, while it waited.
func (a *approval) repeatedBy(e *trail.Event) bool {
	return a.Request != nil && a.Ruling == nil && a.Execution == nil && a.Request.Request == e.Request
}
