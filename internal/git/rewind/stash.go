package rewind

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/internal/git"
)

// holdsFilesLeft reports whether a stash has a version of a file that is not put back.
func (p *plan) holdsFilesLeft(id string) bool {
	if len(p.filesLeft) == 0 {
		return false
	}
	names := p.run("diff-tree", "-r", "-z", "--name-only", id+"^", id)
	if untracked, ok := p.ask("rev-parse", "-q", "--verify", id+"^3"); ok {
		names += p.run("ls-tree", "-r", "-z", "--name-only", untracked)
	}
	return slices.ContainsFunc(git.Records(names), func(name string) bool {
		return slices.Contains(p.filesLeft, path.Join(p.root, name))
	})
}

// planStashes puts each entry that comes back above the newest of those that were below it.
// A rewinding that was cut short may have left it elsewhere, and copies of others above it.
func (p *plan) planStashes() {
	var returning, order []string
	for _, name := range slices.Sorted(maps.Keys(p.whole)) {
		id, isStash := strings.CutPrefix(name, stash)
		if isStash && p.back.Values[name] != "" && p.whole[name][0].Before != "" {
			returning = append(returning, id)
		}
	}
	for i, id := range p.now.Stashes {
		isCopy := len(returning) > 0 && slices.Contains(p.now.Stashes[i+1:], id)
		if p.back.Values[stash+id] != "" && !isCopy && !slices.Contains(returning, id) {
			order = append(order, id)
		}
	}
	for _, id := range returning {
		var below []string
		for _, step := range p.steps {
			if at := slices.Index(step.Stashes, id); at >= 0 {
				below = append(below, step.Stashes[at+1:]...)
			}
		}
		at := slices.IndexFunc(order, func(other string) bool { return slices.Contains(below, other) })
		if at < 0 {
			at = len(order)
		}
		order = slices.Insert(order, at, id)
	}
	p.back.Stashes = order
}

// applyStashes can only add at the top, so it adds again what belongs above an entry that comes back.
// It drops nothing until all is added, and then the newest first, so that the oldest copies are always in order.
func (p *plan) applyStashes() {
	if slices.Equal(p.now.Stashes, p.back.Stashes) {
		return
	}
	stack := slices.Clone(p.now.Stashes)
	wanted, unwanted := p.back.Stashes, []int(nil)
	for depth, id := range slices.Backward(stack) {
		if len(wanted) > 0 && wanted[len(wanted)-1] == id {
			wanted = wanted[:len(wanted)-1]
		} else {
			unwanted = append(unwanted, depth)
		}
	}
	for _, id := range slices.Backward(wanted) {
		args := []string{"update-ref", "--create-reflog"}
		if message := strings.TrimSpace(p.back.Values[stash+id]); message != "" {
			args = append(args, "-m", message)
		}
		p.run(append(args, "refs/stash", id, first(stack))...)
		stack = slices.Insert(stack, 0, id)
	}
	slices.Reverse(unwanted)
	for dropped, depth := range unwanted {
		depth += len(wanted) - dropped
		entry := fmt.Sprintf("refs/stash@{%d}", depth)
		if id, _ := p.ask("rev-parse", "-q", "--verify", entry); id != stack[depth] && p.err == nil {
			p.err = fmt.Errorf("the stash of %s changed during the undo", p.root)
		}
		if len(stack) == 1 {
			p.run("update-ref", "-d", "refs/stash", stack[0])
		} else {
			p.run("reflog", "delete", "--updateref", "--rewrite", entry)
		}
		stack = slices.Delete(stack, depth, depth+1)
	}
}

func first(ids []string) string {
	if len(ids) == 0 {
		return ""
	}
	return ids[0]
}
