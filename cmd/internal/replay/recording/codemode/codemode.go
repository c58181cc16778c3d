// Package codemode finds the tool calls in a script that a model wrote for
// Codex. The script is only read: nothing of it is run.
package codemode

import (
	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// Call is one use of a member of the script's `tools`.
type Call struct {
	// Tool is "" where even the name is worked out at run time.
	Tool string
	// Input is the first argument as decoded JSON, without the parts that are worked out at run time.
	Input any
}

// maxSteps bounds the work on a script whose loops and helpers multiply.
const maxSteps = 100_000

// Calls lists a script's calls in order. Each use of `tools` that cannot be
// followed is a call without input, and so is a script that does not parse.
func Calls(script string) []Call {
	tree, err := js.Parse(parse.NewInputString(script), js.Options{Inline: true})
	if err != nil {
		return []Call{{}}
	}
	r := &reader{values: map[*js.Var]any{}, followed: map[js.IExpr]bool{}, inside: map[*js.BlockStmt]bool{}}
	js.Walk(visitor(r.enter), tree)
	js.Walk(visitor(r.noteUnfollowed), tree)
	return r.calls
}

// visitor returns whether to go on into the node.
type visitor func(js.INode) bool

func (v visitor) Enter(node js.INode) js.IVisitor {
	if v(node) {
		return v
	}
	return nil
}

func (visitor) Exit(js.INode) {}

type reader struct {
	values   map[*js.Var]any
	followed map[js.IExpr]bool
	// inside holds the functions being read, so that none is entered from itself.
	inside map[*js.BlockStmt]bool
	calls  []Call
	steps  int
}

type function struct {
	params js.Params
	body   *js.BlockStmt
}

func (r *reader) walk(node js.INode) { js.Walk(visitor(r.enter), node) }

func (r *reader) enter(node js.INode) bool {
	if r.steps++; r.steps > maxSteps {
		return false
	}
	switch node := node.(type) {
	case *js.BindingElement:
		r.walk(node.Default)
		r.bind(node.Binding, r.value(node.Default))
	case *js.BinaryExpr:
		name, isName := node.X.(*js.Var)
		if !isName || node.Op != js.EqToken && node.Op != js.AddEqToken {
			return true
		}
		r.walk(node.Y)
		if r.bind(name, nil); node.Op == js.EqToken {
			r.bind(name, r.value(node.Y))
		}
	case *js.FuncDecl:
		if node.Name != nil {
			r.bind(node.Name, r.value(node))
		}
	case *js.ArrowFunc: // It is read where it is called.
	case *js.ForOfStmt:
		return !r.unroll(node)
	case *js.CallExpr:
		r.walk(&node.Args)
		r.walk(node.X)
		r.call(node)
	default:
		return true
	}
	return false
}

func (r *reader) unroll(loop *js.ForOfStmt) bool {
	declared, isDeclared := loop.Init.(*js.VarDecl)
	items, isKnown := r.value(loop.Value).([]any)
	if !isDeclared || !isKnown {
		return false
	}
	for _, item := range items {
		r.bind(declared.List[0].Binding, item)
		r.walk(loop.Body)
	}
	return true
}

func (r *reader) call(call *js.CallExpr) {
	args := make([]any, len(call.Args.List))
	for i, arg := range call.Args.List {
		args[i] = r.value(arg.Value)
	}
	if tool, isTool := r.toolIn(call.X); isTool {
		r.followed[call.X] = true
		r.calls = append(r.calls, Call{tool, plain(member(args, 0.0))})
		return
	}
	method, isMethod := call.X.(*js.DotExpr)
	if !isMethod {
		r.apply(r.value(call.X), args)
		return
	}
	switch method.Y.String() {
	case "map", "flatMap", "forEach":
		items, _ := r.value(method.X).([]any)
		for i, item := range items {
			r.apply(member(args, 0.0), []any{item, float64(i)})
		}
	case "push":
		if name, isName := method.X.(*js.Var); isName {
			r.bind(name, nil)
		}
	}
}

func (r *reader) apply(callee any, args []any) {
	f, isFunction := callee.(function)
	if !isFunction || r.inside[f.body] {
		return
	}
	for i, param := range f.params.List {
		r.bind(param.Binding, member(args, float64(i)))
	}
	r.inside[f.body] = true
	r.walk(f.body)
	delete(r.inside, f.body)
}

func (r *reader) bind(binding js.IBinding, value any) {
	switch binding := binding.(type) {
	case *js.Var:
		r.values[declaration(binding)] = value
	case *js.BindingArray:
		for i, element := range binding.List {
			r.bind(element.Binding, member(value, float64(i)))
		}
	case *js.BindingObject:
		for _, item := range binding.List {
			r.bind(item.Value.Binding, member(value, r.key(item.Key)))
		}
	}
}

func declaration(name *js.Var) *js.Var {
	for name.Link != nil {
		name = name.Link
	}
	return name
}

func isTools(node js.INode) bool {
	name, isName := node.(*js.Var)
	return isName && name.String() == "tools" && declaration(name).Decl == js.NoDecl
}

func (r *reader) toolIn(node js.INode) (name string, found bool) {
	switch node := node.(type) {
	case *js.DotExpr:
		if isTools(node.X) {
			return node.Y.String(), true
		}
	case *js.IndexExpr:
		if isTools(node.X) {
			name, _ = r.value(node.Y).(string)
			return name, true
		}
	}
	return "", isTools(node)
}

func (r *reader) noteUnfollowed(node js.INode) bool {
	tool, isTool := r.toolIn(node)
	if isTool && (!r.followed[node.(js.IExpr)] || r.steps > maxSteps) {
		r.calls = append(r.calls, Call{Tool: tool})
	}
	return !isTool
}
