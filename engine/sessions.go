package engine

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/focus-guard/focus-guard/engine/internal/script"
	"github.com/focus-guard/focus-guard/engine/internal/session"
	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/gitignore"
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

func infoOf(s session.Saved) SessionInfo {
	return SessionInfo{s.Fact("id"), s.Fact("host"), s.Fact("workspace"), s.Updated}
}

// Sessions returns the sessions of every known state folder, newest first. It
// reads them all, which Session, Latest and Requests do not.
func (e *Engine) Sessions() (sessions []SessionInfo, err error) {
	for _, dir := range e.stateDirs() {
		saved, listErr := session.List(dir)
		err = errors.Join(err, listErr)
		for _, s := range saved {
			if info := infoOf(s); info.Workspace != "" {
				sessions = append(sessions, info)
			}
		}
	}
	slices.SortStableFunc(sessions, func(a, b SessionInfo) int { return b.Updated.Compare(a.Updated) })
	return sessions, err
}

// Session returns the session with that id. Its Workspace is "" if there is none.
func (e *Engine) Session(id string) SessionInfo {
	for _, dir := range e.stateDirs() {
		if s, found := session.Find(dir, id); found && s.Fact("workspace") != "" {
			return infoOf(s)
		}
	}
	return SessionInfo{}
}

// Latest returns a workspace's newest session. Its Workspace is "" if there is none.
func (e *Engine) Latest(workspace string) (latest SessionInfo, err error) {
	for _, dir := range e.stateDirs() {
		s, found, listErr := session.Latest(dir, workspace)
		if err = errors.Join(err, listErr); found && s.Updated.After(latest.Updated) {
			latest = infoOf(s)
		}
	}
	return latest, err
}

// recentSessions bounds what AskOthers reads.
const recentSessions = 12

// AskOthers runs a command in the other sessions of the caller's workspace: the latest, and any in which something
// waits for the person. It changes no session, and one that fails does not silence the rest.
func (e *Engine) AskOthers(caller Caller, command string) (answers []json.RawMessage, err error) {
	asked := map[string]bool{caller.Session: true}
	for _, dir := range e.stateDirs() {
		recent, recentErr := session.Recent(dir, caller.Cwd, recentSessions)
		waiting, waitingErr := session.Waiting(dir, caller.Cwd)
		err = errors.Join(err, recentErr, waitingErr)
		for _, s := range append(recent, waiting...) {
			if asked[s.Fact("id")] {
				continue
			}
			asked[s.Fact("id")] = true
			var answer json.RawMessage
			if callErr := e.holderOf(s.Fact("id")).ask(s, command, &answer); callErr != nil {
				err = callErr
			} else {
				answers = append(answers, answer)
			}
		}
	}
	return answers, err
}

// OpenRequest is an entry of a session's ledger, as the rules' command "requests" gives it.
type OpenRequest struct {
	Session SessionInfo
	Entry   json.RawMessage
}

// Requests returns the live requests, grants and bars of a workspace's sessions,
// or of all sessions if workspace is "". It changes no session.
func (e *Engine) Requests(workspace string) (open []OpenRequest, err error) {
	for _, dir := range e.stateDirs() {
		waiting, listErr := session.Waiting(dir, workspace)
		err = errors.Join(err, listErr)
		for _, s := range waiting {
			var entries []json.RawMessage
			callErr := e.ask(s, "requests", &entries)
			if callErr != nil {
				err = callErr
			} else if len(entries) == 0 {
				s.Unlist()
			}
			for _, entry := range entries {
				open = append(open, OpenRequest{infoOf(s), entry})
			}
		}
	}
	return open, err
}

// ask runs a command in a session as it was last saved, and keeps nothing.
func (e *Engine) ask(s session.Saved, command string, result any) error {
	r := e.beginWith(Event{Kind: "command", Host: s.Fact("host"), Session: s.Fact("id")}, s.Session)
	defer r.close()
	_, value, err := r.call(command, map[string]any{}, nil)
	if err != nil {
		return err
	}
	return script.Export(value, result)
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
	gitignore.Ensure(e.options.Home, "/"+stateDirsFile)
	listing := strings.Join(append(listed, dir), "\n") + "\n"
	return atomicfile.Write(filepath.Join(e.options.Home, stateDirsFile), []byte(listing), 0o600)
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
