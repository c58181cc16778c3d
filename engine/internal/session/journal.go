package session

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Journal is text that only grows, up to a limit, and is searched rarely.
type Journal struct {
	session *Session
	file    string
	// sizeKey holds how much was offered until the limit was passed, and how much was stored.
	sizeKey string
	limit   int
	// hashed is set where only hashes of the words are stored.
	hashed bool
	// plain is what a hashed journal held while it was not one.
	plain *Journal
}

// Journal returns the journal of that name, which holds at most limit bytes.
func (s *Session) Journal(name string, limit int) Journal {
	file := "journal-" + hashed(name)
	return Journal{session: s, file: file, sizeKey: "@" + file, limit: limit}
}

// HashedJournal returns a journal that keeps none of its text, and so finds whole words only.
func (s *Session) HashedJournal(name string, limit int) Journal {
	plain, file := s.Journal(name, limit), "words-"+hashed(name)
	keyOfSize := "@" + file + "/" + agentOf(name)
	return Journal{session: s, file: file, sizeKey: keyOfSize, limit: limit, hashed: true, plain: &plain}
}

func (j Journal) sizes() (offered, stored int) {
	if count, _ := fmt.Sscan(j.session.Get(j.sizeKey), &offered, &stored); count < 2 {
		stored = offered
	}
	return offered, stored
}

func (j Journal) encode(text string) string {
	if j.hashed {
		return hashWords(text)
	}
	return text
}

// Append adds as much of text, and a newline, as there is room for.
func (j Journal) Append(text string) {
	offered, stored := j.sizes()
	if offered > j.limit {
		return
	}
	kept := j.encode(text[:min(len(text), j.limit-offered)]) + "\n"
	j.session.Put(j.sizeKey, fmt.Sprint(offered+len(text)+1, stored+len(kept)))
	appended := change{operation: appendText, file: j.file, Entry: Entry{Value: kept}}
	j.session.changes = append(j.session.changes, appended)
}

// Overflowed reports whether anything was dropped. Text that cannot be read
// back counts as dropped.
func (j Journal) Overflowed() bool {
	offered, stored := j.sizes()
	return offered > j.limit || len(j.text()) < stored || j.hasPlain() && j.plain.Overflowed()
}

// Contains reports whether text was appended.
func (j Journal) Contains(text string) bool {
	return strings.Contains(j.text(), j.encode(text)) || j.hasPlain() && j.plain.Contains(text)
}

func (j Journal) hasPlain() bool { return j.plain != nil && j.session.Get(j.plain.sizeKey) != "" }

func (j Journal) text() string {
	j.session.Get(j.sizeKey) // so that another's append counts as a change to what was read
	changes, emptied := j.session.pending(j.file)
	if emptied || j.session.dir == "" {
		return joinValues(changes)
	}
	saved, _ := os.ReadFile(filepath.Join(j.session.dir, j.file))
	return string(saved) + joinValues(changes)
}

// Clear empties the journal.
func (j Journal) Clear() {
	if j.hasPlain() {
		j.plain.Clear()
	}
	j.session.Put(j.sizeKey, "")
	j.session.changes = append(j.session.changes, change{operation: removeFile, file: j.file})
}

func joinValues(entries []Entry) string {
	var text strings.Builder
	for _, entry := range entries {
		text.WriteString(entry.Value)
	}
	return text.String()
}
