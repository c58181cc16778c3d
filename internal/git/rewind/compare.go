package rewind

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/internal/git"
	"github.com/focus-guard/focus-guard/internal/regularfile"
)

// indexMoves compares two listings, which are sorted by path and are mostly the same.
func indexMoves(before, after []string) []Move {
	path := func(record string) string { return record[strings.IndexByte(record, '\t'):] }
	var gone, come []string
	for len(before) > 0 && len(after) > 0 {
		if before[0] == after[0] && strings.Contains(before[0], " 0\t") {
			before, after = before[1:], after[1:]
		} else if path(before[0]) <= path(after[0]) {
			gone, before = append(gone, before[0]), before[1:]
		} else {
			come, after = append(come, after[0]), after[1:]
		}
	}
	return movesBetween(indexValues(append(gone, before...)), indexValues(append(come, after...)))
}

// changeBetween compares all but the index.
func changeBetween(r *repository, before, after refs) Change {
	change := Change{Root: r.root, From: before.Values.commit(), To: after.Values.commit()}
	change.Moves = withoutFetchedTags(r.root, movesBetween(before.Values, after.Values))
	if !slices.Equal(before.Stashes, after.Stashes) {
		change.Stashes = before.Stashes
	}
	var theirs values
	for i, move := range change.Moves {
		isDetached := move.Name == head && !isBranch(move.After)
		if move.After == "" || !isBranch(move.Name) && !isDetached {
			continue
		}
		if theirs == nil {
			theirs = fromRemotes(r, before.Remotes, after.Remotes)
		}
		known := slices.AppendSeq([]string{change.From}, maps.Values(theirs))
		for name, id := range before.Values {
			if isRef(name) {
				known = append(known, id)
			}
		}
		change.Moves[i].Made = oldest(r.beyond([]string{move.After}, known))
		if change.Moves[i].Made == nil && !isDetached {
			had := slices.AppendSeq([]string{move.Before}, maps.Values(namesakes(move.Name, theirs)))
			change.Moves[i].Ahead = move.Before == "" && len(had) == 1 || !r.holds(had, move.After)
		}
	}
	return change
}

// mostReflogs bounds the programs that one fetch of many branches costs.
const mostReflogs = 16

// fromRemotes returns what the remotes had without the step's doing: what was there before it, or what it fetched.
func fromRemotes(r *repository, before, after values) values {
	theirs, fetched, looks := values{}, fetchHead(r.root), 0
	maps.Copy(theirs, before)
	for _, move := range movesBetween(before, after) {
		wasFetched := move.After != "" && strings.Contains(fetched, move.After)
		// A fetch also lists what was pushed just before it. It marks the branch that a pull goes on to merge.
		if wasFetched && (looks < mostReflogs || strings.Contains(fetched, move.After+"\t\t")) {
			looks++
			wasFetched = !slices.Contains(r.reflog(move.Name, "%gs", "-1"), "update by push")
		}
		if wasFetched {
			theirs[move.Name] = move.After
		}
	}
	return theirs
}

func fetchHead(root string) string {
	own, _ := git.Dirs(root)
	data, _ := regularfile.Read(filepath.Join(own, "FETCH_HEAD"), 1<<24)
	return string(data)
}

// withoutFetchedTags leaves out what is no local work.
func withoutFetchedTags(root string, moves []Move) []Move {
	fetched := fetchHead(root)
	return slices.DeleteFunc(moves, func(move Move) bool {
		name, isTag := strings.CutPrefix(move.Name, tags)
		return isTag && move.Before == "" && strings.Contains(fetched, "\ttag '"+name+"' of ")
	})
}

// withoutLoneUpstreams keeps a branch's settings only where they came or went with the branch.
func withoutLoneUpstreams(moves []Move) []Move {
	cameOrWent := map[string]bool{}
	for _, move := range moves {
		cameOrWent[move.Name] = move.Before == "" || move.After == ""
	}
	return slices.DeleteFunc(moves, func(move Move) bool {
		return strings.HasPrefix(move.Name, upstream) && !cameOrWent[branchOf(move.Name)]
	})
}

// branchOf returns the branch that a setting is about.
func branchOf(setting string) string {
	return branches + setting[len(upstream):strings.LastIndexByte(setting, '.')]
}

// oldest returns the commits that have no parent among them.
func oldest(commits map[string][]string) (roots []string) {
	for id, parents := range commits {
		if !slices.ContainsFunc(parents, func(parent string) bool { return commits[parent] != nil }) {
			roots = append(roots, id)
		}
	}
	slices.Sort(roots)
	return roots
}
