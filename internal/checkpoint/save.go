package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/focus-guard/focus-guard/internal/git"
	"github.com/focus-guard/focus-guard/internal/gitignore"
)

// save copies the files that the walks found, in the order of what would be missed most.
func (s *scan) save() {
	var unread []*sighting
	for _, seen := range s.found {
		isStillLeftOut := seen.was.Unsaved == TooMany && seen.was.sameStamp(seen.now) && !seen.isNamed
		switch {
		case !seen.now.hasContent():
		case isStillLeftOut:
			seen.now = seen.was
		default:
			unread = append(unread, seen)
		}
	}
	unread = s.withinBudget(unread)
	inParallel(len(unread), func(at int) {
		e := &unread[at].now
		id, err := "", error(Slow)
		if s.ctx.Err() == nil {
			id, err = s.vault.save(s.ctx, unread[at].name, *e)
		}
		if e.Unsaved, _ = errors.AsType[Reason](err); err == nil {
			e.ID, e.Racy = id, s.isRacy(*e)
		}
	})
	if s.vault.flush() != nil {
		for _, seen := range unread {
			seen.now.ID, seen.now.Unsaved = "", Failed
		}
	}
	for _, seen := range s.found {
		if seen.now.ID == "" && seen.now.hasContent() && seen.was.ID != "" && seen.was.sameStamp(seen.now) {
			seen.now = seen.was // It was only to be read again for its stamp's sake.
		}
		seen.isLinked = seen.now.Unsaved != "" && s.unlinks.hold(seen.name) && s.link(seen.name, seen.now)
	}
}

func (s *scan) isRacy(e Entry) bool {
	if e.Changed%1e9 == 0 {
		return e.Changed >= s.from-2e9 // Some file systems count in seconds, or in pairs of them.
	}
	return e.Changed >= s.from
}

// withinBudget marks the files that there is no room for, and returns the others:
// the named first, then those that git does not ignore, and of each the smallest first.
func (s *scan) withinBudget(unread []*sighting) []*sighting {
	const named, plain, ignored = 0, 1, 2
	total := int64(0)
	for _, seen := range unread {
		total += seen.now.Size
	}
	ranks := make(map[*sighting]int, len(unread))
	for _, seen := range unread {
		// Git is asked only where the order decides something.
		isTight := s.savedIn[seen.root]+total > s.MaxBytes
		if !seen.isNamed {
			if ranks[seen] = plain; isTight && s.isIgnored(seen.root, seen.name, false) {
				ranks[seen] = ignored
			}
		}
	}
	slices.SortStableFunc(unread, func(a, b *sighting) int {
		return cmp.Or(ranks[a]-ranks[b], cmp.Compare(a.now.Size, b.now.Size))
	})
	room := s.CallBytes
	return slices.DeleteFunc(unread, func(seen *sighting) bool {
		e, most := &seen.now, s.MaxBytes
		if ranks[seen] == plain {
			most *= 2 // Ignored files that were saved earlier must not crowd the project out.
		}
		switch {
		case seen.isNamed && e.Size > s.TargetBytes, !seen.isNamed && e.Size > s.FileBytes:
			e.Unsaved = Large
		case seen.isNamed && e.Size <= room:
			room -= e.Size
		case seen.root != "" && s.savedIn[seen.root]+e.Size <= most:
			s.savedIn[seen.root] += e.Size
		default:
			e.Unsaved = TooMany
		}
		return e.Unsaved != ""
	})
}

// isIgnored is false of a tracked file, whatever the ignore files say.
func (s *scan) isIgnored(root, name string, isFolder bool) bool {
	rest, inside := below(name, root)
	if root == "" || !inside || rest == "" {
		return false
	}
	if s.ignores[root] == nil {
		s.ignores[root] = gitignore.NewTree(root, s.userHome)
	}
	return s.ignores[root].Ignores(rest, isFolder) && (isFolder || !s.trackedIn(root)[name])
}

// lookAtTracked adds the tracked files of the folders that a root's walk passed over.
func (s *scan) lookAtTracked(root string) {
	isPassedOver := func(seen *sighting) bool {
		return seen.root == root && seen.name != root && seen.now.isClosed() &&
			(seen.now.Unsaved == Regenerable || seen.now.Unsaved == TooMany)
	}
	if s.closed[root] || !slices.ContainsFunc(s.found, isPassedOver) {
		return
	}
	var points []Path
	for name := range s.trackedIn(root) {
		points = append(points, Path(name))
	}
	s.lookAtPoints(points, root)
}

// trackedList is git's answer, which holds until its index changes.
type trackedList struct {
	Index Entry  `json:"index"`
	Paths []Path `json:"paths"`
}

func (s *Store) trackedFile(root string) string { return s.path("tracked-" + keyOf(root)) }

// trackedIn returns the tracked files that fit an ignore pattern, or lie in a regenerable folder.
func (s *scan) trackedIn(root string) map[string]bool {
	if known, found := s.tracked[root]; found {
		return known
	}
	var list trackedList
	_ = readJSON(s.trackedFile(root), &list) // Without it git is asked.
	own, _ := git.Dirs(root)
	if index := lstat(filepath.Join(own, "index")); own != "" && index.Kind == File && !index.sameStamp(list.Index) {
		if paths, err := s.askTracked(s.ctx, root); err == nil {
			list = trackedList{index, paths}
			_ = writeJSON(s.trackedFile(root), list)
		}
	}
	s.tracked[root] = setOf(list.Paths)
	return s.tracked[root]
}

func (s *Store) askTracked(ctx context.Context, root string) (paths []Path, err error) {
	args := []string{"ls-files", "-z", "--cached", "--ignored", "--exclude-standard"}
	for _, name := range s.Regenerable {
		args = append(args, "--exclude="+name+"/")
	}
	listed, err := git.Run(ctx, root, args...)
	for _, name := range git.Records(listed) {
		paths = append(paths, Path(join(root, name)))
	}
	return paths, err
}
