package session

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/internal/filelock"
	"github.com/focus-guard/focus-guard/internal/gitignore"
	"github.com/focus-guard/focus-guard/internal/regularfile"
)

// The index spares a person's commands the reading of every session. It says
// nothing that the sessions do not, and is rebuilt from them when in doubt.
//
//	latest/WORKSPACE            the folder of the session that changed last
//	latest/WORKSPACE-all        the folders of its sessions, in the order that they began
//	waiting/WORKSPACE-SESSION   exists while that session's ledger has entries
//	stamp                       the time of the sessions folder, when the index last covered it
const (
	indexVersion = 2
	latestDir    = "index/latest"
	waitingDir   = "index/waiting"
	stampFile    = "index/stamp"
	indexLock    = "index/lock"
	// ledgerKey is the section in which the rules keep requests, grants and bars.
	ledgerKey = "ledger"
)

func stampOf(stateDir string) string {
	info, err := os.Stat(sessionsDir(stateDir))
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%d %020d\n", indexVersion, info.ModTime().UnixNano())
}

// isIndexed is false once something that keeps no index, as 0.1.0 did not, has added a session.
func isIndexed(stateDir string) bool {
	stamp, _ := os.ReadFile(filepath.Join(stateDir, stampFile))
	return string(stamp) == stampOf(stateDir)
}

func lockIndex(stateDir string) (release func(), err error) {
	release, err = filelock.Acquire(filepath.Join(stateDir, indexLock))
	if !errors.Is(err, fs.ErrNotExist) {
		return release, err
	}
	for _, dir := range []string{latestDir, waitingDir} {
		if err := os.MkdirAll(filepath.Join(stateDir, dir), 0o700); err != nil {
			return nil, err
		}
	}
	if release, err = filelock.Acquire(filepath.Join(stateDir, indexLock)); err == nil {
		gitignore.Ensure(stateDir, "/index/", "/sessions/", "/tickets/", "/told/", "/workspaces/")
	}
	return release, err
}

// keepingIndex adds or removes sessions without casting doubt on the index.
func keepingIndex(stateDir string, change func() error) error {
	release, err := lockIndex(stateDir)
	if err != nil {
		return change()
	}
	defer release()
	wasIndexed := isIndexed(stateDir)
	if err = change(); wasIndexed {
		overwrite(filepath.Join(stateDir, stampFile), stampOf(stateDir))
	}
	return err
}

func overwrite(path, text string) error { return regularfile.Overwrite(path, []byte(text)) }

func latestPath(stateDir, workspace string) string {
	return filepath.Join(stateDir, latestDir, hashed(workspace))
}

func (s *Session) markLatest() error {
	return overwrite(latestPath(s.stateDir, s.Fact("workspace")), fmt.Sprintf("%-16s\n", filepath.Base(s.dir)))
}

func membersPath(stateDir, workspace string) string { return latestPath(stateDir, workspace) + "-all" }

func (s *Session) waitingPath() string {
	return filepath.Join(s.stateDir, waitingDir, hashed(s.Fact("workspace"))+"-"+filepath.Base(s.dir))
}

func (s *Session) isWaiting() bool {
	var ledger struct{ Entries []json.RawMessage }
	stored := s.Get(ledgerKey)
	return stored != "" && json.Unmarshal([]byte(stored), &ledger) == nil && len(ledger.Entries) > 0
}

func (s *Session) isChanging(key string) bool {
	return slices.ContainsFunc(s.changes, func(c change) bool { return c.Key == key })
}

// index marks before the main file is saved and unmarks after, so that a kill
// leaves a mark too many and never one too few.
func (s *Session) index() (saved func()) {
	err, saved := s.markLatest(), func() {}
	if s.isChanging("@workspace") {
		err = errors.Join(err, regularfile.Append(membersPath(s.stateDir, s.Fact("workspace")),
			[]byte(filepath.Base(s.dir)+"\n")))
	}
	if s.isChanging(ledgerKey) {
		if mark := s.waitingPath(); s.isWaiting() {
			err = errors.Join(err, overwrite(mark, "\n"))
		} else {
			saved = func() { os.Remove(mark) }
		}
	}
	if err != nil {
		os.Remove(filepath.Join(s.stateDir, stampFile))
	}
	return saved
}

