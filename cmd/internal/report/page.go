package report

import (
	"cmp"
	"hash/maphash"
	"time"

	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/internal/audit"
)

// Page is everything that the template shows. It takes events one at a time,
// and keeps only those that it lists.
type Page struct {
	Language string
	Sources  []*source
	From, To time.Time

	Records, Skipped, Sessions int
	Total                      tally
	tasks
	approvals
	permissions
	Undos newest[undo]

	statutes, causes map[string]*tally
	// Sessions and chains are remembered by a hash of their names.
	seed     maphash.Seed
	sessions map[uint64]struct{}
	bySeq    recent[name, *trail.Event]
}

// source is one log.
type source struct {
	Name    string
	Verdict audit.Verdict
	// Problem says why it could not be read to its end.
	Problem        string
	Records, Tasks int
	Total          tally
}

// Holds reports whether the log was read, and its chain verified.
func (s *source) Holds() bool { return s.Problem == "" && s.Verdict.Fault == nil && s.Verdict.Last > 0 }

// name is something that is unique only within a session of a log.
type name struct {
	source        *source
	session, name string
}

// NewPage returns a page that lists the newest limit tasks, requests, undos and permissions.
func NewPage(limit int) *Page {
	p := &Page{statutes: map[string]*tally{}, causes: map[string]*tally{}}
	p.seed, p.sessions = maphash.MakeSeed(), map[uint64]struct{}{}
	p.Tasks.limit, p.Approvals.limit, p.Permissions.limit, p.Undos.limit = limit, limit, limit, limit
	p.chains, p.listed = map[uint64]chainFacts{}, map[uint64]*task{}
	return p
}

// Add takes the next event of the latest source.
func (p *Page) Add(e *trail.Event) {
	if len(p.Sources) == 0 {
		p.Sources = []*source{{}}
	}
	from := p.Sources[len(p.Sources)-1]
	p.Records, from.Records = p.Records+1, from.Records+1
	e.Number = p.Records
	p.widen(e.Time)
	if e.Session != "" {
		p.sessions[maphash.Comparable(p.seed, name{from, e.Session, ""})] = struct{}{}
		p.Sessions = len(p.sessions)
	}
	p.link(from, e)
	if asks := p.addStep(from, e); asks {
		e.Outcome, e.Statute = "ask", cmp.Or(e.Statute, e.Meaning.Statute)
	}
	p.count(from, e)
	p.addToTask(p.seed, from, e)
	p.addToPermission(from, e)
	if e.Action == "undo" || e.Action == "redo" {
		p.noteUndo(from, e)
	}
	if e.Action == "undo" {
		p.Undos.add(undo{e, from})
	}
}

// link remembers a copy without its own cause, or one event could hold a whole log in memory.
func (p *Page) link(from *source, e *trail.Event) {
	if e.Seq != "" {
		alone := *e
		alone.Reason = ""
		defer p.bySeq.put(name{from, e.Session, e.Seq}, &alone)
	}
	e.Cause = p.bySeq.get(name{from, e.Session, e.Ref})
}

func (p *Page) widen(at time.Time) {
	if !at.IsZero() && (p.From.IsZero() || at.Before(p.From)) {
		p.From = at
	}
	if at.After(p.To) {
		p.To = at
	}
}

func (p *Page) count(from *source, e *trail.Event) {
	if !e.CostARoundTrip() && e.Outcome != "observed" {
		return
	}
	for _, t := range []*tally{&p.Total, &from.Total, tallyOf(p.statutes, e.Statute), tallyOf(p.causes, e.Action)} {
		t.count(e)
		if t.Example == nil || !e.Time.Before(t.Example.Time) {
			t.Example = e
		}
	}
}

// Several reports whether rows must say which log they come from.
func (p *Page) Several() bool { return len(p.Sources) > 1 }

// Unverified counts the logs that do not hold.
func (p *Page) Unverified() (count int) {
	for _, s := range p.Sources {
		if !s.Holds() {
			count++
		}
	}
	return count
}

// Statutes returns the guard's answers by statute.
func (p *Page) Statutes() []*tally { return ranked(p.statutes) }

const causesShown = 6

// Causes returns the commonest actions among the guard's answers.
func (p *Page) Causes() []*tally { return ranked(p.causes)[:min(causesShown, len(p.causes))] }

// Longest is the count that fills a statute's bar.
func (p *Page) Longest() (longest int) {
	for _, t := range p.statutes {
		longest = max(longest, t.All())
	}
	return longest
}
