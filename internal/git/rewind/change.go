// Package rewind records what a step did to a repository's HEAD, branches, tags,
// stash and index, and takes that back.
//
// All of those are named values, and a step's Change lists the ones that moved.
// Taking steps back gives a Change too, so a redo is the rewinding of an undo.
// Working files are not this package's affair.
package rewind

import (
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/focus-guard/focus-guard/internal/git"
)

// The names of a repository's values, or how they begin, and what the values are.
const (
	head     = "HEAD"          // a branch's full name, or a commit
	branches = "refs/heads/"   // a commit
	tags     = "refs/tags/"    // an object
	remotes  = "refs/remotes/" // a commit; read, and never moved
	upstream = "branch."       // a branch's remote or merge setting
	stash    = "stash:"        // after it comes the entry's commit; its message
	index    = "index:"        // after it comes a quoted path; a line of "MODE ID STAGE" for each entry
)

// Change is what one step did to the repository at Root.
type Change struct {
	Root string `json:"root,omitempty"`
	// From and To are the commits that were checked out before and after it.
	From  string `json:"from,omitempty"`
	To    string `json:"to,omitempty"`
	Moves []Move `json:"moves,omitempty"`
	// Stashes is the order of the stash before it, the newest first, if it changed the stash.
	Stashes []string `json:"stashes,omitempty"`
	// Pack is the caller's name for its copy of what Dropped returned.
	Pack string `json:"pack,omitempty"`
}

// Move is one value before and after a step. "" is its absence.
type Move struct {
	Name   string `json:"name"`
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
	// Made are the oldest of the commits that came to be with this move. Whatever holds a later one holds one of these.
	Made []string `json:"made,omitempty"`
	// Ahead says that the move gave a branch older commits which its namesakes on the remotes lacked,
	// or made a tag, of which no remote is known to have a namesake.
	Ahead bool `json:"ahead,omitempty"`
}

// Empty reports whether the step left the repository as it was.
func (c Change) Empty() bool { return len(c.Moves) == 0 }

// Without leaves out the moves that an overlapping step saw too.
func (c Change) Without(other Change) Change {
	seen := map[[3]string]bool{}
	for _, move := range other.Moves {
		seen[[3]string{move.Name, move.Before, move.After}] = c.Root == other.Root
	}
	c.Moves = slices.DeleteFunc(slices.Clone(c.Moves), func(move Move) bool {
		return seen[[3]string{move.Name, move.Before, move.After}]
	})
	return c
}

// Staging keeps only what the step did to the index, at the absolute paths that are wanted.
func (c Change) Staging(isWanted func(path string) bool) Change {
	c.Moves = slices.DeleteFunc(slices.Clone(c.Moves), func(move Move) bool {
		return !strings.HasPrefix(move.Name, index) || !isWanted(path.Join(c.Root, pathOf(move.Name)))
	})
	return c
}

// Names lists what the step changed: "HEAD", short names of branches and tags, "stash" and "index".
func (c Change) Names() (names []string) {
	for _, move := range c.Moves {
		if !strings.HasPrefix(move.Name, upstream) {
			kind, _, _ := strings.Cut(move.Name, ":")
			names = append(names, short(kind))
		}
	}
	return slices.Compact(names)
}

func short(name string) string { return strings.TrimPrefix(strings.TrimPrefix(name, branches), tags) }

func isBranch(name string) bool { return strings.HasPrefix(name, branches) }

func isRef(name string) bool { return isBranch(name) || strings.HasPrefix(name, tags) }

// indexName quotes the path, since JSON holds only valid UTF-8.
func indexName(path string) string { return index + strconv.Quote(path) }

func pathOf(name string) string {
	path, _ := strconv.Unquote(strings.TrimPrefix(name, index))
	return path
}

// values holds a repository's values by name.
type values map[string]string

// commit is what is checked out, or "" on a branch that has no commit yet.
func (v values) commit() string {
	if isBranch(v[head]) {
		return v[v[head]]
	}
	return v[head]
}

func (v values) set(name, value string) {
	if value == "" {
		delete(v, name)
	} else {
		v[name] = value
	}
}

// movesBetween is sorted by name.
func movesBetween(before, after values) (moves []Move) {
	for name, value := range before {
		if after[name] != value {
			moves = append(moves, Move{Name: name, Before: value, After: after[name]})
		}
	}
	for name, value := range after {
		if before[name] == "" {
			moves = append(moves, Move{Name: name, After: value})
		}
	}
	slices.SortFunc(moves, func(a, b Move) int { return strings.Compare(a.Name, b.Name) })
	return moves
}

// withoutEchoes gives a move that several worktrees of a repository saw to one of them:
// the one whose commit it moved, or else the first.
func withoutEchoes(changes []Change) []Change {
	type sighting struct{ repository, name, before, after string }
	sightingOf := func(common string, move Move) sighting {
		return sighting{common, move.Name, move.Before, move.After}
	}
	owners, commons := map[sighting]string{}, map[string]string{}
	for _, c := range changes {
		if commons[c.Root] == "" {
			_, common := git.Dirs(c.Root)
			commons[c.Root], _ = filepath.EvalSymlinks(common)
		}
		for _, move := range c.Moves {
			key := sightingOf(commons[c.Root], move)
			if owners[key] == "" || move.After != "" && move.After == c.To && c.From != c.To {
				owners[key] = c.Root
			}
		}
	}
	changes = slices.Clone(changes)
	for i, c := range changes {
		changes[i].Moves = slices.DeleteFunc(slices.Clone(c.Moves), func(move Move) bool {
			isShared := move.Name != head && !strings.HasPrefix(move.Name, index)
			return isShared && owners[sightingOf(commons[c.Root], move)] != c.Root
		})
	}
	return changes
}
