package checkpoint

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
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
	listed      map[string]string
}

func (s *scan) newTree(ctx context.Context, root string, isNamed bool, most int) *tree {
	t := &tree{scan: s, root: root, isNamed: isNamed, listed: map[string]string{}}
	t.ctx, t.stop = context.WithCancelCause(ctx)
	t.room.Store(int64(most))
	return t
}

// walk lists all in dir, and returns why it could not, or "".
func (t *tree) walk(dir string, folder Entry) Reason {
	defer t.stop(nil)
	t.catalog.keepsRows.Store(true)
	var rules *gitignore.Rules
	if t.isRoot = dir == t.root; t.isRoot {
		rules = gitignore.ForRoot(dir, t.userHome)
	}
	if t.list(dir, folder, rules) != nil {
		t.stop(Unreadable)
	}
	t.workers.Wait()
	err := context.Cause(t.ctx)
	if why, isReason := errors.AsType[Reason](err); isReason || err == nil {
		return why
	}
	return Slow
}

func (t *tree) list(name string, folder Entry, rules *gitignore.Rules) error {
	children, err := t.childrenOf(name)
	if err != nil {
		return err
	}
	prefix := strings.TrimSuffix(name, "/") + "/"
	if t.isRoot && slices.ContainsFunc(children, func(c child) bool { return c.name == ".gitignore" }) {
		rest, _ := below(name, t.root)
		rules = rules.Enter(t.root, rest)
	}
	t.compare(name, prefix, folder, children)
	for _, c := range children {
		if c.Kind == Folder && !t.starts[prefix+c.name] {
			t.enter(prefix+c.name, c.Entry, rules)
		}
	}
	return nil
}

func (t *tree) childrenOf(folder string) ([]child, error) {
	dir, err := os.Open(folder)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	names, err := t.namesIn(dir)
	fd, children := dir.Fd(), make([]child, 0, len(names))
	for _, name := range names {
		if e, err := entryIn(fd, folder, name); err == nil {
			children = append(children, child{name, e})
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return children, err
}

// compare holds a folder's files against the catalog, unless its listing says that they are as there.
func (t *tree) compare(name, prefix string, folder Entry, children []child) {
	listing, saved := listingOf(folder, children), int64(0)
	noted := t.listings.get(name)
	isAsListed, isAllSaved := noted != nil && noted.value == listing, !t.isRacy(folder)
	if !isAsListed {
		t.catalog.get(prefix) // So that what has gone from it is missed.
	}
	var found []*sighting
	for _, c := range children {
		if c.Kind == Folder {
			continue
		} else if isAsListed {
			saved += c.Size
		} else if t.starts[prefix+c.name] {
			isAllSaved = false
		} else if seen := t.sight(prefix+c.name, c.Entry); seen != nil {
			found, isAllSaved = append(found, seen), false
		} else {
			saved += c.Size
		}
	}
	t.saved.Add(saved)
	t.add(found...)
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if isAsListed {
		t.listed[name] = ""
	} else if isAllSaved {
		t.listed[name] = listing
	}
}

func (t *tree) wasAsListed(folder string) bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	listing, found := t.listed[folder]
	return found && listing == ""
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
		isSameFolder := now.Kind == Folder && now.Unsaved == "" && was.same(now) && was.isOpen()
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
	visit := func() {
		if folder := t.visit(name, folder, rules); folder.Unsaved != "" || !t.wasAsListed(name) {
			t.add(t.sight(name, folder))
		}
	}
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
	// What a call names is opened before it runs, and then followed up.
	isWanted := t.isNamed && (t.isOpening || t.catalog.get(name).entry().isOpen())
	rest, _ := below(name, t.root)
	switch {
	case name == t.guardFolder() || t.root != "" && slices.Contains(t.Skip, rest):
		folder.Unsaved = guards
	case isGitFolder(name) && (!isWanted || parent(name) == t.root):
		folder.Unsaved = Repository
	case t.isRegenerable(name):
		if !isWanted || t.branch(name, folder, t.RegenerableFiles) != "" {
			folder.Unsaved = Regenerable
		}
	case !isWanted && isLinkedWorktree(name):
		folder.Unsaved = Worktree
	case t.isRoot && !isWanted && rules.Match(rest, true):
		return t.bounded(name, folder, t.CallFiles)
	case t.list(name, folder, rules) != nil:
		folder.Unsaved = Unreadable
	}
	return folder
}

// branch walks a folder under a limit of its own.
func (t *tree) branch(name string, folder Entry, most int) Reason {
	branch := t.newTree(t.ctx, t.root, t.isNamed, most)
	why := branch.walk(name, folder)
	if why == "" {
		t.add(branch.found...)
		t.saved.Add(branch.saved.Load())
		t.mutex.Lock()
		maps.Copy(t.listed, branch.listed)
		t.mutex.Unlock()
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
	if folder.Unsaved = t.branch(name, folder, most); folder.Unsaved != "" {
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
