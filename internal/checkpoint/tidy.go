package checkpoint

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// collectAfter is how many checkpoints may be dropped before git's store is packed again.
const collectAfter = 20

// usage is a store's note to the others, which spares them measuring it.
type usage struct {
	Workspace Path  `json:"workspace"`
	Bytes     int64 `json:"bytes"`
	// Dropped counts the checkpoints whose content is still to be collected.
	Dropped int `json:"dropped,omitempty"`
}

type neighbour struct {
	dir  string
	used time.Time
	usage
}

// Tidy drops old tasks, but never this one, and brings all the stores together within their bound.
func (t *Task) Tidy(ctx context.Context) error {
	release, err := t.lock(ctx)
	if err != nil {
		return err
	}
	defer release()
	var own usage
	_ = readJSON(t.path("usage"), &own) // A first tidying finds none.
	own.Workspace = Path(t.workspace)

	others := slices.DeleteFunc(t.Tasks(), func(other *Task) bool { return other.ID == t.ID })
	for len(others) > 0 && (len(others) >= t.KeepTasks || time.Since(others[len(others)-1].lastActive()) > t.KeepFor) {
		own.Dropped += others[len(others)-1].drop()
		others = others[:len(others)-1]
	}
	if own.Dropped >= collectAfter {
		t.reclaim(ctx, &own, false)
	}
	own.Bytes = sizeOf(t.dir)
	t.shrink(ctx, &own, others)
	return writeJSON(t.path("usage"), own)
}

// shrink drops what was used longest ago, a whole other store or half of this
// one's other tasks at a time, until the bound holds or only this task is left.
func (t *Task) shrink(ctx context.Context, own *usage, others []*Task) {
	neighbours, theirs := t.neighbours()
	for own.Bytes+theirs > t.StoreBytes {
		canShrink := len(others) > 0 || own.Dropped > 0
		var oldest time.Time
		if len(others) > 0 {
			oldest = others[len(others)-1].lastActive()
		}
		switch {
		case len(neighbours) > 0 && (!canShrink || neighbours[0].used.Before(oldest)):
			removeStore(neighbours[0].dir)
			theirs, neighbours = theirs-neighbours[0].Bytes, neighbours[1:]
		case canShrink:
			for _, old := range others[len(others)/2:] {
				old.drop()
			}
			others = others[:len(others)/2]
			t.reclaim(ctx, own, len(others) == 0)
			own.Bytes = sizeOf(t.dir)
		default:
			return
		}
	}
}

// drop removes a task, and returns how many checkpoints it had.
func (t *Task) drop() (checkpoints int) {
	os.Remove(t.file("task")) // First, so that a kill leaves no task that is half there.
	removeMatching(t.path("git", "refs", "checkpoints"), func(name string) bool {
		pinned := strings.HasPrefix(name, "task-"+t.ID+"-")
		if pinned {
			checkpoints++
		}
		return pinned
	})
	os.RemoveAll(t.file())
	return checkpoints
}

// reclaim frees the content that no task needs. As a last resort it starts the
// git directory afresh, unless this task's own checkpoint is in it.
func (t *Task) reclaim(ctx context.Context, own *usage, lastResort bool) {
	own.Dropped = 0
	if lstat(t.path("git")).Kind == Absent {
		return
	}
	needed := map[string]bool{}
	for _, task := range t.Tasks() {
		for _, outcome := range task.Outcomes() {
			needed[keyOf(string(outcome.Root))] = true
		}
	}
	// A root that no task uses goes altogether, as does a catalog that is still
	// being gathered, whose content nothing pins.
	isSpare := func(name string) bool {
		kind, key, _ := strings.Cut(name, "-")
		if kind == "catalog" && needed[key] {
			c, err := readCatalog(t.path(name))
			return err != nil || c.Tree == ""
		}
		leftByAKill := strings.HasPrefix(name, ".fg-") || strings.HasPrefix(name, "fast_import_crash_")
		return leftByAKill || (kind == "catalog" || kind == "index" || kind == "latest") && !needed[key]
	}
	for _, dir := range []string{t.dir, t.path("git"), t.path("git", "refs", "checkpoints")} {
		removeMatching(dir, isSpare)
	}
	if t.collect(ctx) != nil && lastResort && len(t.checkpoints()) == 0 {
		removeMatching(t.dir, func(name string) bool { return strings.HasPrefix(name, "catalog-") })
		os.Remove(t.path("git", "HEAD"))
		os.RemoveAll(t.path("git"))
	}
}

// neighbours returns the other workspaces' stores, the longest unused first, and
// their size. It removes those unused for longer than tasks are kept.
func (s *Store) neighbours() (kept []neighbour, bytes int64) {
	all := filepath.Dir(s.dir)
	entries, _ := os.ReadDir(all)
	for _, entry := range entries {
		other := neighbour{dir: filepath.Join(all, entry.Name())}
		info, err := entry.Info()
		if err != nil || other.dir == s.dir || !strings.HasPrefix(entry.Name(), format+"-") {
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
	removeMatching(dir, func(name string) bool { return name != "git" && name != "lock" })
	os.Remove(filepath.Join(dir, "git", "HEAD"))
	os.RemoveAll(filepath.Join(dir, "git"))
	lock.Close()
	os.RemoveAll(dir)
}
