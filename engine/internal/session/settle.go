package session

import "slices"

// Settle is Save for a session that lives in memory only. Without it, every
// lookup would search all the changes that were ever made.
func (s *Session) Settle() {
	var journals []change
	for _, c := range s.changes {
		switch c.operation {
		case putEntry:
			s.file(c.file).keep(c.Entry, c.limit)
		case appendText:
			journals = append(journals, c)
		case removeFile:
			delete(s.files, c.file)
			journals = slices.DeleteFunc(journals, func(earlier change) bool { return earlier.file == c.file })
		}
	}
	s.changes = journals
}

// keep is save without a file, and forgets old entries at the same pace.
func (f *keyFile) keep(entry Entry, limit int) {
	if f.settled == nil {
		f.settled = map[string]string{}
	}
	f.settled[entry.Key] = entry.Value
	before := len(f.lines)
	f.lines = appendLine(f.lines, entry)
	if f.room -= len(f.lines) - before; f.room >= 0 {
		return
	}
	live := f.entries(nil)
	if limit > 0 && len(live) > limit {
		for _, forgotten := range live[:len(live)-limit] {
			delete(f.settled, forgotten.Key)
		}
		live = live[len(live)-limit:]
	}
	f.lines = format(live)
	f.room = len(f.lines) + compactionSlack
}
