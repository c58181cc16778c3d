package starlib

import (
	"fmt"

	"go.starlark.net/starlark"
)

// Unpack reads a builtin's arguments, given as for starlark.UnpackArgs.
type Unpack func(pairs ...any) error

// WorldFunc is a function that needs the calling thread's World.
type WorldFunc = func(*World, Unpack) (starlark.Value, error)

// InWorld makes a builtin of it.
func InWorld(function WorldFunc) Func {
	return func(
		thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
	) (starlark.Value, error) {
		world, err := WorldOf(thread)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", b.Name(), err)
		}
		unpack := func(pairs ...any) error { return starlark.UnpackArgs(b.Name(), args, kwargs, pairs...) }
		if world.StandIns != nil {
			return world.StandIns.call(b.Name(), function, world, unpack)
		}
		return function(world, unpack)
	}
}

// Attempt makes a change on disk if the world allows it, and returns None or
// what went wrong. A full disk is for the rule to report, not a fault of the rule.
func (w *World) Attempt(change func() error) (starlark.Value, error) {
	if allowed, err := w.MayWrite(); !allowed {
		return starlark.None, err
	}
	return Problem(change()), nil
}

// Problem returns err's text, or None.
func Problem(err error) starlark.Value {
	if err == nil {
		return starlark.None
	}
	return starlark.String(err.Error())
}
