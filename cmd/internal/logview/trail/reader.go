package trail

import (
	"fmt"

	"github.com/focus-guard/focus-guard/internal/audit"
)

// Reader reads logs as events, and reports the lines that it skips.
type Reader struct {
	Filter   *Filter
	Meanings Meanings
	Skips    Skips
	// Several has each skipped line named with its log.
	Several bool

	records, kept int
}

// Visitor returns what takes the entries of one log, and passes on those that the filter keeps.
func (r *Reader) Visitor(log Log, visit func(audit.Entry, *Event) error) func(audit.Entry) error {
	return func(entry audit.Entry) error {
		if entry.Err != nil {
			r.Skips.Report(entry.Place, r.naming(log, entry.Err))
			return nil
		}
		r.records++
		event := NewEvent(entry, r.Meanings)
		if event.Number = r.records; !r.Filter.Keeps(event) {
			return nil
		}
		r.kept++
		return visit(entry, event)
	}
}

func (r *Reader) naming(log Log, err error) error {
	if r.Several {
		return fmt.Errorf("%w, in %s", err, Printable(log.Name))
	}
	return err
}

// Read visits the events of one log. It fails for a file of which no line is a record.
func (r *Reader) Read(log Log, visit func(audit.Entry, *Event) error) error {
	lines, records, visitor := 0, 0, r.Visitor(log, visit)
	err := audit.Read(log.Path, func(entry audit.Entry) error {
		if lines++; entry.Err == nil {
			records++
		}
		return visitor(entry)
	})
	if err == nil && lines > 0 && records == 0 {
		return fmt.Errorf("%s is not an audit log: no line of it is a record", log.Path)
	}
	return Explain(log.Path, err)
}

// SayIfNoneKept keeps a mistyped filter from looking like a quiet session.
func (r *Reader) SayIfNoneKept() {
	if r.records > 0 && r.kept == 0 {
		fmt.Fprintf(r.Skips.To, "focus-guard: the filters keep none of the log's %s\n", Count(r.records, "record"))
	}
}