// Unlist takes a session that was read, and had no live request, off the list
// of those that wait, unless its ledger has changed since.
func (s Saved) Unlist() {
	release, err := filelock.Acquire(filepath.Join(s.dir, lockFile))
	if err != nil {
		return
	}
	defer release()
	if s.file(mainFile).get(ledgerKey) == peekAt(s.stateDir, filepath.Base(s.dir)).Get(ledgerKey) {
		os.Remove(s.waitingPath())
	}
}

// reindex makes sure that the index covers every session.
func reindex(stateDir string) error {
	if isIndexed(stateDir) {
		return nil
	}
	release, err := lockIndex(stateDir)
	if err != nil {
		return err
	}
	stamp := stampOf(stateDir)
	release() // reading thousands of sessions must not hold up a new one
	all, err := List(stateDir)
	members := map[string]string{}
	for _, s := range all {
		if workspace := s.Fact("workspace"); workspace != "" {
			if members[workspace] == "" {
				err = errors.Join(err, s.markLatest())
			}
			members[workspace] = filepath.Base(s.dir) + "\n" + members[workspace]
		}
		if s.isWaiting() {
			err = errors.Join(err, overwrite(s.waitingPath(), "\n"))
		}
	}
	for workspace, names := range members {
		err = errors.Join(err, os.WriteFile(membersPath(stateDir, workspace), []byte(names), 0o600))
	}
	if err != nil {
		return err
	}
	return overwrite(filepath.Join(stateDir, stampFile), stamp)
}

// Latest returns the session of a workspace that changed last.
func Latest(stateDir, workspace string) (latest Saved, found bool, err error) {
	if reindex(stateDir) == nil {
		name, err := os.ReadFile(latestPath(stateDir, workspace))
		if errors.Is(err, fs.ErrNotExist) {
			return Saved{}, false, nil
		}
		if s, ok := savedAt(stateDir, strings.TrimSpace(string(name))); ok && s.Fact("workspace") == workspace {
			return s, true, nil
		}
	}
	all, err := List(stateDir)
	if at := slices.IndexFunc(all, func(s Saved) bool { return s.Fact("workspace") == workspace }); at >= 0 {
		return all[at], true, nil
	}
	return Saved{}, false, err
}

// Waiting returns the sessions that may hold a request, a grant or a bar, newest
// first: those of one workspace, or of all if it is "".
func Waiting(stateDir, workspace string) (waiting []Saved, err error) {
	if reindex(stateDir) != nil {
		all, err := List(stateDir)
		return slices.DeleteFunc(all, func(s Saved) bool {
			return workspace != "" && s.Fact("workspace") != workspace || !s.isWaiting()
		}), err
	}
	for _, mark := range namesIn(filepath.Join(stateDir, waitingDir)) {
		if place, name, _ := strings.Cut(mark, "-"); workspace == "" || place == hashed(workspace) {
			if s, ok := savedAt(stateDir, name); ok {
				waiting = append(waiting, s)
			}
		}
	}
	sortNewestFirst(waiting)
	return waiting, nil
}

// membersRead is how far back among a workspace's sessions Recent looks for one that was resumed.
const membersRead = 100

// Recent returns at most limit of a workspace's sessions, those that changed last first.
func Recent(stateDir, workspace string, limit int) (recent []Saved, err error) {
	if reindex(stateDir) != nil {
		recent, err = List(stateDir)
		recent = slices.DeleteFunc(recent, func(s Saved) bool { return s.Fact("workspace") != workspace })
		return recent[:min(limit, len(recent))], err
	}
	listed, _ := os.ReadFile(membersPath(stateDir, workspace))
	names := strings.Fields(string(listed))
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names[max(0, len(names)-membersRead):]))) {
		if s, ok := savedAt(stateDir, name); ok {
			recent = append(recent, s)
		}
	}
	sortNewestFirst(recent)
	return recent[:min(limit, len(recent))], nil
}
