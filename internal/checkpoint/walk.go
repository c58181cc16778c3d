package checkpoint

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/focus-guard/focus-guard/internal/gitignore"
)

// Obstacle is why a root has no checkpoint.
type Obstacle string

func (o Obstacle) Error() string { return string(o) }

// The obstacles. Any other error is the system's own.
const (
	HomeFolder   Obstacle = "home"
	TooManyFiles Obstacle = "files"
	TooManyBytes Obstacle = "bytes"
	OutOfTime    Obstacle = "time"
	NoGit        Obstacle = "git"
)

// batch is how many names of a folder are read at once, so that a folder of millions can be given up on.
const batch = 4096

type listed struct {
	name string
	Entry
}

// listing is what a walk found, a folder at a time.
type listing [][]listed

func (l listing) all(yield func(listed) bool) {
	for _, items := range l {
		for _, item := range items {
			if !yield(item) {
				return
			}
		}
	}
}

// walker lists a root. It lists what a checkpoint leaves out too, but enters no such folder.
type walker struct {
	*Store
	ctx         context.Context
	stop        context.CancelCauseFunc
	root        string
	skip        []string
	foldersOnly bool
	// slack multiplies the limits.
	slack int64

	workers      sync.WaitGroup
	idle         chan struct{}
	files, bytes atomic.Int64
	mutex        sync.Mutex
	found        listing
}

func (s *Store) newWalker(ctx context.Context, root string) *walker {
	w := &walker{Store: s, root: root, slack: 1, idle: make(chan struct{}, min(runtime.GOMAXPROCS(0), 8)-1)}
	w.ctx, w.stop = context.WithCancelCause(ctx)
	w.skip = s.skippedIn(root)
	return w
}

// skippedIn adds the guard's own home, where that lies in the root.
func (s *Store) skippedIn(root string) []string {
	if home, err := filepath.EvalSymlinks(s.guardHome); err == nil {
		if rest, inside := below(filepath.ToSlash(home), root); inside {
			return append(slices.Clip(s.Skip), rest)
		}
	}
	return s.Skip
}

func (w *walker) run() (listing, error) {
	defer w.stop(nil)
	if err := w.list("", gitignore.ForRoot(w.root, w.userHome)); err != nil {
		w.stop(err)
	}
	w.workers.Wait()
	if err := context.Cause(w.ctx); errors.Is(err, context.DeadlineExceeded) {
		return nil, OutOfTime
	} else if err != nil {
		return nil, err
	}
	return w.found, nil
}

func (w *walker) list(folder string, rules *gitignore.Rules) error {
	dir, err := os.Open(join(w.root, folder))
	if err != nil {
		return err
	}
	defer dir.Close()
	children, err := w.readFolder(dir)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(children, func(child fs.DirEntry) bool { return child.Name() == ".gitignore" }) {
		rules = rules.Enter(w.root, folder)
	}
	found := make([]listed, 0, len(children))
	for _, child := range children {
		name := join(folder, child.Name())
		if w.ctx.Err() != nil || w.foldersOnly && !child.IsDir() || slices.Contains(w.skip, name) {
			continue
		}
		e, err := entryIn(dir, child)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		item := listed{name, e}
		item.Unsaved = w.leftOutBy(rules, name, item.Kind == Folder)
		if item.Kind == Folder && item.Unsaved == "" {
			w.enter(item, rules)
			continue
		}
		if item.Unsaved == "" && item.Size <= w.FileBytes && w.bytes.Add(item.Size) > w.MaxBytes*w.slack {
			w.stop(TooManyBytes)
		}
		found = append(found, item)
	}
	w.add(found...)
	return nil
}

func (w *walker) readFolder(dir *os.File) (children []fs.DirEntry, err error) {
	for err == nil && w.ctx.Err() == nil {
		var more []fs.DirEntry
		more, err = dir.ReadDir(batch)
		children = append(children, more...)
		if w.files.Add(int64(len(more))) > int64(w.MaxFiles)*w.slack {
			w.stop(TooManyFiles)
		}
	}
	if err == io.EOF {
		err = nil
	}
	return children, err
}

// enter lists a folder, on another thread if one is idle.
func (w *walker) enter(folder listed, rules *gitignore.Rules) {
	visit := func() {
		if w.list(folder.name, rules) != nil {
			folder.Unsaved = Unreadable
		}
		w.add(folder)
	}
	select {
	case w.idle <- struct{}{}:
		w.workers.Go(func() {
			visit()
			<-w.idle
		})
	default:
		visit()
	}
}

func (w *walker) add(items ...listed) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.found = append(w.found, items)
}

func (s *Store) leftOutBy(rules *gitignore.Rules, name string, isFolder bool) Reason {
	switch {
	case isGitFolder(name):
		return Repository
	case isFolder && s.isRegenerable(name), rules.Match(name, isFolder):
		return Ignored
	}
	return ""
}

// leavesOut reports whether a walk of a root would not get to save name, which is relative to it.
func (s *Store) leavesOut(ignores *gitignore.Tree, name string, isFolder bool) bool {
	if name == "" {
		return false
	}
	parts := strings.Split(name, "/")
	for i, part := range parts {
		if isGitFolder(part) || (isFolder || i < len(parts)-1) && s.isRegenerable(part) {
			return true
		}
	}
	return slices.ContainsFunc(s.Skip, func(skipped string) bool { return within(name, skipped) }) ||
		ignores.Ignores(name, isFolder)
}

// Places returns what exists of a relative path, seen from each folder of the
// workspace that git does not ignore. Some hosts hide where a command runs.
func (s *Store) Places(ctx context.Context, relative string) ([]string, error) {
	if s.isHomeFolder(s.workspace) {
		return nil, HomeFolder
	}
	w := s.newWalker(ctx, s.workspace)
	w.foldersOnly = true
	folders, err := w.run()
	var places []string
	for folder := range append(folders, []listed{{}}).all {
		name := path.Join(s.workspace, folder.name, relative)
		if folder.Unsaved != Repository && lstat(name).Kind != Absent {
			places = append(places, name)
		}
	}
	slices.Sort(places)
	return slices.Compact(places), err
}

// isHomeFolder is also true of the root of a disk.
func (s *Store) isHomeFolder(root string) bool {
	home, err := filepath.EvalSymlinks(s.userHome)
	if err != nil {
		return false
	}
	home = filepath.ToSlash(home)
	return root == home || root == parent(root)
}
