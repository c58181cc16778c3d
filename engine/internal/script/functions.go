package script

// The functions that are found by name and loaded when first called: commands,
// extensions and what lazy() stands for.

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/engine/internal/pack"
)

type lazyTarget struct {
	label, name string
	at          starlark.CallFrame
}

// deferred is a function that is looked for only when it is first called.
func deferred(name string, find func() (starlark.Callable, error)) *starlark.Builtin {
	var function starlark.Callable
	return starlark.NewBuiltin(name, func(
		thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
	) (_ starlark.Value, err error) {
		if function == nil {
			if function, err = find(); err != nil {
				return nil, err
			}
		}
		return starlark.Call(thread, function, args, kwargs)
	})
}

func (r *Runtime) declareLazy(
	thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	var target lazyTarget
	if err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 2, &target.label, &target.name); err != nil {
		return nil, err
	}
	if r.declaring {
		target.at = thread.CallFrame(1)
		r.declared.lazies = append(r.declared.lazies, target)
	}
	return r.lazy(target), nil
}

func (r *Runtime) lazy(target lazyTarget) *starlark.Builtin {
	return deferred(target.name, func() (starlark.Callable, error) { return r.resolve(target) })
}

func (r *Runtime) resolve(target lazyTarget) (starlark.Callable, error) {
	function, err := r.Function(strings.TrimPrefix(target.label, "//"), target.name)
	if function == nil && err == nil {
		err = fmt.Errorf("cannot load %q: %w", target.label, errNoScript)
	}
	return function, err
}

func (r *Runtime) keep(claimed pack.Declared, function starlark.Callable) {
	function.Freeze()
	claimed.Source = layer.Position{}
	r.declared.functions[claimed] = function
}

func (r *Runtime) kept(claimed pack.Declared) (starlark.Callable, error) {
	if _, err := r.load(claimed.Script); err != nil {
		return nil, err
	}
	return r.declared.functions[claimed], nil
}

func (r *Runtime) declareCommand(
	thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	var name string
	var function starlark.Callable
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "name", &name, "function", &function); err != nil {
		return nil, err
	}
	claimed, err := r.claim(thread, b, name)
	if err != nil {
		return nil, err
	}
	r.keep(claimed, function)
	r.declared.Commands = append(r.declared.Commands, claimed)
	return starlark.None, nil
}

// Command loads a command's file and returns its function.
func (r *Runtime) Command(name string) (starlark.Callable, error) {
	script := r.Pack.CommandScript(name)
	if script == "" {
		return nil, fmt.Errorf("the rules in force have no command %q", name)
	}
	return r.kept(pack.Declared{Kind: "command", Name: name, Script: script})
}

func (r *Runtime) declareExtension(
	thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	var point, name string
	var function starlark.Callable
	err := starlark.UnpackArgs(b.Name(), args, kwargs, "point", &point, "name", &name, "function", &function)
	if err != nil {
		return nil, err
	}
	claimed, err := r.claim(thread, b, name)
	if err != nil {
		return nil, err
	}
	claimed.Kind = point
	r.keep(claimed, function)
	r.declared.Extensions = append(r.declared.Extensions, claimed)
	return starlark.None, nil
}

// extensions returns a dict of the functions declared at a point, by name.
func (r *Runtime) extensions(
	_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	var point string
	if err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 1, &point); err != nil {
		return nil, err
	}
	key := dataKey{query: b.Name(), a: point}
	if known, ok := r.decoded[key]; ok {
		return known, nil
	}
	functions := starlark.NewDict(0)
	for _, extension := range r.Pack.Extensions(point) {
		find := func() (starlark.Callable, error) { return r.kept(extension) }
		functions.SetKey(starlark.String(extension.Name), deferred(extension.Name, find))
	}
	functions.Freeze()
	r.decoded[key] = functions
	return functions, nil
}
