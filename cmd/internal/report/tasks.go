package report

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/focus-guard/focus-guard/cmd/internal/trail"
)

// task is a top-level chain with its delegations. Some are only a session's start.
type task struct {
	tally
	Chain  *trail.Chain
	Begun  bool // it has the record that starts a task
	Title  string
	Events []*trail.Event

	HighestRung  int
	Used, Budget float64
	KPI          float64
	Grade        string
	Settlements  int
}

func tasksOf(events []*trail.Event) (tasks []*task) {
	owner := map[*trail.Chain]*task{}
	for _, chain := range trail.Chains(events) {
		t := owner[chain.Parent]
		if t == nil {
			t = &task{Chain: chain}
			tasks = append(tasks, t)
		}
		owner[chain] = t
		t.Events = append(t.Events, chain.Events...)
	}
	for _, t := range tasks {
		slices.SortFunc(t.Events, func(a, b *trail.Event) int { return a.Number - b.Number })
		for _, e := range t.Events {
			t.absorb(e)
		}
	}
	return tasks
}

func (t *task) absorb(e *trail.Event) {
	t.count(e)
	if rung, ok := trail.Rung(e.Level); ok && e.Outcome != "observed" {
		t.HighestRung = max(t.HighestRung, rung)
	}
	if !t.Chain.Holds(e) {
		return // a subagent has its own title and budget
	}
	switch kind, account := e.Meaning.Kind, e.Account; {
	case kind == "task":
		t.Begun, t.Title = true, e.Evidence
	case kind == "closing" && account != nil:
		t.Used, t.Budget = account.Used, account.Budget
	case kind == "score" && account != nil:
		t.KPI, t.Grade, t.Settlements = t.KPI+account.KPI, account.Grade, t.Settlements+1
	}
}

// Start is the time of the first event.
func (t *task) Start() time.Time { return t.Events[0].Time }

// Length is the time from the first event to the last, if both are known.
func (t *task) Length() time.Duration {
	if t.Start().IsZero() {
		return 0
	}
	return max(0, t.Events[len(t.Events)-1].Time.Sub(t.Start())).Round(time.Second)
}

// Routine reports whether there is nothing in it to look at.
func (t *task) Routine() bool {
	return !t.Begun && !slices.ContainsFunc(t.Events, func(e *trail.Event) bool { return tone(e) != "routine" })
}

// A page with more rows than this for each task is slow to open.
const (
	rowsShown  = 400
	marksShown = 24
)

// Rows returns the newest events that the timeline has room for.
func (t *task) Rows() []*trail.Event { return t.Events[t.OlderRows():] }

// OlderRows counts the events that Rows leaves out.
func (t *task) OlderRows() int { return max(0, len(t.Events)-rowsShown) }

// Marks returns the events that the task's heading sums up as dots.
func (t *task) Marks() []*trail.Event {
	marks := slices.DeleteFunc(slices.Clone(t.Events), func(e *trail.Event) bool { return tone(e) == "routine" || tone(e) == "plain" })
	return marks[max(0, len(marks)-marksShown):]
}

// Delegation names the sub-chain that e belongs to, such as "d1", or is "".
func (t *task) Delegation(e *trail.Event) string {
	return strings.TrimPrefix(strings.TrimPrefix(e.Chain, t.Chain.ID), "/")
}

func (t *task) inChinese() bool {
	return strings.ContainsFunc(t.Title, func(r rune) bool { return unicode.Is(unicode.Han, r) })
}
