package rewind

import (
	"context"
	"errors"
	"slices"
	"strings"
)

// Apply carries the plan out, and writes message to the reflogs. A ref moves only if it is still where the plan
// found it. If it fails or is killed, a new plan for the same steps finishes it.
func (whole *Rewind) Apply(ctx context.Context, message string) error {
	var failures []error
	for _, p := range whole.plans {
		p.ctx = ctx
		p.apply(message)
		failures = append(failures, p.err)
	}
	return errors.Join(failures...)
}

// apply deletes last, so that HEAD is never on a branch that has gone.
func (p *plan) apply(message string) {
	var sets, deletes, obstacles, settings []Move
	for _, move := range movesBetween(p.now.Values, p.back.Values) {
		switch {
		case strings.HasPrefix(move.Name, upstream):
			settings = append(settings, move)
		case isRef(move.Name) && move.After != "":
			sets = append(sets, move)
		case isRef(move.Name):
			deletes = append(deletes, move)
		}
	}
	deletes = slices.DeleteFunc(deletes, func(gone Move) bool {
		// Git cannot have both a and a/b.
		clashes := slices.ContainsFunc(sets, func(set Move) bool {
			return strings.HasPrefix(set.Name, gone.Name+"/") || strings.HasPrefix(gone.Name, set.Name+"/")
		})
		if clashes {
			obstacles = append(obstacles, gone)
		}
		return clashes
	})
	p.checkRefs(slices.Concat(sets, deletes, obstacles))
	p.applyIndex()
	p.updateRefs(message, obstacles)
	p.updateRefs(message, sets)
	p.applyHead(message)
	p.updateRefs(message, deletes)
	p.applyStashes()
	for _, move := range settings {
		if move.After == "" {
			p.run("config", "--local", "--unset-all", move.Name)
		} else {
			p.run("config", "--local", "--replace-all", "--", move.Name, move.After)
		}
	}
}

// checkRefs fails before the index is touched, if a ref has moved or is locked.
func (p *plan) checkRefs(moves []Move) {
	var commands strings.Builder
	for _, move := range moves {
		if move.Before != "" {
			commands.WriteString("verify " + move.Name + " " + move.Before + "\n")
		}
	}
	if commands.Len() > 0 {
		p.feed(commands.String(), "update-ref", "--stdin")
	}
}

// updateRefs is one transaction, which git drops if the input ends early.
func (p *plan) updateRefs(message string, moves []Move) {
	if len(moves) == 0 {
		return
	}
	commands := []string{"start"}
	for _, move := range moves {
		switch {
		case move.Before == "":
			commands = append(commands, "create "+move.Name+" "+move.After)
		case move.After == "":
			commands = append(commands, "delete "+move.Name+" "+move.Before)
		default:
			commands = append(commands, "update "+move.Name+" "+move.After+" "+move.Before)
		}
	}
	p.feed(strings.Join(commands, "\n")+"\ncommit\n", "update-ref", "--create-reflog", "-m", message, "--stdin")
}

func (p *plan) applyHead(message string) {
	switch back := p.back.Values[head]; {
	case back == p.now.Values[head]:
	case isBranch(back):
		p.run("symbolic-ref", "-m", message, head, back)
	default:
		p.run("update-ref", "--no-deref", "-m", message, head, back)
	}
}
