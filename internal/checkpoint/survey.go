package checkpoint

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/focus-guard/focus-guard/internal/git"
	"github.com/focus-guard/focus-guard/internal/gitignore"
)

// Session is the tasks of one session. What it says of whose a file is decides
// only whether to ask: a copy is made either way.
type Session struct {
	*Store
	// logs has the earliest first.
	logs  func() []*log
	owned func() map[Path]ownership
}

// ownership is a path's state after the last change that the session heard of.
type ownership struct {
	Entry
	isOwn bool
}

// Session takes the ids of the tasks, the latest first.
func (s *Store) Session(ids []string) *Session {
	session := &Session{Store: s}
	session.logs = sync.OnceValue(func() (logs []*log) {
		for _, id := range slices.Backward(ids) {
			if task, err := s.Task(id); err == nil {
				logs = append(logs, task.read())
			}
		}
		return logs
	})
	session.owned = sync.OnceValue(session.followChanges)
	return session
}

// followChanges finds the paths that hold nothing but the work of the session's calls.
func (s *Session) followChanges() map[Path]ownership {
	owned := map[Path]ownership{}
	for _, l := range s.logs() {
		// A move's source is judged as it was before the step, whichever of the two comes first in the log.
		wasOwn, current := map[Path]bool{}, (*step)(nil)
		before := func(name Path) bool {
			if was, isChanged := wasOwn[name]; isChanged {
				return was
			}
			return owned[name].isOwn
		}
		for _, c := range l.changes {
			if c.isAside {
				continue
			} else if c.step != current {
				wasOwn, current = map[Path]bool{}, c.step
			}
			last := owned[c.Path]
			last.isOwn = last.isOwn && last.same(c.Before)
			isOwn := c.isSure && (c.Before.Kind == Absent || last.isOwn) && !c.isOnlyCopy()
			if source := c.source(); source != "" {
				isOwn = isOwn && before(source)
			}
			if _, isChanged := wasOwn[c.Path]; !isChanged {
				wasOwn[c.Path] = last.isOwn
			}
			owned[c.Path] = ownership{c.After, isOwn}
		}
	}
	return owned
}

// source returns where the file was moved from, or "".
func (c *heard) source() Path {
	if c.From != "" || c.step == nil || c.After.Kind == Absent {
		return c.From
	}
	for name := string(c.Path); len(c.step.Moves) > 0 && name != parent(name); name = parent(name) {
		if from, found := c.step.Moves[Path(name)]; found {
			return from + c.Path[len(name):]
		}
	}
	return ""
}

func (s *Session) made(ctx context.Context, v *vault, name string, e Entry) bool {
	last, wasHeard := s.owned()[Path(name)]
	switch {
	case !wasHeard:
		// No scan looks into a temporary folder, say. There a file's own times have to do.
		return s.ranAt(born(name)) && (e.Kind == Folder || s.ranAt(e.Changed))
	case !last.isOwn || last.Kind != e.Kind:
		return false
	case e.Kind == Folder || last.vouchesFor(e) || last.ID == "":
		return e.Kind == Folder || last.sameFile(e)
	}
	id, _ := v.identify(ctx, name, e)
	return id == last.ID
}

func (s *Session) ranAt(moment int64) bool {
	return slices.ContainsFunc(s.logs(), func(l *log) bool {
		return slices.ContainsFunc(l.steps, func(step *step) bool {
			return step.IsBroad && step.end != nil && step.From <= moment && moment < step.end.Until
		})
	})
}

// Survey counts the paths that exist, and reports whether the session's calls
// made all that is there and nothing else has changed it. It does not look into regenerable folders.
func (s *Session) Survey(ctx context.Context, paths []string) (found int, own bool) {
	v := s.openVault()
	defer v.close()
	own = true
	for _, target := range paths {
		if lstat(target).Kind == Absent {
			continue
		}
		found++
		own = own && filepath.WalkDir(target, func(name string, child fs.DirEntry, err error) error {
			if name = filepath.ToSlash(name); err != nil || ctx.Err() != nil || !s.made(ctx, v, name, lstat(name)) {
				return errNotOwn
			} else if child.IsDir() && s.isRegenerable(name) {
				return fs.SkipDir
			}
			return nil
		}) == nil
	}
	return found, own
}

