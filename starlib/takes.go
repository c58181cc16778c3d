package starlib

import "go.starlark.net/starlark"

// These let a builtin be a plain Go function, whose parameters say what its arguments must be.

// Unary makes a builtin of a function of one positional argument.
func Unary[A any](apply func(A) starlark.Value) Func {
	return func(
		_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
	) (starlark.Value, error) {
		var first A
		if err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 1, &first); err != nil {
			return nil, err
		}
		return apply(first), nil
	}
}

// Binary is Unary for two.
func Binary[A, B any](apply func(A, B) starlark.Value) Func {
	return func(
		_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
	) (starlark.Value, error) {
		var first A
		var second B
		if err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 2, &first, &second); err != nil {
			return nil, err
		}
		return apply(first, second), nil
	}
}

// Takes1 gives apply the argument of that name. One that is optional, as "name?" is, defaults to zero.
func Takes1[A any](apply func(*World, A) (starlark.Value, error), a string) WorldFunc {
	return func(w *World, unpack Unpack) (starlark.Value, error) {
		var first A
		if err := unpack(a, &first); err != nil {
			return nil, err
		}
		return apply(w, first)
	}
}

// Takes2 is Takes1 for two.
func Takes2[A, B any](apply func(*World, A, B) (starlark.Value, error), a, b string) WorldFunc {
	return func(w *World, unpack Unpack) (starlark.Value, error) {
		var first A
		var second B
		if err := unpack(a, &first, b, &second); err != nil {
			return nil, err
		}
		return apply(w, first, second)
	}
}

// Takes3 is Takes1 for three.
func Takes3[A, B, C any](apply func(*World, A, B, C) (starlark.Value, error), a, b, c string) WorldFunc {
	return func(w *World, unpack Unpack) (starlark.Value, error) {
		var first A
		var second B
		var third C
		if err := unpack(a, &first, b, &second, c, &third); err != nil {
			return nil, err
		}
		return apply(w, first, second, third)
	}
}
