package posix

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
)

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
		w.callOtherwise(f, s, call)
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
		return w.branches(f, lists)
	case *syntax.WhileClause:
		return w.while(f, c)
	case *syntax.ForClause:
		return w.loop(f, c)
	case *syntax.CaseClause:
		w.literal(f, c.Word)
		var lists [][]*syntax.Stmt
		for _, item := range c.Items {
			lists = append(lists, item.Stmts)
		}
		return w.branches(f, lists)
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
