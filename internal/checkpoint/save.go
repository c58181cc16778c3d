package checkpoint

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/gitignore"
)

// saved is a line of a task's saved files: a path's state before the task.
type saved struct {
	Path Path `json:"path"`
	Entry
	At int64 `json:"at"`
	// Whole says of a folder that all in it was saved, so that anything else there is new.
	Whole bool `json:"whole,omitempty"`
	// Doubt says only that the file was changed just after a call, perhaps not by it.
	Doubt bool `json:"doubt,omitempty"`
}

// savedFiles returns the latest line for each path, and the paths in doubt.
func (t *Task) savedFiles() (byPath map[string]saved, doubts map[string]bool) {
	byPath, doubts = map[string]saved{}, map[string]bool{}
	for _, line := range readLines[saved](t.file("saved")) {
		if line.Doubt {
			doubts[string(line.Path)] = true
		} else {
			byPath[string(line.Path)] = line
		}
	}
	return byPath, doubts
}

// Left is a path that was not saved, or is not taken back.
type Left struct {
	Path Path   `json:"path"`
	Why  Reason `json:"why"`
}

// Report is what Save did.
type Report struct {
	Files int
	Bytes int64
	Left  []Left
}

// saver saves one call's targets.
type saver struct {
	*Task
	ctx     context.Context
	roots   []Outcome
	calls   func() spans
	earlier func() map[string]saved
	room    func() int64
	ignores map[string]*gitignore.Tree
	lines   []saved
	Report
}

func (t *Task) newSaver(ctx context.Context) *saver {
	s := &saver{Task: t, ctx: ctx, roots: t.checkpoints(), ignores: map[string]*gitignore.Tree{}}
	s.calls = sync.OnceValue(func() spans { return t.spans(true) })
	s.earlier = sync.OnceValue(func() map[string]saved {
		byPath, _ := t.savedFiles()
		return byPath
	})
	s.room = sync.OnceValue(func() int64 { return min(t.CallBytes, t.StoreBytes/2-sizeOf(t.file("copies"))) })
	return s
}

// Holds reports whether Save would have nothing to do for some files. It goes by
// what the task's checkpoint covered, so the store needs no policy.
func (t *Task) Holds(paths []string) bool {
	if len(paths) == 0 {
		return true
	}
	s := t.newSaver(context.Background())
	if len(s.roots) == 0 {
		return false
	}
	t.Coverage = s.roots[0].Coverage
	for _, name := range paths {
		if e := lstat(name); e.Kind == Absent {
			s.noteAbsent(name)
		} else if e.Kind == Folder || !s.isKept(name, e) {
			return false
		}
	}
	return len(s.lines) == 0
}

// Save keeps those of the paths, and of all below them, that the task's
// checkpoints do not hold as they are. It needs no git.
func (t *Task) Save(ctx context.Context, paths []string) (Report, error) {
	s := t.newSaver(ctx)
	var failure error
	for _, name := range paths {
		failure = errors.Join(failure, s.saveTarget(name))
	}
	if len(s.lines) == 0 {
		return s.Report, failure
	}
	now, _, err := t.now()
	if err != nil {
		return Report{}, err
	}
	for i := range s.lines {
		s.lines[i].At = now
	}
	log, err := openLog(t.file("saved"))
	if err != nil {
		return Report{}, err
	}
	return s.Report, errors.Join(failure, appendLines(log, s.lines...), log.Close())
}

func (s *saver) saveTarget(target string) error {
	if !filepath.IsAbs(target) {
		return nil // It is a path of another system.
	}
	if lstat(target).Kind == Absent {
		s.noteAbsent(target)
		return nil
	}
	first := len(s.lines)
	err := filepath.WalkDir(target, func(name string, child fs.DirEntry, err error) error {
		name = filepath.ToSlash(name)
		if len(s.lines) >= s.CallFiles || s.ctx.Err() != nil {
			return OutOfTime
		}
		if err != nil {
			s.leave(name, Unreadable)
			return nil
		}
		if child.IsDir() && s.isRegenerable(name) && holdsMoreThan(name, s.RegenerableFiles) {
			s.leave(name, Ignored)
			return fs.SkipDir
		}
		return s.saveOne(name, lstat(name))
	})
	if err == OutOfTime {
		s.leave(target, TooMany)
		return nil
	}
	for i := first; i < len(s.lines) && err == nil; i++ {
		s.lines[i].Whole = s.lines[i].Kind == Folder && s.lines[i].Unsaved == ""
	}
	return err
}

// leave notes that a path, or some of what it holds, was not saved.
func (s *saver) leave(name string, why Reason) {
	e := lstat(name)
	if e.Kind != Folder && s.isKept(name, e) {
		return
	}
	e.Unsaved = why
	s.Left = append(s.Left, Left{Path(name), why})
	s.lines = append(s.lines, saved{Path: Path(name), Entry: e})
}

