package posix

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
)

// maxCopies bounds how often loops are unrolled; past it the variable is unknown.
const maxCopies = 16

// otherwise prefixes the name under which a variable keeps the value that it
// has if the branch that assigned it is not taken.
const otherwise = "?"

// branches walks every branch, since any of them may be taken.
func (w walker) branches(f flow.Frame, lists [][]*syntax.Stmt) outcome {
	w.conditional++
	defer func() { w.conditional-- }()
	return outcome{output: w.list(f, lists...)}
}

// callOtherwise walks a command a first time, with the values that its
// variables have where a branch was not taken.
func (w walker) callOtherwise(f flow.Frame, s *syntax.Stmt, call *syntax.CallExpr) {
	if !w.forked || 2*w.copies > maxCopies {
		return
	}
	other, differs := f.Scope.Fork(), false
	for _, word := range call.Args {
		parts := word.Parts
		if quoted, ok := parts[0].(*syntax.DblQuoted); ok {
			parts = quoted.Parts
		}
		for _, part := range parts {
			if p, ok := part.(*syntax.ParamExp); ok && p.Param != nil {
				current, _ := f.Scope.Get(p.Param.Value)
				if old, set := f.Scope.Get(otherwise + p.Param.Value); set && !slices.Equal(old, current) {
					other.Set(p.Param.Value, old...)
					differs = true
				}
			}
		}
	}
	if f.Scope = other; differs {
		w.copies *= 2
		w.call(f, s, call)
		w.copies /= 2
	}
}

// while walks a loop once, or once for each line of a short known input.
func (w walker) while(f flow.Frame, c *syntax.WhileClause) outcome {
	lines := 0
	if f.Input != nil {
		lines = strings.Count(*f.Input, "\n")
	}
	if lines < 2 || w.copies*lines > maxCopies {
		return outcome{output: w.list(f, c.Cond, c.Do)}
	}
	w.copies *= lines
	for line := range strings.Lines(*f.Input) {
		f.Input = &line
		w.list(f, c.Cond, c.Do)
	}
	w.copies /= lines
	return outcome{}
}

func (w walker) loop(f flow.Frame, c *syntax.ForClause) outcome {
	over, ok := c.Loop.(*syntax.WordIter)
	if !ok {
		w.substitutionsIn(f, c.Loop)
		return outcome{output: w.list(f, c.Do)}
	}
	items := w.fields(f, over.Items)
	if len(items) == 0 || w.copies*len(items) > maxCopies {
		items = []string{flow.Variable(over.Name.Value)}
	}
	w.copies *= len(items)
	var printed flow.Printed
	for _, item := range items {
		f.Scope.Set(over.Name.Value, item)
		printed.Add(w.list(f, c.Do))
	}
	w.copies /= len(items)
	return outcome{output: printed.Text()}
}
