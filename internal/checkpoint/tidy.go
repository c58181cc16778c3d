package checkpoint

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/regularfile"
)

// collectAfter is how many tasks may be dropped before their contents are.
const collectAfter = 20

// usage is a store's note to the others, which spares them measuring it.
type usage struct {
	Workspace Path  `json:"workspace"`
	Bytes     int64 `json:"bytes"`
	// Dropped counts the tasks whose contents are still to be collected.
	Dropped int `json:"dropped,omitempty"`
}

type neighbour struct {
	dir  string
	used time.Time
	usage
}

// Tidy drops old tasks, but never this one nor one with a call that may be
// running. It leaves a quarter of the stores' bound free for the next task.
func (t *Task) Tidy(ctx context.Context) error {
	if lstat(t.dir).Kind == Absent {
		return nil
	}
	release, err := t.lock(ctx)
	if err != nil {
		return err
	}
	defer release()
	var own usage
	_ = readJSON(t.path("usage"), &own) // A first tidying finds none.
	own.Workspace = Path(t.workspace)

	others := t.droppable()
	places := t.KeepTasks
	if t.isWorthKeeping() {
		places--
	}
	for len(others) > 0 && (len(others) > places || time.Since(others[len(others)-1].lastActive()) > t.KeepFor) {
		own.Dropped += others[len(others)-1].drop()
		others = others[:len(others)-1]
	}
	if own.Dropped >= collectAfter {
		t.collect(ctx, &own)
	}
	own.Bytes = sizeOf(t.dir)
	t.shrink(ctx, &own, others)
	return writeJSON(t.path("usage"), own)
}

// IsUntidy reports whether a task has begun since the last tidying, as when no closing came.
func (s *Store) IsUntidy() bool {
	return s.LastUsed() > lstat(s.path("usage")).Changed
}

func (s *Store) taskIDs() []string { return namesIn(s.path("tasks")) }

func namesIn(dir string) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func (t *Task) lastActive() time.Time { return time.Unix(0, lstat(t.file("steps")).Modified) }

// droppable returns the other tasks, the one last active first. Those that changed
// nothing take no place among them, and go once their sessions have had time to
// delete their temporary folders.
func (t *Task) droppable() (others []*Task) {
	open := t.openSteps()
	active := map[*Task]time.Time{}
	for _, id := range t.taskIDs() {
		other := &Task{t.Store, id}
		if id == t.ID || slices.ContainsFunc(open, func(s *openStep) bool { return s.Task == id }) {
			continue
		}
		if other.isWorthKeeping() {
			others, active[other] = append(others, other), other.lastActive()
		} else if time.Since(other.lastActive()) > min(t.Recheck, t.KeepFor) {
			other.drop()
		}
	}
	slices.SortFunc(others, func(a, b *Task) int { return active[b].Compare(active[a]) })
	return others
}

// isWorthKeeping is false of a task that changed nothing. The answer is
// noted, as it takes the whole log to find it.
func (t *Task) isWorthKeeping() bool {
	if lstat(t.file("matters")).Kind != Absent {
		return true
	}
	if note := lstat(t.file("idle")); note.Modified <= max(lstat(t.file("changes")).Modified,
		t.lastActive().UnixNano()) {
		if t.History().Matters() {
			_ = regularfile.Append(t.file("matters"), nil) // Without the note it is worked out again.
			return true
		}
		_ = regularfile.Append(t.file("idle"), []byte("\n"))
	}
	return false
}

// shrink drops what was used longest ago, a whole other store or half of this
// one's other tasks at a time, until there is room or only this task is left.
func (t *Task) shrink(ctx context.Context, own *usage, others []*Task) {
	neighbours, theirs := t.neighbours()
	for isCollected := false; own.Bytes+theirs > t.StoreBytes/4*3 && ctx.Err() == nil; {
		canShrink := len(others) > 0 || !isCollected
		oldest := time.Now()
		if len(others) > 0 {
			oldest = others[len(others)-1].lastActive()
		}
		switch {
		case !isCollected:
		case len(neighbours) > 0 && (!canShrink || neighbours[0].used.Before(oldest)):
			removeStore(neighbours[0].dir)
			theirs, neighbours = theirs-neighbours[0].Bytes, neighbours[1:]
			continue
		case canShrink:
			for _, old := range others[len(others)/2:] {
				old.drop()
			}
			others = others[:len(others)/2]
		default:
			return
		}
		t.collect(ctx, own)
		own.Bytes, isCollected = sizeOf(t.dir), true
	}
}

