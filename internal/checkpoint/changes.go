package checkpoint

import (
	"context"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Change is what a task did to one path.
type Change struct {
	Path   Path  `json:"path"`
	Before Entry `json:"before"`
	After  Entry `json:"after"`
	// From is where something that could not be saved was moved from, unchanged.
	From Path `json:"from,omitempty"`
	// Why is set if the change is not to be taken back.
	Why Reason `json:"why,omitempty"`
	// Sure says that it was made while one of the task's calls ran, and by nothing else.
	Sure bool `json:"sure,omitempty"`
}

// changeList is a task's changes as of so many marks in its calls.
type changeList struct {
	Marks   int      `json:"marks"`
	Changes []Change `json:"changes"`
}

// Finish notes what the task has changed, and reports whether there was
// anything new to note. The task may go on afterwards, unless it is retired.
func (t *Task) Finish(ctx context.Context, closing, retire bool) (changes []Change, fresh bool, err error) {
	if _, err := t.Info(); err != nil {
		return nil, false, ignoreMissing(err)
	}
	list, current := t.storedChanges()
	if !current && closing {
		if err := t.Leave(""); err != nil {
			return nil, false, err
		}
	}
	if !current {
		if list, err = t.compare(ctx, list); err == nil {
			err = writeJSON(t.file("changes"), list)
		}
	}
	if err == nil && retire {
		removeMatching(t.file(), func(name string) bool { return strings.HasPrefix(name, "files-") })
	}
	return list.Changes, !current, err
}

// Changes returns what the task has changed, in the order of the paths.
func (t *Task) Changes(ctx context.Context) ([]Change, error) {
	list, current := t.storedChanges()
	if current {
		return list.Changes, nil
	}
	list, err := t.compare(ctx, list)
	return list.Changes, err
}

func (t *Task) storedChanges() (list changeList, current bool) {
	err := readJSON(t.file("changes"), &list)
	return list, err == nil && (list.Marks == len(readLines[mark](t.file("calls"))) || t.isRetired())
}

func (t *Task) isRetired() bool {
	return slices.ContainsFunc(t.checkpoints(), func(outcome Outcome) bool {
		return lstat(t.file("files-"+keyOf(string(outcome.Root)))).Kind == Absent
	})
}

// comparison finds a task's changes. It needs no git and stores no content.
type comparison struct {
	*Task
	*past
	ctx    context.Context
	disk   disk
	rivals spans
	// suspects may have changed. strays are new, and of a kind that a checkpoint leaves out.
	suspects map[string]bool
	strays   []string
}

func (t *Task) compare(ctx context.Context, earlier changeList) (changeList, error) {
	list := changeList{Marks: len(readLines[mark](t.file("calls")))}
	p, err := t.past(false)
	if err != nil {
		return list, err
	}
	c := &comparison{Task: t, past: p, ctx: ctx, disk: disk{}, rivals: t.rivals(p.calls), suspects: map[string]bool{}}
	for _, root := range p.roots {
		if err := c.suspectIn(root); err != nil {
			return list, err
		}
	}
	c.suspectSaved()
	changes := map[string]Change{}
	for name := range c.suspects {
		if ctx.Err() != nil {
			return list, OutOfTime
		}
		if change, changed := c.changeOf(name); changed {
			changes[name] = change
		}
	}
	c.pairMoves(changes)
	c.spareOnlyCopies(changes)
	for _, noted := range earlier.Changes {
		// What others have done since does not unmake a change that was the task's.
		if why := changes[string(noted.Path)].Why; noted.Why == "" && (why == Since || why == ByOthers) {
			changes[string(noted.Path)] = noted
		}
	}
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		list.Changes = append(list.Changes, changes[name])
	}
	return list, nil
}

func (c *comparison) suspectIn(root pastRoot) error {
	w := c.newWalker(c.ctx, root.path)
	w.slack = 1 << 16 // The limits are for taking a checkpoint, not for using it.
	found, err := w.run()
	if ignoreMissing(err) != nil {
		return err
	}
	gone := len(root.entries)
	for item := range found.all {
		listed := root.entries[item.name]
		if listed.Kind != Absent {
			gone--
		}
		switch {
		case listed.Kind == Absent && item.Unsaved != "":
			c.strays = append(c.strays, join(root.path, item.name))
		case listed.Kind == Folder && listed.same(item.Entry), root.vouchesFor(listed, item.Entry):
		default:
			c.suspects[join(root.path, item.name)] = true
		}
	}
	if gone > 0 {
		for _, name := range root.missingFrom(found) {
			c.suspects[join(root.path, name)] = true
		}
	}
	return nil
}

