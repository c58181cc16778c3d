package posix

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
)

// maxCopies bounds how often loops are unrolled; past it the variable is unknown.
const maxCopies = 16

// outcome is what a statement leaves for the next one in a pipeline.
type outcome struct {
	output *string
	last   *flow.Command
}

func silent() outcome { return outcome{output: new("")} }

func (w walker) list(f flow.Frame, lists ...[]*syntax.Stmt) *string {
	var printed flow.Printed
	for _, statements := range lists {
		for _, statement := range statements {
			printed.Add(w.statement(f, statement).output)
		}
	}
	return printed.Text()
}

func (w walker) statement(f flow.Frame, s *syntax.Stmt) outcome {
	if f.Err != nil {
		return outcome{}
	}
	if s.Background {
		f.Scope = f.Scope.Fork()
	}
	if call, simple := s.Cmd.(*syntax.CallExpr); simple {
		return w.call(f, s, call)
	}
	if len(s.Redirs) == 0 {
		return w.compound(f, s.Cmd)
	}
	// A command with no words carries the redirections of a group.
	carrier := &flow.Command{Dialect: "posix", Text: w.header(s)}
	w.redirect(&f, carrier, s.Redirs)
	inner := f
	inner.Diverted = f.Diverted || slices.ContainsFunc(carrier.Redirects, toStdout)
	carrier.Output = w.compound(inner, s.Cmd).output
	f.Run(carrier)
	return outcomeOf(carrier)
}

func toStdout(r flow.Redirect) bool { return r.Stdout }

func outcomeOf(c *flow.Command) outcome {
	if slices.ContainsFunc(c.Redirects, toStdout) {
		return outcome{new(""), c}
	}
	return outcome{c.Output, c}
}

// header returns the source of a statement without its here-documents.
func (w walker) header(s *syntax.Stmt) string {
	end := s.Pos()
	if s.Cmd != nil {
		end = s.Cmd.End()
	}
	if n := len(s.Redirs); n > 0 && s.Redirs[n-1].Word.End().After(end) {
		end = s.Redirs[n-1].Word.End()
	}
	return w.text(s.Pos(), end)
}

func (w walker) compound(f flow.Frame, command syntax.Command) outcome {
	switch c := command.(type) {
	case nil:
	case *syntax.BinaryCmd:
		return w.chain(f, c)
	case *syntax.Block:
		return outcome{output: w.list(f, c.Stmts)}
	case *syntax.Subshell:
		return outcome{output: w.list(f.Nested(), c.Stmts)}
	case *syntax.IfClause:
		var lists [][]*syntax.Stmt
		for ; c != nil; c = c.Else {
			lists = append(lists, c.Cond, c.Then)
		}
		return outcome{output: w.list(f, lists...)}
	case *syntax.WhileClause:
		return outcome{output: w.list(f, c.Cond, c.Do)}
	case *syntax.ForClause:
		return w.loop(f, c)
	case *syntax.CaseClause:
		w.literal(f, c.Word)
		var lists [][]*syntax.Stmt
		for _, item := range c.Items {
			lists = append(lists, item.Stmts)
		}
		return outcome{output: w.list(f, lists...)}
	case *syntax.FuncDecl:
		w.declare(f, c)
	case *syntax.DeclClause:
		for _, assign := range c.Args {
			w.assign(f, assign)
		}
	case *syntax.TimeClause:
		if c.Stmt != nil {
			return w.statement(f, c.Stmt)
		}
	case *syntax.CoprocClause:
		w.statement(f, c.Stmt)
	default:
		w.substitutionsIn(f, c)
	}
	return silent()
}

func isPipe(c *syntax.BinaryCmd) bool { return c.Op == syntax.Pipe || c.Op == syntax.PipeAll }

// chain walks a pipeline or an and-or list. Its tree is as deep as it is long,
// so it is flattened first.
func (w walker) chain(f flow.Frame, c *syntax.BinaryCmd) outcome {
	members := []*syntax.Stmt{c.Y}
	for {
		left, ok := c.X.Cmd.(*syntax.BinaryCmd)
		if !ok || isPipe(left) != isPipe(c) || len(c.X.Redirs) > 0 {
			break
		}
		c = left
		members = append(members, c.Y)
	}
	members = append(members, c.X)
	slices.Reverse(members)
	if !isPipe(c) {
		return outcome{output: w.list(f, members)}
	}
	previous := outcome{f.Input, f.From}
	for i, member := range members {
		stage := f
		stage.Scope, stage.Input, stage.From = f.Scope.Fork(), previous.output, previous.last
		stage.Diverted = f.Diverted || i < len(members)-1
		previous = w.statement(stage, member)
	}
	return previous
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

// substitutionsIn walks the substitutions in a test or in arithmetic.
func (w walker) substitutionsIn(f flow.Frame, root syntax.Node) {
	depth := 0
	syntax.Walk(root, func(node syntax.Node) bool {
		if word, ok := node.(*syntax.Word); ok {
			w.literal(f, word)
			return false
		}
		if node == nil {
			depth--
		} else if depth++; depth > 10*flow.MaxSyntaxDepth {
			f.TooDeep()
		}
		return f.Err == nil
	})
}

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
			continue
		}
		stdout := op != "<" && (r.N == nil || r.N.Value == "1")
		c.Redirects = append(c.Redirects, flow.Redirect{Op: op, Target: target, Stdout: stdout})
	}
}
