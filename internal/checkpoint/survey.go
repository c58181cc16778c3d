package checkpoint

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/focus-guard/focus-guard/internal/git"
)

// Session is the tasks of one session.
type Session struct {
	*Store
	// running is nil if that task has changed nothing yet. earlier has the latest first.
	running *Task
	earlier []*Task
	calls   func() spans
	// present is the past of the running task, or nil.
	present func() *past
}

// Session takes the id of the running task, or "", and then those of the earlier ones.
func (s *Store) Session(ids []string) *Session {
	session := &Session{Store: s}
	var all []*Task
	for i, id := range ids {
		task, err := s.Task(id)
		if err != nil {
			continue
		}
		if all = append(all, task); i == 0 {
			session.running = task
		} else {
			session.earlier = append(session.earlier, task)
		}
	}
	session.calls = sync.OnceValue(func() (calls spans) {
		for _, task := range all {
			calls = append(calls, task.spans(false)...)
		}
		return calls
	})
	session.present = sync.OnceValue(func() (p *past) {
		if session.running != nil {
			p, _ = session.running.past(true)
		}
		return p
	})
	return session
}

// Survey counts the paths that exist, and reports whether the session's calls
// made all that is there and nothing else has changed it. It reads no file, and
// does not look into regenerable folders.
func (s *Session) Survey(ctx context.Context, paths []string) (found int, own bool) {
	own = true
	for _, target := range paths {
		e := lstat(target)
		if e.Kind == Absent {
			continue
		}
		found++
		own = own && filepath.WalkDir(target, func(name string, child fs.DirEntry, err error) error {
			if name = filepath.ToSlash(name); err != nil || ctx.Err() != nil || !s.made(name, lstat(name)) {
				return errNotOwn
			} else if child.IsDir() && s.isRegenerable(name) {
				return fs.SkipDir
			}
			return nil
		}) == nil && !s.replaced(target, e)
	}
	return found, own
}

var errNotOwn = errors.New("not the session's own")

// Unsavable is something that Save would have to leave.
type Unsavable struct {
	Left
	Own bool
}

// Unsavable changes nothing, and leaves out regenerable folders.
func (s *Session) Unsavable(ctx context.Context, paths []string) (all []Unsavable) {
	files, room := s.CallFiles, min(s.CallBytes, s.StoreBytes/2)
	for _, target := range paths {
		err := filepath.WalkDir(target, func(name string, child fs.DirEntry, err error) error {
			name = filepath.ToSlash(name)
			e, _ := s.examine(name, lstat(name), s.TargetBytes)
			if ignoreMissing(err) != nil {
				e.Unsaved = Unreadable
			} else if e.inGit() {
				room -= e.Size
			}
			if e.Unsaved != "" {
				all = append(all, Unsavable{Left{Path(name), e.Unsaved}, s.made(name, e) && !s.replaced(name, e)})
			}
			if files--; files < 0 || room < 0 || ctx.Err() != nil {
				return OutOfTime
			} else if e.Kind == Folder && s.isRegenerable(name) {
				return fs.SkipDir
			}
			return nil
		})
		if err != nil {
			_, own := s.Survey(ctx, paths)
			return append(all, Unsavable{Left{Path(target), TooMany}, own})
		}
	}
	return all
}

func (s *Session) sawHappen(name string, at int64) bool { return s.calls().claim(name, at) >= during }

// made goes by a file's birth, which a move keeps. Where the system has no such time, nothing is the session's.
func (s *Session) made(name string, e Entry) bool {
	if !s.sawHappen(name, born(name)) || e.Kind != Folder && !s.sawHappen(name, e.Changed) {
		return false
	}
	return !slices.ContainsFunc(s.calls(), func(call span) bool {
		return slices.ContainsFunc(call.Moves, func(m move) bool {
			return within(name, string(m.To)) && !s.sawHappen(name, m.Born) && !s.sawHappen(parent(name), m.Born)
		})
	})
}

// replaced reports whether a new file stands in for an older one, as after an editor has saved it.
func (s *Session) replaced(name string, e Entry) bool {
	if e.Kind == Folder {
		return false
	}
	return slices.ContainsFunc(s.earlierStates(name), func(before Entry) bool {
		return before.Kind != Absent && !s.sawHappen(name, before.Changed)
	})
}

func (s *Session) earlierStates(name string) (states []Entry) {
	if p := s.present(); p != nil {
		before, _ := p.before(name)
		states = append(states, before)
	}
	for _, task := range s.earlier {
		if change, found := task.storedChange(name); found {
			states = append(states, change.Before)
		}
	}
	return states
}

func (t *Task) storedChange(name string) (Change, bool) {
	list, _ := t.storedChanges()
	at := slices.IndexFunc(list.Changes, func(change Change) bool { return string(change.Path) == name })
	if at < 0 {
		return Change{}, false
	}
	return list.Changes[at], true
}

// OnlyEdited reports whether nothing but the session's calls lies between a
// file's last commit and what it and git's index hold now.
func (s *Session) OnlyEdited(ctx context.Context, name string, file git.File) bool {
	state, _ := s.examine(name, lstat(name), s.TargetBytes)
	isStaged := file.Next != file.Committed
	// stepBack goes to the state before a task, and reports whether that is the commit's.
	stepBack := func(task *Task, before Entry) bool {
		isStaged = isStaged && !s.holds(ctx, task, name, state, file.Next)
		state = before
		return !isStaged && s.holds(ctx, task, name, state, file.Committed)
	}
	if before, sure := s.beforeRunning(name, state); sure && stepBack(s.running, before) {
		return true
	}
	for _, task := range s.earlier {
		change, found := task.storedChange(name)
		if found && change.Sure && change.After.sameContent(state) && stepBack(task, change.Before) {
			return true
		}
	}
	return false
}

// beforeRunning returns a file's state before the running task, if that alone has changed it.
func (s *Session) beforeRunning(name string, now Entry) (before Entry, sure bool) {
	p := s.present()
	if p == nil || p.doubts[name] || p.calls.claim(name, now.Changed) < during {
		return before, false
	}
	before, since := p.before(name)
	return before, since != 0 && s.running.rivals(p.calls).claim(name, now.Changed) < during
}

// holds reports whether a state is the blob id, as git would check it out with either line ending.
func (s *Session) holds(ctx context.Context, task *Task, name string, state Entry, id string) bool {
	if state.ID == id || state.Kind == Absent {
		return state.ID == id || strings.Trim(id, "0") == ""
	}
	p := &Plan{task: task, blobs: blobReader{store: s.Store}}
	defer p.Close()
	if !state.inGit() {
		return false
	}
	content, why := p.Content(ctx, Step{Path: name, Back: state})
	return why == "" && blobID(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))) == id
}
