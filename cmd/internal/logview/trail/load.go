package trail

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/audit"
)

// LogPath returns the log that a command's arguments name: a file, a folder of
// a workspace, or with no argument the current workspace.
func LogPath(e *engine.Engine, args []string) string {
	if len(args) == 0 {
		return e.AuditLog(engine.Workspace("."))
	}
	if info, err := os.Stat(args[0]); err != nil || !info.IsDir() {
		return args[0]
	}
	own := audit.Path(args[0])
	if _, err := os.Stat(own); errors.Is(err, fs.ErrNotExist) {
		return e.AuditLog(engine.Workspace(args[0]))
	}
	return own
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

// Load returns the events that the filter keeps, each linked to its cause. A
// cause always comes first, so the links cannot form a loop.
func Load(log string, filter *Filter, meanings Meanings, warnings io.Writer) (events []*Event, skipped int, err error) {
	reader := Reader{Filter: filter, Meanings: meanings, Skips: Skips{To: warnings}}
	type key struct{ session, seq string } // the original's seqs collide
	bySeq := map[key]*Event{}
	err = reader.Read(Log{Path: log}, func(_ audit.Entry, event *Event) error {
		event.Cause = bySeq[key{event.Session, event.Ref}]
		if event.Seq != "" {
			bySeq[key{event.Session, event.Seq}] = event
		}
		events = append(events, event)
		return nil
	})
	reader.SayIfNoneKept()
	return events, reader.Skips.Count, err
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
