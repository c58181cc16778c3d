package author

import (
	"iter"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/engine/internal/pack"
)

// parse returns a file with its names resolved. One that does not parse is
// empty: loading the pack reports why.
func parse(file layer.File, names starlark.StringDict) *syntax.File {
	parsed, err := pack.Dialect.Parse(file.Path, file.Text, 0)
	if err != nil {
		return &syntax.File{}
	}
	resolve.File(parsed, names.Has, starlark.Universe.Has)
	return parsed
}

// nodes yields every node of one type below root.
func nodes[T syntax.Node](root syntax.Node) iter.Seq[T] {
	return func(yield func(T) bool) {
		more := true
		syntax.Walk(root, func(node syntax.Node) bool {
			if wanted, ok := node.(T); ok && more {
				more = yield(wanted)
			}
			return more
		})
	}
}

func positionOf(node syntax.Node) layer.Position {
	start, _ := node.Span()
	return layer.Position{File: start.Filename(), Line: int(start.Line)}
}

func isNamed(expr syntax.Expr, name string) bool {
	ident, ok := expr.(*syntax.Ident)
	return ok && ident.Name == name
}

func bindingOf(expr syntax.Expr) *resolve.Binding {
	if ident, ok := expr.(*syntax.Ident); ok {
		binding, _ := ident.Binding.(*resolve.Binding)
		return binding
	}
	return nil
}

// predeclared returns the name of the builtin or module that expr is, or "".
func predeclared(expr syntax.Expr) string {
	if binding := bindingOf(expr); binding != nil && binding.Scope == resolve.Predeclared {
		return expr.(*syntax.Ident).Name
	}
	return ""
}

func literal(expr syntax.Expr) (text string, ok bool) {
	if constant, isLiteral := expr.(*syntax.Literal); isLiteral {
		text, ok = constant.Value.(string)
	}
	return text, ok
}

// literals returns the strings that expr may be, as far as they are written out.
func literals(expr syntax.Expr) []string {
	if choice, ok := expr.(*syntax.CondExpr); ok {
		return append(literals(choice.True), literals(choice.False)...)
	}
	if text, ok := literal(expr); ok {
		return []string{text}
	}
	return nil
}

func keyword(arg syntax.Expr) (name string, value syntax.Expr) {
	if pair, ok := arg.(*syntax.BinaryExpr); ok && pair.Op == syntax.EQ {
		return pair.X.(*syntax.Ident).Name, pair.Y
	}
	return "", arg
}

// argument returns the argument at an index or with a name, or nil.
func argument(call *syntax.CallExpr, index int, name string) syntax.Expr {
	for i, arg := range call.Args {
		if given, value := keyword(arg); given == name || given == "" && i == index {
			return value
		}
	}
	return nil
}

// keywords returns the names of a call's arguments, and whether ** may add more.
func keywords(call *syntax.CallExpr) (names []string, open bool) {
	for _, arg := range call.Args {
		if name, _ := keyword(arg); name != "" {
			names = append(names, name)
		} else if spread, ok := arg.(*syntax.UnaryExpr); ok && spread.Op == syntax.STARSTAR {
			open = true
		}
	}
	return names, open
}
