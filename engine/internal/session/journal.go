package session

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Journal is text that only grows, up to a limit, and is searched rarely.
type Journal struct {
	session *Session
	file    string
	limit   int
}

// Journal returns the journal of that name, which holds at most limit bytes.
func (s *Session) Journal(name string, limit int) Journal {
	return Journal{s, "journal-" + hashed(name), limit}
}

// size counts all that was offered until the limit was passed.
func (j Journal) size() int {
	size, _ := strconv.Atoi(j.session.Get("@" + j.file))
	return size
}

// Append adds as much of text, and a newline, as there is room for.
func (j Journal) Append(text string) {
	size := j.size()
	if size > j.limit {
		return
	}
	j.session.Put("@"+j.file, strconv.Itoa(size+len(text)+1))
	kept := text[:min(len(text), j.limit-size)] + "\n"
	j.session.changes = append(j.session.changes, change{operation: appendText, file: j.file, Entry: Entry{Value: kept}})
}

// Overflowed reports whether anything was dropped. Text that cannot be read
// back counts as dropped.
func (j Journal) Overflowed() bool {
	return j.size() > j.limit || len(j.text()) < j.size()
}

// Contains reports whether text was appended.
func (j Journal) Contains(text string) bool { return strings.Contains(j.text(), text) }

func (j Journal) text() string {
	changes, emptied := j.session.pending(j.file)
	if emptied || j.session.dir == "" {
		return joinValues(changes)
	}
	saved, _ := os.ReadFile(filepath.Join(j.session.dir, j.file))
	return string(saved) + joinValues(changes)
}

// Clear empties the journal.
func (j Journal) Clear() {
	j.session.Put("@"+j.file, "")
	j.session.changes = append(j.session.changes, change{operation: removeFile, file: j.file})
}

func joinValues(entries []Entry) string {
	var text strings.Builder
	for _, entry := range entries {
		text.WriteString(entry.Value)
	}
	return text.String()
}
