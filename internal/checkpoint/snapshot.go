package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// refusal remembers that a root is past the limits, so that later tasks lose no time over it.
type refusal struct {
	Obstacle Obstacle
	Until    time.Time
	Rules    string
}

// rules changes with whatever decides what a checkpoint holds.
func (s *Store) rules() string {
	return keyOf(fmt.Sprint(s.MaxFiles, s.MaxBytes, s.FileBytes, s.SecretNames, s.HarmlessNames, s.SecretShapes))
}

// snapshot brings git and the root's catalog up to date. taken is this moment,
// by the clock that stamps files. The caller holds the lock.
func (s *Store) snapshot(ctx context.Context, root string, taken int64) (*catalog, error) {
	key := keyOf(root)
	if s.isHomeFolder(root) {
		return nil, HomeFolder
	}
	var refused refusal
	wasRefused := readJSON(s.path("refused-"+key), &refused) == nil
	if wasRefused && refused.Rules == s.rules() && time.Now().Before(refused.Until) {
		return nil, refused.Obstacle
	}
	if err := s.prepareGit(); err != nil {
		return nil, err
	}
	latest := make(chan *catalog, 1)
	go func() { latest <- s.latestCatalog(key) }()
	found, err := s.newWalker(ctx, root).run()
	c := <-latest
	if obstacle, isLimit := errors.AsType[Obstacle](err); isLimit {
		wait := s.Recheck
		if obstacle == OutOfTime {
			wait = s.Retry
		}
		// Failing to remember only costs the next task the same look.
		_ = writeJSON(s.path("refused-"+key), refusal{obstacle, time.Now().Add(wait), s.rules()})
	}
	if err != nil {
		return nil, err
	}
	r := revise(c, found)
	if len(r.replaced) == 0 && c.Tree != "" {
		return c, nil
	}
	c.Taken = taken
	return c, s.gather(ctx, root, r)
}

func (s *Store) latestCatalog(key string) *catalog {
	if c, err := readCatalog(s.path("catalog-" + key)); err == nil && c.Rules == s.rules() {
		return c
	}
	return &catalog{catalogHead{Rules: s.rules()}, map[string]Entry{}}
}

// revision is a catalog on its way from the last checkpoint to this one. It is
// changed in place, as nearly all of it stays.
type revision struct {
	*catalog
	// replaced holds the former entry of each path that may have changed.
	replaced map[string]Entry
	// unread are the files whose entries are still to come.
	unread []listed
}

func revise(c *catalog, found listing) *revision {
	r := &revision{catalog: c, replaced: map[string]Entry{}}
	gone := len(c.entries)
	for item := range found.all {
		known := c.entries[item.name]
		if known.Kind != Absent {
			gone--
		}
		switch needsReading := item.hasContent() && item.Unsaved == ""; {
		case !needsReading && known == item.Entry:
		case !needsReading:
			r.replaced[item.name], c.entries[item.name] = known, item.Entry
		case !c.vouchesFor(known, item.Entry) || known.Unsaved == Ignored || known.Unsaved == Unreadable:
			r.replaced[item.name], r.unread = known, append(r.unread, item)
			delete(c.entries, item.name)
		}
	}
	if gone > 0 {
		for _, name := range c.missingFrom(found) {
			r.replaced[name] = c.entries[name]
			delete(c.entries, name)
		}
	}
	return r
}

func (c *catalog) missingFrom(found listing) (names []string) {
	present := make(map[string]struct{}, len(c.entries))
	for item := range found.all {
		present[item.name] = struct{}{}
	}
	for name := range c.entries {
		if _, still := present[name]; !still {
			names = append(names, name)
		}
	}
	return names
}

// gather stores the unread files and writes the catalog. If time runs out it
// keeps what it has read, for the next task to go on from, but as no checkpoint.
func (s *Store) gather(ctx context.Context, root string, r *revision) error {
	key := keyOf(root)
	done, err := s.importFiles(ctx, root, r)
	if err != nil {
		return err
	}
	for _, item := range r.unread[:done] {
		r.entries[item.name] = item.Entry
	}
	if err = OutOfTime; done == len(r.unread) {
		err = s.writeTree(ctx, key, r)
	}
	if err == nil {
		err = s.pin("latest-"+key, r.Tree)
	}
	if err != nil && err != OutOfTime {
		os.Remove(s.path("catalog-" + key)) // It may vouch for content that git has lost.
		return err
	}
	if err != nil {
		r.Tree = ""
	}
	if failure := r.write(s.path("catalog-" + key)); failure != nil {
		return failure
	}
	return err
}

// importFiles fills in as many of the files as time allows, from the first on.
func (s *Store) importFiles(ctx context.Context, root string, r *revision) (done int, err error) {
	unread, reading := r.unread, ctx
	if deadline, bounded := ctx.Deadline(); bounded {
		// Git needs the rest of the time to close its pack.
		var cancel context.CancelFunc
		reading, cancel = context.WithTimeout(ctx, time.Until(deadline)*5/6)
		defer cancel()
	}
	pack := &importer{store: s, ctx: ctx}
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), 8, len(unread)) {
		workers.Go(func() {
			for reading.Err() == nil {
				at := int(next.Add(1)) - 1
				if at >= len(unread) {
					return
				}
				item := &unread[at]
				var content []byte
				item.Entry, content = s.examine(join(root, item.name), item.Entry, s.FileBytes)
				if item.inGit() && item.gitName() != r.replaced[item.name].gitName() {
					pack.add(content)
				}
			}
		})
	}
	workers.Wait()
	return min(int(next.Load()), len(unread)), pack.close()
}

func (e Entry) inGit() bool { return e.ID != "" && e.Unsaved == "" }

// gitName is the entry's mode and ID in a tree, or zero if it is in none.
func (e Entry) gitName() [2]string {
	switch {
	case !e.inGit():
		return [2]string{}
	case e.Kind == Link:
		return [2]string{"120000", e.ID}
	case e.Mode&0o100 != 0:
		return [2]string{"100755", e.ID}
	}
	return [2]string{"100644", e.ID}
}

// indexEdits returns the input for git update-index: for an index of the last
// checkpoint, or else for an empty one. Removals come first, as a file may have
// become a folder, and git appends fastest in order.
func (r *revision) indexEdits(fromEmpty bool) string {
	former, names := r.replaced, maps.Keys(r.replaced)
	if fromEmpty {
		former, names = nil, maps.Keys(r.entries)
	}
	var removals, additions strings.Builder
	for _, name := range slices.Sorted(names) {
		switch was, is := former[name].gitName(), r.entries[name].gitName(); {
		case was == is:
		case r.entries[name].inGit():
			additions.WriteString(is[0] + " " + is[1] + "\t" + name + "\x00")
		default:
			removals.WriteString("0 " + was[1] + "\t" + name + "\x00")
		}
	}
	return removals.String() + additions.String()
}
