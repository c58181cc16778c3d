package checkpoint

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/focus-guard/focus-guard/internal/filemeta"
	"github.com/focus-guard/focus-guard/internal/gitignore"
)

// scope is what a scan looks at.
type scope struct {
	// Roots are checkouts, of which some folders are left out.
	// Trees are taken whole, and Points without what they hold.
	Roots  []Path `json:"roots,omitempty"`
	Trees  []Path `json:"trees,omitempty"`
	Points []Path `json:"points,omitempty"`
}

func (s scope) with(more scope) scope {
	return scope{
		slices.Concat(s.Roots, more.Roots), slices.Concat(s.Trees, more.Trees), slices.Concat(s.Points, more.Points),
	}
}

// scan brings the catalog and the vault up to date for a scope. Its caller holds the lock.
type scan struct {
	*Store
	ctx      context.Context
	catalog  catalog
	listings *table
	vault    *vault
	// isOpening is set before a call, and unlinks to what a hard link would outlast.
	isOpening bool
	unlinks   pathSet
	// listeners are the open steps.
	listeners []*openStep
	// witness, if set, is a task that also hears of what no step did.
	witness string
	// From and until bracket the scan's start, by the clock that stamps files.
	from, until int64

	guardFolder func() string
	idle        chan struct{}
	starts      map[string]bool
	// closed holds the folders that were not looked into this time.
	closed map[string]bool
	found  []*sighting
	// listed holds the new listings, and "" for a folder that is as its listing says.
	listed  map[string]string
	savedIn map[string]int64
	ignores map[string]*gitignore.Tree
	tracked map[string]map[string]bool
}

func (s *Store) newScan(ctx context.Context) *scan {
	return &scan{
		Store: s, ctx: ctx, catalog: s.openCatalog(), vault: s.openVault(), listings: s.openListings(),
		listeners: s.openSteps(), listed: map[string]string{},
		guardFolder: sync.OnceValue(func() string { return resolved(s.guardHome) }),
		idle:        make(chan struct{}, threads()-1),
		starts:      map[string]bool{}, closed: map[string]bool{}, savedIn: map[string]int64{},
		ignores: map[string]*gitignore.Tree{}, tracked: map[string]map[string]bool{},
	}
}

// run saves all that has changed in a scope, and tells the open steps. After an
// error the catalog may be behind, which only makes the next scan tell of the same changes.
func (s *scan) run(area scope) error {
	defer s.vault.close()
	if err := s.readClock(); err != nil {
		return err
	}
	s.look(area)
	s.save()
	if err := s.tell(s.changes()); err != nil {
		return err
	}
	return s.writeCatalog()
}

func (s *scan) readClock() error {
	clock, err := os.OpenFile(s.path("lock.clock"), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer clock.Close()
	s.from, s.until, err = filemeta.Now(clock)
	return err
}

func (s *scan) look(area scope) {
	trees := setOf(area.Trees)
	for _, name := range slices.Concat(area.Roots, area.Trees) {
		s.starts[string(name)] = true
	}
	// What a call names comes first, and the roots leave time to save it.
	for name := range trees {
		if !slices.Contains(area.Roots, Path(name)) {
			s.lookAt(name, deepest(area.Roots, name), true)
		}
	}
	whole := s.ctx
	if deadline, isBounded := whole.Deadline(); isBounded && len(trees) > 0 {
		var cancel context.CancelFunc
		s.ctx, cancel = context.WithTimeout(whole, time.Until(deadline)*2/3)
		defer cancel()
	}
	for root := range setOf(area.Roots) {
		s.lookAt(root, root, trees.hold(root))
		s.lookAtTracked(root)
	}
	s.ctx = whole
	s.lookAtPoints(area.Points, "")
	s.found = slices.DeleteFunc(s.found, s.isLeftAsListed)
	s.findGone()
	for _, seen := range s.found {
		seen.isNamed = seen.isNamed || trees.hold(seen.name)
	}
	slices.SortFunc(s.found, func(a, b *sighting) int { return strings.Compare(a.name, b.name) })
}

func (s *scan) lookAt(name, root string, isNamed bool) {
	t := s.newTree(s.ctx, root, isNamed, 0)
	defer t.stop(nil)
	now, err := entryAt(name)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR):
		now = Entry{Kind: Folder, Unsaved: Unreadable} // So nothing in it is taken to have gone.
		if was := s.catalog.get(name).entry(); was.Kind != Folder {
			s.closed[name] = true
			return
		}
	case now.Kind != Folder:
	case s.isHomeFolder(name):
		now.Unsaved = HomeFolder
	case s.isRegenerable(name) && name != root:
		now = t.visit(name, now, nil)
	case root != "":
		now = t.bounded(name, now, s.MaxFiles)
	default:
		now = t.bounded(name, now, s.CallFiles)
	}
	t.add(t.sight(name, now))
	maps.Copy(s.listed, t.listed)
	s.savedIn[root] += t.saved.Load()
	s.keep(t.found)
}