var errNotOwn = errors.New("not the session's own")

// Unsavable is a secret, or something of which no copy would be made.
type Unsavable struct {
	Left
	Own bool
}

// Unsavable goes by names and sizes. It changes nothing, and leaves out regenerable folders.
func (s *Session) Unsavable(ctx context.Context, paths []string) (all []Unsavable) {
	v := s.openVault()
	defer v.close()
	files, room := s.CallFiles, s.CallBytes
	for _, target := range paths {
		err := filepath.WalkDir(target, func(name string, _ fs.DirEntry, err error) error {
			name = filepath.ToSlash(name)
			e, why := lstat(name), Reason("")
			switch {
			case ignoreMissing(err) != nil:
				why = Unreadable
			case e.Kind == File && e.Size > 0 && s.HasSecretName(name):
				why = Secret
			case e.Size > s.TargetBytes:
				why = Large
			default:
				room -= e.Size
			}
			if why != "" {
				all = append(all, Unsavable{Left{Path(name), why}, s.made(ctx, v, name, e)})
			}
			if files--; files < 0 || room < 0 || ctx.Err() != nil {
				return TooMany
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

// OnlyEdited reports whether nothing but the session's calls lies between a
// file's last commit and what it and git's index hold now.
func (s *Session) OnlyEdited(ctx context.Context, name string, file git.File) bool {
	v := s.openVault()
	defer v.close()
	state := lstat(name)
	if state.hasContent() {
		state.ID, _ = v.identify(ctx, name, state)
	}
	isStaged := file.Next != file.Committed
	for _, l := range slices.Backward(s.logs()) {
		for _, c := range slices.Backward(l.changes) {
			if string(c.Path) != name || !c.isSure || !c.After.sameContent(state) || c.source() != "" {
				continue
			}
			isStaged = isStaged && !isBlob(v, state, file.Next)
			if state = c.Before; !isStaged && isBlob(v, state, file.Committed) {
				return true
			}
		}
	}
	return false
}

// isBlob reports whether a state is the blob id, as git would check it out with either line ending.
func isBlob(v *vault, state Entry, id string) bool {
	if state.Kind == Absent {
		return len(bytes.Trim([]byte(id), "0")) == 0
	}
	content, err := v.content(state.ID)
	withLF := func() []byte { return bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")) }
	return err == nil && (git.IsBlob(id, content) || git.IsBlob(id, withLF()))
}

// Places returns what exists of a relative path, seen from each folder of the
// workspace that git does not ignore. Some hosts hide where a command runs.
func (s *Store) Places(ctx context.Context, relative string) (places []string, err error) {
	if s.isHomeFolder(s.workspace) {
		return nil, HomeFolder
	}
	ignores, room := gitignore.NewTree(s.workspace, s.userHome), s.MaxFiles
	err = filepath.WalkDir(s.workspace, func(dir string, child fs.DirEntry, err error) error {
		if room--; room < 0 || ctx.Err() != nil {
			return TooMany
		} else if err != nil || !child.IsDir() {
			return nil
		}
		dir = filepath.ToSlash(dir)
		rest, _ := below(dir, s.workspace)
		if isGitFolder(dir) || slices.Contains(s.Skip, rest) {
			return fs.SkipDir
		}
		if name := path.Join(dir, relative); lstat(name).Kind != Absent {
			places = append(places, name)
		}
		if rest != "" && (s.isRegenerable(dir) || ignores.Ignores(rest, true)) {
			return fs.SkipDir
		}
		return nil
	})
	slices.Sort(places)
	return slices.Compact(places), err
}
