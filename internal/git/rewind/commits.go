package rewind

import (
	"context"
	"maps"
	"slices"
)

// Commits counts the commits that the changes made and left standing: one that was amended counts once, and one that
// was pulled not at all. It starts git only if they made any, and counts none in a repository that it cannot read.
func Commits(ctx context.Context, changes []Change) (count int) {
	byRoot := map[string][]Change{}
	for _, change := range changes {
		byRoot[change.Root] = append(byRoot[change.Root], change)
	}
	for root, changes := range byRoot {
		count += commitsIn(&repository{ctx: ctx, root: root}, changes)
	}
	return count
}

func commitsIn(r *repository, changes []Change) (count int) {
	own, tips := map[string]bool{}, map[string]string{}
	for _, change := range changes {
		for _, move := range change.Moves {
			if isBranch(move.Name) {
				tips[move.Name] = move.After
			}
			for _, id := range move.Made {
				own[id] = true
			}
		}
		tips[head] = change.To
	}
	if len(own) == 0 {
		return 0
	}
	parents := r.beyond(slices.Collect(maps.Values(tips)), []string{changes[0].From})
	var isOwn func(id string) bool
	isOwn = func(id string) bool {
		if _, known := own[id]; !known {
			own[id] = slices.ContainsFunc(parents[id], isOwn)
		}
		return own[id]
	}
	for id := range parents {
		if isOwn(id) {
			count++
		}
	}
	return count
}