func (s *scan) keep(found []*sighting) {
	for _, seen := range found {
		if s.found = append(s.found, seen); seen.now.isClosed() {
			s.closed[seen.name] = true
		}
	}
}

// lookAtPoints skips those that a walk has been to.
func (s *scan) lookAtPoints(points []Path, root string) {
	t := s.newTree(s.ctx, root, root == "", 0)
	defer t.stop(nil)
	known, present := pasts{s.catalog, map[string]past{}}, disk{}
	for _, point := range points {
		name := string(point)
		if s.wasWalked(name) {
			continue
		}
		now, r := present.at(name), s.catalog.get(name)
		switch was := r.entry(); {
		case now.Kind != Folder:
		case was.isClosed():
			now.Unsaved = was.Unsaved
		case r == nil && !known.of(parent(name)).isKnown:
			now.Unsaved = unlisted
		}
		s.starts[name], s.closed[name] = true, now.Kind == Folder
		t.add(t.sight(name, now))
	}
	s.keep(t.found)
}

// wasWalked reports whether this scan would have found name if it were there.
func (s *scan) wasWalked(name string) bool {
	for dir := name; !s.starts[dir]; {
		if dir == parent(dir) {
			return false
		} else if dir = parent(dir); s.closed[dir] {
			return false
		}
	}
	return true
}

// isLeftAsListed is true of a folder that was passed over this time, but whose
// last listing still serves: another step works in it, or there was just no time.
func (s *scan) isLeftAsListed(seen *sighting) bool {
	if !seen.now.isClosed() || seen.was.Kind != Folder || seen.was.Unsaved != "" {
		return false
	}
	isBusy := slices.ContainsFunc(s.listeners, func(step *openStep) bool {
		return slices.Contains(step.Roots, Path(seen.name)) && !s.starts[seen.name]
	})
	seen.keepsRow = isBusy || seen.now.Unsaved == Slow
	return isBusy
}

// gaps returns what is not saved, apart from what never is.
func (s *scan) gaps() (gaps []Left) {
	for _, seen := range s.found {
		switch why := seen.now.Unsaved; why {
		case "", Regenerable, Repository, guards, unlisted:
		default:
			if !seen.isLinked {
				gaps = append(gaps, Left{Path(seen.name), why})
			}
		}
	}
	return gaps
}

// pathSet answers for a path and the folders above it, however many it holds.
type pathSet map[string]bool

func setOf[T ~string](names []T) pathSet {
	set := make(pathSet, len(names))
	for _, name := range names {
		set[string(name)] = true
	}
	return set
}

func (set pathSet) hold(name string) bool {
	for len(set) > 0 && !set[name] && name != parent(name) {
		name = parent(name)
	}
	return set[name]
}

// pathsOf leaves out the paths of another system, and the guard's own.
func (s *scan) pathsOf(names []string) (paths []Path) {
	for name := range setOf(names) {
		if filepath.IsAbs(name) && !within(name, s.guardFolder()) {
			paths = append(paths, Path(name))
		}
	}
	slices.Sort(paths)
	return paths
}
