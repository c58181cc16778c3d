package pack

import (
	"bytes"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
)

// prepared keeps the work on single files from one compilation to the next. A
// repair compiles the stack many times, and all within one event's deadline.
type prepared struct {
	scripts map[layer.File]compiledScript
	// builtin holds only built-in documents, since sifting changes the others.
	builtin map[string]*node
}

type compiledScript struct {
	bytecode []byte
	loads    []loadStatement
	err      error
}

type loadStatement struct {
	label string
	at    layer.Position
}

func newPrepared() prepared {
	return prepared{scripts: map[layer.File]compiledScript{}, builtin: map[string]*node{}}
}

func (p prepared) document(l layer.Layer, file layer.File, found *problems) *node {
	if !l.IsBuiltin() {
		return parseTOML(file, found)
	}
	if p.builtin[file.Path] == nil {
		p.builtin[file.Path] = parseTOML(file, found)
	}
	return p.builtin[file.Path]
}

func (p prepared) script(file layer.File, predeclared starlark.StringDict) compiledScript {
	script, known := p.scripts[file]
	if known {
		return script
	}
	if program, err := compileScript(file, predeclared); err != nil {
		script.err = err
	} else {
		script = storable(program, file)
	}
	p.scripts[file] = script
	return script
}

// storable keeps far less of a program than its decoded form would take.
func storable(program *starlark.Program, file layer.File) (script compiledScript) {
	var bytecode bytes.Buffer
	program.Write(&bytecode)
	script.bytecode = bytecode.Bytes()
	for i := range program.NumLoads() {
		label, at := program.Load(i)
		script.loads = append(script.loads, loadStatement{label, layer.Position{File: file.Path, Line: int(at.Line)}})
	}
	return script
}

// compileScript leaves out docstrings, which no rule can read and every event would load.
func compileScript(file layer.File, predeclared starlark.StringDict) (*starlark.Program, error) {
	tree, err := Dialect.Parse(file.Path, file.Text, 0)
	if err != nil {
		return nil, err
	}
	emptyDocstring(tree.Stmts)
	for _, statement := range tree.Stmts {
		if function, ok := statement.(*syntax.DefStmt); ok {
			emptyDocstring(function.Body)
		}
	}
	return starlark.FileProgram(tree, predeclared.Has)
}

func emptyDocstring(body []syntax.Stmt) {
	if len(body) == 0 {
		return
	}
	if first, ok := body[0].(*syntax.ExprStmt); ok {
		if literal, ok := first.X.(*syntax.Literal); ok && literal.Token == syntax.STRING {
			literal.Value = ""
		}
	}
}
