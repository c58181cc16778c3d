package engine

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/focus-guard/focus-guard/engine/internal/session"
	"github.com/focus-guard/focus-guard/internal/atomicfile"
)

// stateDirsFile lists, one a line, the folders that --state-dir has named.
const stateDirsFile = "state-dirs"

// SessionInfo describes a session that the guard has seen.
type SessionInfo struct {
	ID        string    `json:"id"`
	Host      string    `json:"host"`
	Workspace string    `json:"workspace"`
	Updated   time.Time `json:"updated"`
}

// Sessions returns the sessions of every known state folder, newest first.
func (e *Engine) Sessions() (sessions []SessionInfo, err error) {
	for _, dir := range e.stateDirs() {
		saved, listErr := session.List(dir)
		err = errors.Join(err, listErr)
		for _, s := range saved {
			if workspace := s.Fact("workspace"); workspace != "" {
				sessions = append(sessions, SessionInfo{s.Fact("id"), s.Fact("host"), workspace, s.Updated})
			}
		}
	}
	slices.SortStableFunc(sessions, func(a, b SessionInfo) int { return b.Updated.Compare(a.Updated) })
	return sessions, err
}

// AddStateDir lets Sessions, Call and Claim find the state that hooks keep
// under --state-dir.
func (e *Engine) AddStateDir(dir string) error {
	if e.options.Home == "" {
		return errNoHome
	}
	listed := e.listedStateDirs()
	if dir = absolute(dir); slices.Contains(listed, dir) {
		return nil
	}
	if err := os.MkdirAll(e.options.Home, 0o700); err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(e.options.Home, stateDirsFile), []byte(strings.Join(append(listed, dir), "\n")+"\n"), 0o600)
}

func (e *Engine) listedStateDirs() []string {
	listed, _ := os.ReadFile(inside(e.options.Home, stateDirsFile))
	return strings.FieldsFunc(string(listed), func(r rune) bool { return r == '\n' })
}

func (e *Engine) stateDirs() (dirs []string) {
	for _, dir := range append([]string{e.options.StateDir, inside(e.options.Home, "state")}, e.listedStateDirs()...) {
		if dir != "" && !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// holderOf returns an engine whose state folder has the session, or else e.
func (e *Engine) holderOf(id string) *Engine {
	dirs := e.stateDirs()
	if len(dirs) < 2 {
		return e
	}
	at := slices.IndexFunc(dirs, func(dir string) bool { return session.Peek(dir, id).Fact("workspace") != "" })
	if at <= 0 {
		return e
	}
	options := e.options
	options.StateDir = dirs[at]
	return New(options)
}