// drop removes a task, and returns 1.
func (t *Task) drop() int {
	os.Remove(t.file("changes")) // First, so that a kill leaves no change without its step.
	os.RemoveAll(t.file())
	return 1
}

// collect frees the contents that no task, no backup and not the catalog needs.
func (s *Store) collect(ctx context.Context, own *usage) {
	v, catalog := s.openVault(), s.openCatalog()
	defer v.close()
	live, links := map[string]bool{}, map[string]bool{}
	keep := func(id string) {
		chunks, list, _ := v.parts(id)
		for _, part := range append(chunks, list) {
			live[string(part)] = true
		}
	}
	isIdle := len(s.openSteps()) == 0
	for name, r := range catalog.all {
		if e := r.entry(); isIdle && (e.Kind == Absent || !within(name, s.workspace)) {
			catalog.put(name, "") // It is saved again before any call that may change it.
		} else {
			keep(e.ID)
		}
	}
	for _, id := range s.taskIDs() {
		(&Task{s, id}).eachContent(keep, func(e Entry) { links[s.keptAs(e)] = true })
	}
	for _, backup := range s.Backups() {
		keep(backup.ID)
	}
	if _, err := v.keys(); err != nil || os.RemoveAll(s.openListings().dir) != nil || catalog.flush() != nil {
		return
	}
	if isIdle {
		removeMatching(s.path("kept"), func(name string) bool { return !links[s.path("kept", name)] })
	}
	for _, dir := range []string{"", "open", "catalog", "objects"} {
		atomicfile.Sweep(s.path(dir))
	}
	if v.collect(ctx, live) == nil && ctx.Err() == nil {
		own.Dropped = 0
	}
}

// eachContent calls saved for each content that the task's log names, and unsaved for each file without one.
func (t *Task) eachContent(saved func(id string), unsaved func(Entry)) {
	each := func(changes []Change) {
		for _, c := range changes {
			saved(c.Before.ID)
			saved(c.After.ID)
			if c.Before.Kind == File && c.Before.ID == "" {
				unsaved(c.Before)
			}
		}
	}
	for _, line := range readLines[news](t.file("changes")) {
		each(line.Changes)
	}
	for _, line := range readLines[record](t.file("steps")) {
		switch {
		case line.Begin != nil:
			for _, id := range line.Begin.Writes {
				saved(id)
			}
			saved(line.Begin.Program)
		case line.End != nil:
			for _, change := range line.End.Git {
				saved(change.Pack)
			}
		case line.Undo != nil:
			each(line.Undo.Edits)
		case line.Redo != nil:
			each(line.Redo.Edits)
		}
	}
}

// neighbours returns the other workspaces' stores, of any format, the longest
// unused first, and their size. It removes those unused for longer than tasks are kept.
func (s *Store) neighbours() (kept []neighbour, bytes int64) {
	all := filepath.Dir(s.dir)
	entries, _ := os.ReadDir(all)
	for _, entry := range entries {
		other := neighbour{dir: filepath.Join(all, entry.Name())}
		info, err := entry.Info()
		isStore := strings.HasPrefix(entry.Name(), format+"-") || strings.HasPrefix(entry.Name(), oldFormat+"-")
		if err != nil || other.dir == s.dir || !isStore {
			continue
		}
		if other.used = info.ModTime(); time.Since(other.used) > s.KeepFor {
			removeStore(other.dir)
			continue
		}
		if readJSON(filepath.Join(other.dir, "usage"), &other.usage) != nil {
			other.Bytes = sizeOf(other.dir)
		}
		kept, bytes = append(kept, other), bytes+other.Bytes
	}
	slices.SortFunc(kept, func(a, b neighbour) int { return a.used.Compare(b.used) })
	return kept, bytes
}

// removeStore leaves a store that is in use. What vouches for content goes before the content.
func removeStore(dir string) {
	lock := flock.New(filepath.Join(dir, "lock"))
	if locked, _ := lock.TryLock(); !locked {
		return
	}
	removeMatching(dir, func(name string) bool { return name != "packs" && name != "lock" })
	os.RemoveAll(filepath.Join(dir, "packs"))
	lock.Close()
	os.RemoveAll(dir)
}

// removeMatching leaves what it cannot remove for the next tidying.
func removeMatching(dir string, unwanted func(name string) bool) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if unwanted(entry.Name()) {
			os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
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