func holdsMoreThan(dir string, most int) bool {
	return filepath.WalkDir(dir, func(string, fs.DirEntry, error) error {
		if most--; most < 0 {
			return TooManyFiles
		}
		return nil
	}) != nil
}

// noteAbsent records the topmost folder that the call may have to make.
func (s *saver) noteAbsent(name string) {
	for parent(name) != name && lstat(parent(name)).Kind == Absent {
		name = parent(name)
	}
	if s.checkpointOver(name, false) == 0 && !s.isAccountedFor(name) {
		s.lines = append(s.lines, saved{Path: Path(name)})
	}
}

// checkpointOver returns when the checkpoint that takes in name was taken, or 0.
func (s *saver) checkpointOver(name string, isFolder bool) int64 {
	for _, outcome := range s.roots {
		root := string(outcome.Root)
		rest, inside := below(name, root)
		if inside && s.ignores[root] == nil {
			s.ignores[root] = gitignore.NewTree(root, s.userHome)
		}
		if inside && !s.leavesOut(s.ignores[root], rest, isFolder) {
			return outcome.Taken
		}
	}
	return 0
}

// isAccountedFor reports whether an earlier save shows what name was, if only that it was not there.
func (s *saver) isAccountedFor(name string) bool {
	if line, found := s.earlier()[name]; found && line.Unsaved != TooMany {
		return true
	}
	for dir := parent(name); dir != parent(dir); dir = parent(dir) {
		if line, found := s.earlier()[dir]; found {
			return line.Kind == Absent || line.Whole
		}
	}
	return false
}

// isKept reports whether the state to go back to is already known. A change that
// someone else made during the task becomes that state.
func (s *saver) isKept(name string, e Entry) bool {
	if e.Kind == Folder {
		return s.checkpointOver(name, true) != 0 || s.isAccountedFor(name) || s.wasMade(name)
	}
	taken := s.checkpointOver(name, false)
	if e.Changed < taken && e.Size <= s.FileBytes {
		return true
	}
	if line, found := s.earlier()[name]; found && line.sameStamp(e) {
		return line.Unsaved != TooMany
	}
	// A new file may stand in for an old one, but not in a new folder.
	isLeftOut := taken == 0 || e.Size > s.FileBytes
	if isLeftOut && !s.isAccountedFor(name) && !(s.wasMade(name) && s.wasMade(parent(name))) {
		return false
	}
	claim := s.calls().claim(name, e.Changed)
	if claim == settling {
		s.lines = append(s.lines, saved{Path: Path(name), Doubt: true})
	}
	return claim != unclaimed || s.isAccountedFor(name) && e.Changed < s.began()
}

func (s *saver) wasMade(name string) bool { return s.calls().claim(name, born(name)) >= during }

// began is when the task's first call did. A file changed before that was moved to where it is.
func (s *saver) began() int64 {
	if calls := s.calls(); len(calls) > 0 {
		return calls[0].At
	}
	return 0
}

func (s *saver) saveOne(name string, e Entry) error {
	if e.Kind == Absent || e.Kind == Special || s.isKept(name, e) {
		return nil
	}
	e, content := s.examine(name, e, s.TargetBytes)
	if e.inGit() && s.Bytes+e.Size > s.room() {
		e.Unsaved = TooMany
	}
	if e.inGit() {
		if err := s.keepCopy(e.ID, content); err != nil {
			return err
		}
		s.Files, s.Bytes = s.Files+1, s.Bytes+e.Size
	} else if e.Unsaved != "" {
		s.Left = append(s.Left, Left{Path(name), e.Unsaved})
	}
	s.lines = append(s.lines, saved{Path: Path(name), Entry: e})
	return nil
}

func (t *Task) keepCopy(id string, content []byte) error {
	return atomicfile.Write(t.file("copies", id), content, 0o600)
}

// sizeOf adds up the files below dir.
func sizeOf(dir string) (total int64) {
	// What cannot be read cannot be counted.
	_ = filepath.WalkDir(dir, func(name string, child fs.DirEntry, err error) error {
		if err == nil && !child.IsDir() {
			total += lstat(name).Size
		}
		return nil
	})
	return total
}

// LeftOutBelow returns the ignored files and folders of the workspace that lie
// in dir, for a call whose targets there are not known.
func (s *Store) LeftOutBelow(ctx context.Context, dir string) ([]string, error) {
	if s.isHomeFolder(s.workspace) {
		return nil, HomeFolder
	}
	found, err := s.newWalker(ctx, s.workspace).run()
	var paths []string
	for item := range found.all {
		name := join(s.workspace, item.name)
		if (item.Unsaved == Ignored || item.Size > s.FileBytes) && within(name, dir) && !s.isRegenerable(name) {
			paths = append(paths, name)
		}
	}
	slices.Sort(paths)
	return paths, err
}
