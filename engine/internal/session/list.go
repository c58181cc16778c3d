package session

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"time"
)

// Saved is a session on disk, open for reading.
type Saved struct {
	*Session
	Updated time.Time
}

// List returns the sessions in stateDir.
func List(stateDir string) ([]Saved, error) {
	entries, err := os.ReadDir(sessionsDir(stateDir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var saved []Saved
	for _, entry := range entries {
		if _, err := strconv.ParseUint(entry.Name(), 16, 64); err != nil {
			continue // not ours
		}
		s := Scratch()
		s.dir = filepath.Join(sessionsDir(stateDir), entry.Name())
		info, err := os.Stat(filepath.Join(s.dir, mainFile))
		if err != nil {
			info, err = entry.Info()
		}
		if err == nil {
			saved = append(saved, Saved{s, info.ModTime()})
		}
	}
	return saved, err
}

// Sweep deletes the sessions, other than keep, and the tickets that were last
// changed before cutoff, and returns how many sessions that was.
func Sweep(stateDir string, keep *Session, cutoff time.Time) (int, error) {
	saved, err := List(stateDir)
	swept := 0
	for _, s := range saved {
		if s.dir != keep.dir && s.Updated.Before(cutoff) && os.RemoveAll(s.dir) == nil {
			swept++
		}
	}
	for _, ticket := range tickets(stateDir, "") {
		if ticket.left.Before(cutoff) {
			os.Remove(ticket.path)
		}
	}
	return swept, err
}
