package checkpoint

import (
	"errors"
	"fmt"
	"slices"
)

// Change is what became of one path between two scans.
type Change struct {
	Path   Path  `json:"path"`
	Before Entry `json:"before,omitzero"`
	After  Entry `json:"after,omitzero"`
	// From is where it was moved from, if that is known. Else Born is when it was made, if it is new here.
	From    Path  `json:"from,omitempty"`
	Born    int64 `json:"born,omitempty"`
	Ignored bool  `json:"ignored,omitempty"`
}

// isNoise is true of a regenerable folder that appears, as a cache does at every run.
func (c Change) isNoise() bool {
	return c.Before.Kind == Absent && c.After.Unsaved == Regenerable && c.From == ""
}

// news is a line of a task's changes: some that the same steps heard of.
type news struct {
	Hearers []hearer `json:"hearers,omitempty"`
	Changes []Change `json:"changes"`
}

// hearer is a step that covered a path while it changed.
type hearer struct {
	Task  string `json:"task"`
	Step  int64  `json:"step"`
	State state  `json:"state,omitempty"`
	Names bool   `json:"names,omitempty"`
}

// sighted is a change, and the nearest folder above it that the last scan passed over.
type sighted struct {
	Change
	closed string
}

// changes leaves out what is seen for the first time, of which no change is known.
func (s *scan) changes() (changes []*sighted) {
	if len(s.listeners) == 0 && s.witness == "" {
		return nil
	}
	known, undoing := pasts{s.catalog, map[string]past{}}, s.editsUnderway()
	for _, seen := range s.found {
		was, now := seen.was, seen.now
		if was.same(now) || was.Kind == Special || now.Kind == Special || was.Unsaved == guards ||
			now.Unsaved == guards {
			continue
		}
		if edit, found := undoing[Path(seen.name)]; found && edit.Before.sameContent(was) &&
			edit.After.sameContent(now) {
			continue
		}
		var above past
		if !seen.hasRow || s.rootOf(seen.name) != "" { // Else it would only cost a file tool's step time.
			above = known.of(parent(seen.name))
		}
		if !seen.hasRow && !above.isKnown || s.isGitsOwn(seen.name) {
			continue
		}
		if root := s.rootOf(seen.name); above.closed != "" && root != "" && s.trackedIn(root)[seen.name] {
			above.closed = "" // A tracked file is followed wherever it lies.
		}
		changes = append(changes, &sighted{Change{Path: Path(seen.name), Before: was, After: now}, above.closed})
	}
	return changes
}

// isGitsOwn is true of a file in a repository's own folder, which comes back only if all of that went.
func (s *scan) isGitsOwn(name string) bool {
	folder := gitFolderOf(name)
	return folder != "" && folder != name && !s.starts[name] && lstat(folder).Kind != Absent
}

// traceMoves finds where each file that is new at its path came from.
func traceMoves(changes []*sighted) {
	byInode, byID := map[uint64]*sighted{}, map[string]*sighted{}
	// Windows gives no inode, so a file with no copy is known there by its size and time.
	idOf := func(e Entry) string {
		if e.ID == "" && e.Inode == 0 && e.hasContent() {
			return fmt.Sprint(e.Size, e.Modified)
		}
		return e.ID
	}
	for _, c := range changes {
		if c.Before.Kind != Absent && (c.After.Kind == Absent || c.After.Inode != c.Before.Inode) {
			byInode[c.Before.Inode] = c
		}
		if c.After.Kind == Absent && c.Before.Size > 0 {
			byID[idOf(c.Before)] = c
		}
	}
	for _, c := range changes {
		if c.After.Kind == Absent || c.Before.Kind != Absent && c.Before.Inode == c.After.Inode {
			continue
		}
		c.Born = born(string(c.Path))
		// A new file may have been given a deleted one's inode.
		if old := byInode[c.After.Inode]; old != nil && c.After.Inode != 0 && old.Before.Kind == c.After.Kind &&
			(c.Born != 0 && c.Born <= old.Before.Changed || c.After.hasContent() && old.Before.sameFile(c.After)) {
			c.From, c.Born = old.Path, 0
		} else if old := byID[idOf(c.After)]; old != nil && idOf(c.After) != "" {
			c.From, c.Born = old.Path, 0
		}
	}
}

// tell writes each change into the log of every task that has a step open over it.
func (s *scan) tell(changes []*sighted) (err error) {
	traceMoves(changes)
	var lines []*news
	byHearers := map[string]*news{}
	for _, c := range changes {
		var hearers []hearer
		for _, step := range s.listeners {
			if step.covers(c) {
				hearers = append(hearers, hearer{step.Task, step.At, step.State, step.names(string(c.Path))})
			}
		}
		if len(hearers) > 0 {
			isFolder := c.Before.Kind == Folder || c.After.Kind == Folder
			c.Ignored = s.isIgnored(s.rootOf(string(c.Path)), string(c.Path), isFolder)
		}
		key := fmt.Sprint(hearers)
		if byHearers[key] == nil {
			byHearers[key] = &news{Hearers: hearers}
			lines = append(lines, byHearers[key])
		}
		byHearers[key].Changes = append(byHearers[key].Changes, c.Change)
	}
	for _, line := range lines {
		tasks := map[string]bool{s.witness: true}
		for _, h := range line.Hearers {
			tasks[h.Task] = true
		}
		for id := range tasks {
			if id != "" {
				err = errors.Join(err, ignoreMissing(appendLine(s.path("tasks", id, "changes"), line)))
			}
		}
	}
	return err
}

// rootOf returns the deepest root of an open step that holds name, or "". A file tool's step has none.
func (s *scan) rootOf(name string) (root string) {
	for _, step := range s.listeners {
		root = max(root, deepest(step.Roots, name))
	}
	return root
}

func deepest(dirs []Path, name string) (found string) {
	for _, dir := range dirs {
		if within(name, string(dir)) {
			found = max(found, string(dir))
		}
	}
	return found
}

func (step *openStep) covers(c *sighted) bool {
	name := string(c.Path)
	if step.trees == nil {
		step.trees, step.named = setOf(step.Trees), setOf(step.Named)
	}
	return step.trees.hold(name) || slices.Contains(step.Points, c.Path) ||
		slices.ContainsFunc(step.Roots, func(root Path) bool {
			return within(name, string(root)) && (c.closed == "" || !within(c.closed, string(root)))
		})
}

func (step *openStep) names(name string) bool {
	return step.named.hold(name) || slices.Contains(step.Points, Path(name))
}
