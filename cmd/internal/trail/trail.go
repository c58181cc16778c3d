// Package trail turns an audit log into what its viewers show: events that
// know their cause and their meaning, grouped into chains.
package trail

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/engine/audit"
)

// Event is a record as the viewers see it, whichever program wrote it.
type Event struct {
	Time                     time.Time
	Session, Seq, Chain, Ref string
	Action, Level, Evidence  string
	Statute, Agent, Reason   string
	Outcome                  string // "deny", "ask", "send_back", "observed" or ""
	Details                  map[string]any

	Meaning *Meaning
	Cause   *Event // the event that Ref names, if the log holds it
	Number  int    // its position in the log, from 1
}

// CostARoundTrip reports whether the model had to answer the guard.
func (e *Event) CostARoundTrip() bool {
	return e.Outcome == "deny" || e.Outcome == "ask" || e.Outcome == "send_back"
}

// Text returns a detail as text, or "".
func (e *Event) Text(name string) string {
	if value := e.Details[name]; value != nil {
		return fmt.Sprint(value)
	}
	return ""
}

// NewEvent interprets one record. It does not look for the cause.
func NewEvent(entry audit.Entry, meanings Meanings) *Event {
	e := &Event{
		Time: entry.Time, Session: entry.Session, Seq: entry.Seq, Chain: entry.Chain, Ref: entry.Ref,
		Action: entry.Action, Details: entry.Details, Meaning: meanings.of(entry.Action),
	}
	e.Evidence = cmp.Or(entry.Evidence, e.Text("command"))
	e.Statute, e.Agent, e.Reason, e.Outcome = e.Text("statute"), e.Text("agent"), e.Text("reason"), e.Text("outcome")
	if entry.Version == 0 {
		e.Statute, e.Outcome = e.Meaning.Statute, e.Meaning.Outcome
	}
	switch level := entry.Level.(type) {
	case float64:
		e.Level = fmt.Sprint("L", level)
	case string:
		e.Level = level
	}
	return e
}

// Workspace returns the workspace that holds the current folder.
func Workspace() string {
	cwd, err := os.Getwd()
	if err != nil {
		return "."
	}
	return engine.Workspace(cwd)
}

// LogPath returns the log that a command's arguments name: a file, a workspace,
// or with no argument the current workspace.
func LogPath(args []string) string {
	if len(args) == 0 {
		return audit.Path(Workspace())
	}
	if info, err := os.Stat(args[0]); err == nil && info.IsDir() {
		return audit.Path(args[0])
	}
	return args[0]
}

// Explain rewords the error of reading a log that is not there.
func Explain(log string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no audit log at %s", log)
	}
	return err
}

// Skips reports lines that are no records, the first few of them by name.
type Skips struct {
	To    io.Writer
	Count int
}

const skipsNamed = 10

// Report notes one skipped line.
func (s *Skips) Report(place audit.Place, why error) {
	if s.Count++; s.Count <= skipsNamed {
		fmt.Fprintf(s.To, "focus-guard: skipped %s: %v\n", Printable(place.String()), why)
	} else if s.Count == skipsNamed+1 {
		fmt.Fprintln(s.To, "focus-guard: skipped further lines")
	}
}

// CheckSomeRecord fails if every line was skipped.
func (s *Skips) CheckSomeRecord(log string, records int) error {
	if records == 0 && s.Count > 0 {
		return fmt.Errorf("%s is not an audit log: no line of it is a record", log)
	}
	return nil
}

// Load reads a whole log and links each event to its cause. A cause always
// comes first, so the links cannot form a loop.
func Load(log string, meanings Meanings, warnings io.Writer) (events []*Event, skipped int, err error) {
	skips := Skips{To: warnings}
	type key struct{ session, seq string } // the original's seqs collide
	bySeq := map[key]*Event{}
	err = audit.Read(log, func(entry audit.Entry) error {
		if entry.Err != nil {
			skips.Report(entry.Place, entry.Err)
			return nil
		}
		event := NewEvent(entry, meanings)
		event.Cause = bySeq[key{event.Session, event.Ref}]
		if event.Seq != "" {
			bySeq[key{event.Session, event.Seq}] = event
		}
		events = append(events, event)
		event.Number = len(events)
		return nil
	})
	if err == nil {
		err = skips.CheckSomeRecord(log, len(events))
	}
	return events, skips.Count, Explain(log, err)
}

// InChain returns the events of a chain and its delegations; "" means all.
func InChain(events []*Event, id string) ([]*Event, error) {
	if id == "" {
		return events, nil
	}
	var kept []*Event
	for _, event := range events {
		if event.Chain == id || strings.HasPrefix(event.Chain, id+"/") {
			kept = append(kept, event)
		}
	}
	if len(kept) == 0 {
		return nil, fmt.Errorf("the log has no chain %q", id)
	}
	return kept, nil
}
