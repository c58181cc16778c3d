package checkpoint

import (
	"context"
	"errors"
	"fmt"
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
	if readJSON(s.path("refused-"+key), &refused) == nil && refused.Rules == s.rules() && time.Now().Before(refused.Until) {
		return nil, refused.Obstacle
	}
	if err := s.prepareGit(); err != nil {
		return nil, err
	}
	latest := make(chan *catalog, 1)
	go func() { latest <- s.latestCatalog(key) }()
	found, err := s.newWalker(ctx, root).run()
	old := <-latest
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
	fresh := &catalog{catalogHead{Taken: taken, Rules: old.Rules}, make(map[string]Entry, len(found))}
	unread := fresh.inherit(old, found)
	if len(unread) == 0 && old.Tree != "" && fresh.listsTheSame(old) {
		return old, nil
	}
	return fresh, s.gather(ctx, root, old, fresh, unread)
}

func (s *Store) latestCatalog(key string) *catalog {
	if c, err := readCatalog(s.path("catalog-" + key)); err == nil && c.Rules == s.rules() {
		return c
	}
	return &catalog{catalogHead: catalogHead{Rules: s.rules()}}
}

// inherit lists all that needs no reading, and returns the rest.
func (c *catalog) inherit(old *catalog, found []listed) (unread []listed) {
	for _, item := range found {
		switch known := old.entries[item.name]; {
		case !item.hasContent() || item.Unsaved != "":
			c.entries[item.name] = item.Entry
		case old.vouchesFor(known, item.Entry) && known.Unsaved != Ignored && known.Unsaved != Unreadable:
			c.entries[item.name] = known
		default:
			unread = append(unread, item)
		}
	}
	return unread
}

func (c *catalog) listsTheSame(other *catalog) bool {
	for name, e := range c.entries {
		if e != other.entries[name] {
			return false
		}
	}
	return len(c.entries) == len(other.entries)
}

// gather stores the unread files and writes the catalog. If time runs out it
// keeps what it has read, for the next task to go on from, but as no checkpoint.
func (s *Store) gather(ctx context.Context, root string, old, fresh *catalog, unread []listed) error {
	key := keyOf(root)
	done, err := s.importFiles(ctx, root, old, unread)
	if err != nil {
		return err
	}
	for _, item := range unread[:done] {
		fresh.entries[item.name] = item.Entry
	}
	if err = OutOfTime; done == len(unread) {
		err = s.writeTree(ctx, key, old, fresh)
	}
	if err == nil {
		err = s.pin("latest-"+key, fresh.Tree)
	}
	if err != nil && err != OutOfTime {
		os.Remove(s.path("catalog-" + key)) // It may vouch for content that git has lost.
		return err
	}
	if err != nil {
		fresh.Tree = ""
	}
	if failure := fresh.write(s.path("catalog-" + key)); failure != nil {
		return failure
	}
	return err
}

// importFiles fills in as many of the files as time allows, from the first on.
func (s *Store) importFiles(ctx context.Context, root string, old *catalog, unread []listed) (done int, err error) {
	reading := ctx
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
				if item.inGit() && item.gitName() != old.entries[item.name].gitName() {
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

// indexEdits returns the input for git update-index. Removals come first, as a
// file may have become a folder, and git appends fastest in order.
func indexEdits(old, fresh *catalog) string {
	var edits strings.Builder
	for name, e := range old.entries {
		if e.inGit() && !fresh.entries[name].inGit() {
			edits.WriteString("0 " + e.ID + "\t" + name + "\x00")
		}
	}
	var added []string
	for name, e := range fresh.entries {
		if e.inGit() && e.gitName() != old.entries[name].gitName() {
			added = append(added, name)
		}
	}
	slices.Sort(added)
	for _, name := range added {
		fields := fresh.entries[name].gitName()
		edits.WriteString(fields[0] + " " + fields[1] + "\t" + name + "\x00")
	}
	return edits.String()
}
