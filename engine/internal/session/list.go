package session

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

// Saved is a session on disk, open for reading.
type Saved struct {
	*Session
	Updated time.Time
}

// List returns every session in stateDir, newest first.
func List(stateDir string) ([]Saved, error) {
	entries, err := os.ReadDir(sessionsDir(stateDir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var saved []Saved
	for _, entry := range entries {
		if s, ok := savedAt(stateDir, entry.Name()); ok {
			saved = append(saved, s)
		}
	}
	sortNewestFirst(saved)
	return saved, err
}

// Find returns the session with that id.
func Find(stateDir, id string) (Saved, bool) { return savedAt(stateDir, hashed(id)) }

func savedAt(stateDir, name string) (Saved, bool) {
	if _, err := strconv.ParseUint(name, 16, 64); err != nil {
		return Saved{}, false // not ours
	}
	s := peekAt(stateDir, name)
	info, err := os.Stat(filepath.Join(s.dir, mainFile))
	if err != nil {
		if info, err = os.Stat(s.dir); err != nil {
			return Saved{}, false
		}
	}
	return Saved{s, info.ModTime()}, true
}

func sortNewestFirst(saved []Saved) {
	slices.SortStableFunc(saved, func(a, b Saved) int { return b.Updated.Compare(a.Updated) })
}

// namesIn lists a folder in no order. One that cannot be read is empty.
func namesIn(dir string) []string {
	folder, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(-1)
	return names
}
