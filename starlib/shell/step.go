package shell

import (
	"fmt"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/starlib"
	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
)

// step is something that a command runs: words, or else text.
type step struct {
	opaque
	words             []string
	text, language    string
	cwd               string
	remote, sameShell bool
	script, input     starlark.Value
	args              starlib.Strings
	env               *starlark.Dict
}

func runs(
	_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	s := &step{opaque: "step", language: "posix"}
	var what starlark.Value
	err := starlark.UnpackArgs(b.Name(), args, kwargs, "what", &what, "language??", &s.language, "cwd??", &s.cwd,
		"remote?", &s.remote, "same_shell?", &s.sameShell, "script??", &s.script,
		"args??", &s.args, "env??", &s.env, "input?", &s.input)
	if err != nil {
		return nil, err
	}
	if text, ok := what.(starlark.String); ok {
		s.text = string(text)
		return s, nil
	}
	var words starlib.Strings
	err = words.Unpack(what)
	s.words = append([]string{}, words...)
	return s, err
}

// frame returns the frame in which parent takes the step.
func (s *step) frame(parent *flow.Command) flow.Frame {
	f := parent.Frame
	if s.words == nil {
		f = f.Nested()
	} else {
		f.Scope = f.Scope.Fork()
	}
	if s.sameShell {
		f.Scope = parent.Scope
	} else if s.words == nil {
		f.Scope.Args = s.args
	}
	f.Parent = parent
	if s.remote {
		f.Remote, f.Scope.Cwd = true, flow.Variable("remote")
	}
	if s.cwd != "" {
		f.Scope.Chdir(s.cwd)
	}
	if s.script != nil {
		f.Script = s.script
	}
	if text, ok := s.input.(starlark.String); ok {
		f.Input = new(string(text))
	} else if s.input != nil {
		f.Input, f.From = nil, nil
	}
	s.export(f.Scope, parent)
	return f
}

// export sets the variables that the step sees.
func (s *step) export(scope *flow.Scope, parent *flow.Command) {
	if parent.Dialect == "posix" {
		for name, value := range parent.Named {
			scope.Set(name, value)
		}
	}
	if s.env != nil {
		for name, value := range stringsOf(s.env) {
			scope.Set(name, value)
		}
	}
}

// opaque is the name of a type whose values have no more to them than fields.
type opaque string

func (o opaque) String() string        { return "<" + string(o) + ">" }
func (o opaque) Type() string          { return string(o) }
func (o opaque) Freeze()               {}
func (o opaque) Truth() starlark.Bool  { return true }
func (o opaque) Hash() (uint32, error) { return 0, fmt.Errorf("unhashable type: %s", string(o)) }
