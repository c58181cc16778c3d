package report

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/focus-guard/focus-guard/cmd/internal/trail"
	"github.com/focus-guard/focus-guard/engine/audit"
)

// page is everything that the template shows.
type page struct {
	Language string
	Verdict  audit.Verdict
	From, To time.Time

	Records, Skipped, Sessions int
	TaskCount, QuietTasks      int
	Total                      tally
	KPI                        float64
	Settlements                int
	RequestCount, Granted      int

	Statutes, Causes []*tally
	Approvals        []*approval // newest first, like Tasks
	Tasks            []*task
	OlderApprovals   int
	OlderTasks       int
}

// tally counts what the guard answered, under one statute or for one cause.
type tally struct {
	Name                              string
	Example                           *trail.Event
	Denied, SentBack, Asked, Observed int
}

// RoundTrips is how often the model or the person had to answer the guard.
func (t *tally) RoundTrips() int { return t.Denied + t.SentBack + t.Asked }

// All includes what would have cost a round trip had it been enforced.
func (t *tally) All() int { return t.RoundTrips() + t.Observed }

func (t *tally) count(e *trail.Event) {
	switch e.Outcome {
	case "deny":
		t.Denied++
	case "send_back":
		t.SentBack++
	case "ask":
		t.Asked++
	case "observed":
		t.Observed++
	}
}

const causesShown = 6

func newPage(events []*trail.Event, limit int) *page {
	p := &page{Records: len(events)}
	sessions := map[string]bool{}
	for _, e := range events {
		sessions[e.Session] = true
		p.Total.count(e)
		p.widen(e.Time)
	}
	p.Sessions = len(sessions)
	p.Statutes = rank(events, func(e *trail.Event) string { return e.Statute })
	p.Causes, _ = first(rank(events, func(e *trail.Event) string { return e.Action }), causesShown)

	approvals := approvalsOf(events)
	p.RequestCount = len(approvals)
	for _, a := range approvals {
		if a.Granted() {
			p.Granted++
		}
	}
	slices.Reverse(approvals)
	p.Approvals, p.OlderApprovals = first(approvals, limit)

	tasks := tasksOf(events)
	p.sumUp(tasks)
	slices.Reverse(tasks)
	p.Tasks, p.OlderTasks = first(tasks, limit)
	return p
}

func (p *page) widen(at time.Time) {
	if !at.IsZero() && (p.From.IsZero() || at.Before(p.From)) {
		p.From = at
	}
	if at.After(p.To) {
		p.To = at
	}
}

func (p *page) sumUp(tasks []*task) {
	chinese := 0
	for _, t := range tasks {
		p.KPI, p.Settlements = p.KPI+t.KPI, p.Settlements+t.Settlements
		if !t.Begun {
			continue
		}
		if p.TaskCount++; t.RoundTrips() == 0 {
			p.QuietTasks++
		}
		if t.inChinese() {
			chinese++
		}
	}
	if p.Language = "en"; 2*chinese > p.TaskCount {
		p.Language = "zh"
	}
}

// rank tallies the guard's answers by name, costliest first.
func rank(events []*trail.Event, nameOf func(*trail.Event) string) []*tally {
	byName := map[string]*tally{}
	for _, e := range events {
		if e.CostARoundTrip() || e.Outcome == "observed" {
			name := nameOf(e)
			if byName[name] == nil {
				byName[name] = &tally{Name: name}
			}
			byName[name].Example = e
			byName[name].count(e)
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b *tally) int {
		return cmp.Or(b.RoundTrips()-a.RoundTrips(), b.Observed-a.Observed, cmp.Compare(a.Name, b.Name))
	})
}

// Longest is the count that fills a statute's bar.
func (p *page) Longest() (longest int) {
	for _, t := range p.Statutes {
		longest = max(longest, t.All())
	}
	return longest
}

func first[T any](all []T, limit int) (shown []T, rest int) {
	limit = min(limit, len(all))
	return all[:limit], len(all) - limit
}