// suspectSaved adds the saved paths, and whatever is now in a folder that was absent or saved whole.
func (c *comparison) suspectSaved() {
	for name, line := range c.saved {
		c.suspects[name] = true
		if above := c.saved[parent(name)]; above.Whole || !line.Whole && line.Kind != Absent || !c.disk.isFolder(name) {
			continue
		}
		left := c.CallFiles
		// What the walk does not reach is left alone.
		_ = filepath.WalkDir(name, func(found string, child fs.DirEntry, err error) error {
			found = filepath.ToSlash(found)
			if left--; left < 0 {
				return fs.SkipAll
			} else if err == nil && child.IsDir() && (isGitFolder(found) || c.isRegenerable(found)) {
				return fs.SkipDir
			}
			c.suspects[found] = true
			return nil
		})
	}
}

func (c *comparison) changeOf(name string) (change Change, changed bool) {
	before, since := c.before(name)
	now := c.disk.at(name)
	// A repository's own files come back only if all of it went.
	if git := gitFolderOf(name); since == 0 || git != "" && c.disk.at(git).Kind != Absent {
		return change, false
	}
	if before.Kind == Special || now.Kind == Special || before.same(now) && before.ID == "" {
		return change, false
	}
	if now, _ = c.examine(name, now, c.TargetBytes); before.same(now) {
		return change, false
	}
	change = Change{Path: Path(name), Before: before, After: now}
	mine, theirs := c.claims(name, change, since)
	switch {
	case mine != unclaimed && mine >= theirs:
		change.Sure = mine >= during && theirs == unclaimed && !c.doubts[name]
	case c.calls.couldClaim(name, math.MaxInt64) == duringAndNamed:
		change.Why = Since
	default:
		change.Why = ByOthers
	}
	return change, true
}

// claims weighs the task's calls and those of other sessions against the time of a change.
func (c *comparison) claims(name string, change Change, since int64) (mine, theirs claim) {
	at, latest := change.After.Changed, int64(math.MaxInt64)
	switch {
	case change.After.Kind == Absent:
		at, latest = 0, max(since, lstat(c.disk.nearestFolder(name)).Changed)
	case change.After.Kind == Folder && change.Before.Kind != Folder:
		at = born(name)
	case change.After.Kind == Folder:
		at = 0
	}
	if at < since { // A file in a folder that was moved keeps its old time.
		return c.calls.couldClaim(name, latest), c.rivals.couldClaim(name, latest)
	}
	return c.calls.claim(name, at), c.rivals.claim(name, at)
}

// pairMoves finds what has no copy but was only moved, and can be moved back.
func (c *comparison) pairMoves(changes map[string]Change) {
	type identity struct {
		kind           Kind
		inode          uint64
		size, modified int64
	}
	gone := map[identity]string{}
	for name, change := range changes {
		listed, _ := c.inCheckpoint(name)
		e := change.Before
		wasLeftOut, canBeKnownAgain := e.Unsaved != "" || listed.Unsaved != "", e.hasContent() || e.Inode != 0
		if change.Why == "" && change.After.Kind == Absent && wasLeftOut && canBeKnownAgain {
			gone[identity{e.Kind, e.Inode, e.Size, e.Modified}] = name
		}
	}
	arrivals := c.strays
	for name, change := range changes {
		if change.Why == "" && change.Before.Kind == Absent {
			arrivals = append(arrivals, name)
		}
	}
	slices.Sort(arrivals)
	for _, name := range arrivals {
		e := lstat(name)
		from := gone[identity{e.Kind, e.Inode, e.Size, e.Modified}]
		if _, pending := changes[from]; !pending {
			continue
		}
		// A new folder may have been given a deleted one's inode.
		if _, since := c.before(from); e.Kind != Folder || born(name) != 0 && born(name) < since {
			isMoved := func(other string, _ Change) bool { return within(other, from) || within(other, name) }
			maps.DeleteFunc(changes, isMoved)
			changes[name] = Change{Path: Path(name), After: e, From: Path(from)}
		}
	}
}

// spareOnlyCopies keeps an undo from removing an old file that it could not put back where it came from.
func (c *comparison) spareOnlyCopies(changes map[string]Change) {
	ids, inodes := map[string]bool{}, map[uint64]bool{}
	for _, change := range changes {
		if change.Why == "" && change.Before.inGit() {
			ids[change.Before.ID], inodes[change.Before.Inode] = true, change.Before.Inode != 0
		}
	}
	for name, change := range changes {
		comesBackElsewhere := ids[change.After.ID] || inodes[change.After.Inode]
		if change.Why != "" || change.From != "" || !change.After.hasContent() || comesBackElsewhere {
			continue
		}
		isOtherFile := change.Before.Kind == Absent || change.Before.Inode != change.After.Inode
		if made := born(name); isOtherFile && made != 0 && len(c.calls) > 0 && made < c.calls[0].At {
			change.Why = OnlyCopy
			changes[name] = change
		}
	}
}

// isEmptyBut reports whether a folder holds nothing but what going says is about to go.
func isEmptyBut(dir string, going map[string]bool) bool {
	children, err := os.ReadDir(dir)
	return err == nil && !slices.ContainsFunc(children, func(child fs.DirEntry) bool {
		return !going[join(dir, child.Name())] && child.Name() != stagingName
	})
}
