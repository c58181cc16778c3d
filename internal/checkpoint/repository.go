package checkpoint

import (
	"slices"

	"github.com/focus-guard/focus-guard/internal/git/rewind"
)

// planWithGit plans both halves, each of which holds back a little of the other.
func (p *Plan) planWithGit(changes []*heard, work []rewind.Change, what Selection) (err error) {
	if len(work) == 0 {
		return p.planFiles(changes)
	}
	p.restoreDropped(work)
	if p.Git, err = rewind.Plan(p.ctx, work, nil); err != nil {
		return err
	}
	var spared []Left
	if !what.Redo && len(what.Paths) == 0 {
		changes, spared = p.withoutCheckouts(changes)
	}
	err = p.planFiles(changes)
	p.Left = append(p.Left, spared...)
	movesStash := slices.ContainsFunc(p.Git.Actions, func(action rewind.Action) bool { return action.Kind == "stash" })
	if err == nil && movesStash && len(p.Left) > 0 {
		p.Git, err = rewind.Plan(p.ctx, work, p.filesLeft())
	}
	return err
}

// withoutCheckouts leaves the files of a pull or a switch that stays.
// To put them back would undo other people's commits.
func (p *Plan) withoutCheckouts(changes []*heard) ([]*heard, []Left) {
	spared, folders := map[Path]Reason{}, map[string]*step{}
	changes = slices.DeleteFunc(changes, func(c *heard) bool {
		fits := func(checkout rewind.Checkout) bool {
			return p.isBlob(c.Before, checkout.Before) && p.isBlob(c.After, checkout.After)
		}
		if !slices.ContainsFunc(p.Git.Checkouts[string(c.Path)], fits) {
			return false
		}
		for dir := parent(string(c.Path)); folders[dir] != c.step; dir = parent(dir) {
			folders[dir] = c.step
		}
		spared[c.Path] = CheckedOut
		return true
	})
	return slices.DeleteFunc(changes, func(c *heard) bool {
		return folders[string(c.Path)] == c.step && !c.Before.hasContent() && !c.After.hasContent()
	}), leftOf(spared)
}

func (p *Plan) isBlob(e Entry, id string) bool {
	if !e.hasContent() {
		return id == ""
	}
	return id != "" && isBlob(p.vault, e, id)
}

func busy(workspace string, work []rewind.Change) error {
	err := rewind.Busy(workspace)
	for i := 0; i < len(work) && err == nil; i++ {
		err = rewind.Busy(work[i].Root)
	}
	return err
}

func (p *Plan) filesLeft() (names []string) {
	for _, left := range p.Left {
		names = append(names, string(left.Path))
	}
	return names
}
