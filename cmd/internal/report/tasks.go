package report

import (
	"hash/maphash"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
)

// tasks is the page's totals over all tasks, and the newest of them in full.
type tasks struct {
	TaskCount, QuietTasks, Settlements int
	KPI                                float64
	Tasks                              newest[*task]

	inChinese int
	chains    map[uint64]chainFacts
	listed    map[uint64]*task
}

// chainFacts is all that the totals need of a task that is no longer listed.
type chainFacts struct{ begun, interrupted bool }

func (f chainFacts) quiet() int {
	if f.begun && !f.interrupted {
		return 1
	}
	return 0
}

// taskOf returns the chain of the event's task.
func taskOf(e *trail.Event) string {
	id, _, _ := strings.Cut(e.Chain, "/")
	return id
}

func (all *tasks) addToTask(seed maphash.Seed, from *source, e *trail.Event) {
	// A delegation belongs to its task, if the log has that.
	id := taskOf(e)
	key := maphash.Comparable(seed, name{from, e.Session, id})
	before, known := all.chains[key]
	if !known {
		id, key = e.Chain, maphash.Comparable(seed, name{from, e.Session, e.Chain})
		before, known = all.chains[key]
	}
	if !known {
		all.list(&task{Source: from, Session: e.Session, ID: id, start: e.Time, key: key})
	}
	own := e.Chain == id // A subagent has its own title and budget.
	after := chainFacts{before.begun || own && e.Meaning.Kind == "task", before.interrupted || e.CostARoundTrip()}
	all.chains[key], all.QuietTasks = after, all.QuietTasks+after.quiet()-before.quiet()
	if after.begun && !before.begun {
		all.TaskCount, from.Tasks = all.TaskCount+1, from.Tasks+1
		if strings.ContainsFunc(e.Evidence, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			all.inChinese++
		}
	}
	if own && e.Meaning.Kind == "score" && e.Account != nil {
		all.KPI, all.Settlements = all.KPI+e.Account.KPI, all.Settlements+1
	}
	if t := all.listed[key]; t != nil {
		t.absorb(e)
	}
}

// noteUndo goes by the task's id, since an undo belongs to no session.
func (all *tasks) noteUndo(from *source, e *trail.Event) {
	for _, t := range all.listed {
		if t.Source == from && t.ID == "T"+e.Evidence {
			t.Undo = e
		}
	}
}

func (all *tasks) list(t *task) {
	all.listed[t.key] = t
	if dropped, full := all.Tasks.add(t); full {
		delete(all.listed, dropped.key)
	}
}

// Begun returns the listed tasks that a prompt started, with which the page opens.
func (all *tasks) Begun() []*task {
	return slices.DeleteFunc(slices.Clone(all.Tasks.Shown()), func(t *task) bool { return !t.Begun })
}

// task is a top-level chain with its delegations. Some are only a session's start.
type task struct {
	tally
	Source      *source
	Session, ID string
	Begun       bool // it has the record that starts a task
	Title       string
	// Account is the latest record of what it changed, if there is one.
	Account *trail.Event
	// Undo is the person's latest undo or redo of it.
	Undo *trail.Event
	// Rows holds the newest events, and OlderRows counts the others.
	Rows      []*trail.Event
	OlderRows int

	HighestRung  int
	Used, Budget float64
	KPI          float64
	Grade        string
	Settlements  int

	key     uint64
	start   time.Time
	notable bool
}

// A page with more rows than this for each task is slow to open.
const (
	rowsShown  = 400
	marksShown = 24
)

func (t *task) absorb(e *trail.Event) {
	if t.Rows = append(t.Rows, e); len(t.Rows) > rowsShown {
		t.Rows[0] = nil
		t.Rows, t.OlderRows = t.Rows[1:], t.OlderRows+1
	}
	t.count(e)
	t.notable = t.notable || tone(e) != "routine"
	if rung, ok := trail.Rung(e.Level); ok && e.Outcome != "observed" {
		t.HighestRung = max(t.HighestRung, rung)
	}
	switch kind, account := e.Meaning.Kind, e.Account; {
	case e.Chain != t.ID:
	case kind == "task":
		t.Begun, t.Title = true, e.Evidence
	case kind == "account":
		t.Account = e
	case kind == "closing" && account != nil:
		t.Used, t.Budget = account.Used, account.Budget
	case kind == "score" && account != nil:
		t.KPI, t.Grade, t.Settlements = t.KPI+account.KPI, account.Grade, t.Settlements+1
	}
}

// Start is the time of the first event.
func (t *task) Start() time.Time { return t.start }

// Length is the time from the first event to the last, if both are known.
func (t *task) Length() time.Duration {
	if t.start.IsZero() {
		return 0
	}
	return max(0, t.Rows[len(t.Rows)-1].Time.Sub(t.start)).Round(time.Second)
}

// Routine reports whether there is nothing in it to look at.
func (t *task) Routine() bool { return !t.Begun && !t.notable }

// Marks returns the events that the task's heading sums up as dots.
func (t *task) Marks() []*trail.Event {
	isOrdinary := func(e *trail.Event) bool { return tone(e) == "routine" || tone(e) == "plain" }
	marks := slices.DeleteFunc(slices.Clone(t.Rows), isOrdinary)
	return marks[max(0, len(marks)-marksShown):]
}

// Delegation names the sub-chain that e belongs to, such as "d1", or is "".
func (t *task) Delegation(e *trail.Event) string {
	return strings.TrimPrefix(strings.TrimPrefix(e.Chain, t.ID), "/")
}

// undo is a task that a person took back.
type undo struct {
	Event  *trail.Event
	Source *source
}

// Start is when they did.
func (u undo) Start() time.Time { return u.Event.Time }
