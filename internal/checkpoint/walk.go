package checkpoint

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/focus-guard/focus-guard/internal/gitignore"
)

// namesAtOnce is how many names of a folder are read at once, so that a folder of millions can be given up on.
const namesAtOnce = 4096

// sighting is a path that is not as the catalog has it, or that is not saved.
type sighting struct {
	name     string
	was, now Entry
	hasRow   bool
	// root is the root whose walk found it, or "". isNamed says that it is, or lies in, a tree of the scope.
	root    string
	isNamed bool
	// isLinked says that a hard link keeps it, and keepsRow that the catalog is not to hear of it.
	isLinked, keepsRow bool
}

// tree is the walk of one folder, which is given up as a whole.
type tree struct {
	*scan
	ctx     context.Context
	stop    context.CancelCauseFunc
	root    string
	isNamed bool
	// isRoot is set for a root's own walk, which alone heeds ignore files.
	isRoot bool

	workers sync.WaitGroup
	// room is how many more paths it may have, and saved the size of those that are saved as they are.
	room, saved atomic.Int64
	mutex       sync.Mutex
	found       []*sighting
}

func (s *scan) newTree(ctx context.Context, root string, isNamed bool, most int) *tree {
	t := &tree{scan: s, root: root, isNamed: isNamed}
	t.ctx, t.stop = context.WithCancelCause(ctx)
	t.room.Store(int64(most))
	return t
}

// walk lists all in dir, and returns why it could not, or "".
func (t *tree) walk(dir string) Reason {
	defer t.stop(nil)
	t.catalog.index()
	var rules *gitignore.Rules
	if t.isRoot = dir == t.root; t.isRoot {
		rules = gitignore.ForRoot(dir, t.userHome)
	}
	if t.list(dir, rules) != nil {
		t.stop(Unreadable)
	}
	t.workers.Wait()
	err := context.Cause(t.ctx)
	if why, isReason := errors.AsType[Reason](err); isReason || err == nil {
		return why
	}
	return Slow
}

func (t *tree) list(folder string, rules *gitignore.Rules) error {
	dir, err := os.Open(folder)
	if err != nil {
		return err
	}
	defer dir.Close()
	children, err := t.namesIn(dir)
	if err != nil {
		return err
	}
	if rest, _ := below(folder, t.root); t.isRoot && slices.Contains(children, ".gitignore") {
		rules = rules.Enter(t.root, rest)
	}
	fd, prefix, saved := dir.Fd(), strings.TrimSuffix(folder, "/")+"/", int64(0)
	var found []*sighting
	for _, child := range children {
		name := prefix + child
		if t.starts[name] {
			continue
		}
		now, err := entryIn(fd, child, name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		if now.Kind == Folder {
			t.enter(name, now, rules)
		} else if seen := t.sight(name, now); seen != nil {
			found = append(found, seen)
		} else {
			saved += now.Size
		}
	}
	t.saved.Add(saved)
	t.add(found...)
	return nil
}

func (t *tree) namesIn(dir *os.File) (names []string, err error) {
	for err == nil && t.ctx.Err() == nil {
		var more []string
		more, err = dir.Readdirnames(namesAtOnce)
		if names = append(names, more...); t.room.Add(-int64(len(more))) < 0 {
			t.stop(TooMany)
		}
	}
	if err == io.EOF {
		return names, nil
	}
	return nil, err
}

// sight returns nil for a path that is saved as it is.
func (t *tree) sight(name string, now Entry) *sighting {
	r := t.catalog.get(name)
	was := r.entry()
	if r != nil {
		r.seen = true
		isSameFolder := now.Kind == Folder && now.Unsaved == "" && was.same(now) && was.Unsaved == ""
		if was.vouchesFor(now) || isSameFolder && was.Inode == now.Inode {
			return nil
		}
	}
	return &sighting{name: name, was: was, now: now, hasRow: r != nil, root: t.root, isNamed: t.isNamed}
}

func (t *tree) add(found ...*sighting) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.found = append(t.found, slices.DeleteFunc(found, func(seen *sighting) bool { return seen == nil })...)
}

// enter lists a folder, on another thread if one is idle.
func (t *tree) enter(name string, folder Entry, rules *gitignore.Rules) {
	visit := func() { t.add(t.sight(name, t.visit(name, folder, rules))) }
	select {
	case t.idle <- struct{}{}:
		t.workers.Go(func() {
			visit()
			<-t.idle
		})
	default:
		visit()
	}
}

// visit returns the folder's entry, which says why if it was not looked into.
func (t *tree) visit(name string, folder Entry, rules *gitignore.Rules) Entry {
	was := t.catalog.get(name).entry()
	// What a call names is opened before it runs, and then followed up.
	isWanted := t.isNamed && (t.isOpening || was.Kind == Folder && was.Unsaved == "")
	rest, _ := below(name, t.root)
	switch {
	case name == t.guardFolder() || t.root != "" && slices.Contains(t.Skip, rest):
		folder.Unsaved = guards
	case isGitFolder(name) && (!isWanted || parent(name) == t.root):
		folder.Unsaved = Repository
	case t.isRegenerable(name):
		if !isWanted || t.branch(name, t.RegenerableFiles) != "" {
			folder.Unsaved = Regenerable
		}
	case !isWanted && isLinkedWorktree(name):
		folder.Unsaved = Worktree
	case t.isRoot && !isWanted && rules.Match(rest, true):
		return t.bounded(name, folder, t.CallFiles)
	case t.list(name, rules) != nil:
		folder.Unsaved = Unreadable
	}
	return folder
}

// branch walks a folder under a limit of its own.
func (t *tree) branch(name string, most int) Reason {
	branch := t.newTree(t.ctx, t.root, t.isNamed, most)
	why := branch.walk(name)
	if why == "" {
		t.add(branch.found...)
		t.saved.Add(branch.saved.Load())
	}
	return why
}

// bounded is branch for a folder that may be huge. One that was is not counted
// again for a while: its entry keeps the limit as its size, and when that was.
func (t *tree) bounded(name string, folder Entry, most int) Entry {
	was := t.catalog.get(name).entry()
	wait := map[Reason]time.Duration{TooMany: t.Recheck, Slow: t.Retry}[was.Unsaved]
	isFresh := was.Inode == folder.Inode && was.Size == int64(most) && time.Since(time.Unix(0, was.Modified)) < wait
	if isFresh && (!t.isNamed || name == t.root) {
		return was
	}
	if folder.Unsaved = t.branch(name, most); folder.Unsaved != "" {
		folder.Size, folder.Modified = int64(most), time.Now().UnixNano()
	}
	return folder
}

// isLinkedWorktree is false of a submodule, whose files belong to the project around it.
func isLinkedWorktree(dir string) bool {
	if e := lstat(dir + "/.git"); e.Kind != File || e.Size > 4096 {
		return false
	}
	pointer, _ := os.ReadFile(dir + "/.git")
	return path.Base(path.Dir(strings.TrimSpace(string(pointer)))) == "worktrees"
}
