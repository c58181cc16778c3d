package posix

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
)

func (w walker) call(f flow.Frame, s *syntax.Stmt, call *syntax.CallExpr) outcome {
	c := &flow.Command{Text: w.header(s)}
	c.Argv = w.arguments(&f, call.Args)
	for _, assign := range call.Assigns {
		if len(call.Args) == 0 {
			w.assign(f, assign)
		} else if assign.Name != nil {
			if c.Named == nil {
				c.Named = map[string]string{}
			}
			c.Named[assign.Name.Value] = w.literal(f, assign.Value)
		}
	}
	w.redirect(&f, c, s.Redirs)
	if len(c.Argv) == 0 && len(c.Redirects) == 0 {
		return silent()
	}
	w.exec(f, c)
	return outcomeOf(c)
}

// arguments expands words. What <(...) prints counts as the command's input.
func (w walker) arguments(f *flow.Frame, words []*syntax.Word) (argv []string) {
	for i, word := range words {
		if in, ok := word.Parts[0].(*syntax.ProcSubst); ok && in.Op == syntax.CmdIn && len(word.Parts) == 1 {
			f.Input = w.captured(*f, in.Stmts)
			argv = append(argv, substitutedFile)
		} else {
			argv = append(argv, w.fields(*f, words[i:i+1])...)
		}
	}
	return argv
}

func (w walker) assign(f flow.Frame, a *syntax.Assign) {
	if a.Name == nil || a.Naked {
		if name, value, ok := strings.Cut(w.literal(f, a.Value), "="); ok {
			f.Scope.Set(name, value)
		}
		return
	}
	var values []string
	if a.Append {
		values, _ = f.Scope.Get(a.Name.Value)
	}
	if a.Array == nil {
		values = []string{strings.Join(values, "") + w.literal(f, a.Value)}
		f.Spend(len(values[0]))
	} else {
		values = slices.Clone(values)
		f.Spend(len(values))
		for _, element := range a.Array.Elems {
			if element.Value != nil {
				values = append(values, w.fields(f, []*syntax.Word{element.Value})...)
			}
		}
	}
	if old, set := f.Scope.Get(a.Name.Value); w.conditional > 0 && set && !a.Append {
		f.Scope.Set(otherwise+a.Name.Value, old...)
		w.forked = true
	} else if w.forked {
		f.Scope.Set(otherwise+a.Name.Value, values...)
	}
	f.Scope.Set(a.Name.Value, values...)
}

func (w walker) redirect(f *flow.Frame, c *flow.Command, redirects []*syntax.Redirect) {
	for _, r := range redirects {
		switch r.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			f.Input = new(w.hereDocument(*f, r))
			continue
		case syntax.WordHdoc:
			f.Input = new(w.literal(*f, r.Word) + "\n")
			continue
		}
		target := strings.Join(w.arguments(f, []*syntax.Word{r.Word}), " ")
		op := ">"
		switch r.Op {
		case syntax.RdrIn, syntax.DplIn:
			op = "<"
		case syntax.AppOut, syntax.AppAll, syntax.RdrInOut:
			op = ">>"
		}
		if (r.Op == syntax.DplIn || r.Op == syntax.DplOut) && strings.Trim(target, "0123456789-") == "" {
			if opened, ok := f.Scope.Get(openInput); ok && r.Op == syntax.DplIn {
				f.Input = &opened[0]
			}
			continue
		}
		stdout := op != "<" && (r.N == nil || r.N.Value == "1")
		c.Redirects = append(c.Redirects, flow.Redirect{Op: op, Target: target, Stdout: stdout})
	}
}
