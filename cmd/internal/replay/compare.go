package replay

import (
	"slices"

	"github.com/focus-guard/focus-guard/engine"
)

// differences returns the steps of a session at which edited rules act otherwise.
// What they no longer object to keeps its old statute, with the action "pass".
func differences(current, edited []intervention) (changed []intervention) {
	type key struct {
		step   int
		isNote bool
	}
	before := map[key]intervention{}
	for _, was := range current {
		before[key{was.step, was.Action == note}] = was
	}
	for _, now := range edited {
		at := key{now.step, now.Action == note}
		was, objected := before[at]
		delete(before, at)
		if now.Was = was.Action; !objected {
			now.Was = engine.Pass
		}
		if now.Action != was.Action || now.Statute != was.Statute {
			changed = append(changed, now)
		}
	}
	for _, was := range current {
		if _, gone := before[key{was.step, was.Action == note}]; gone {
			was.Was, was.Action = was.Action, engine.Pass
			changed = append(changed, was)
		}
	}
	slices.SortStableFunc(changed, func(a, b intervention) int { return a.step - b.step })
	return changed
}
