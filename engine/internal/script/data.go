package script

import (
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/focus-guard/focus-guard/starlib"
)

// dataKey names a piece of the pack's TOML.
type dataKey struct{ query, a, b, c string }

const (
	dataKeyBytes = 128 // about what a key costs a map, beside its text
	missBytes    = 256 << 10
)

// detached copies a key's text, which may be a slice of a huge command that would stay alive with it.
func (k dataKey) detached() dataKey {
	return dataKey{k.query, strings.Clone(k.a), strings.Clone(k.b), strings.Clone(k.c)}
}

// data decodes a piece on first use. It is absent where read returns nil.
func (r *Runtime) data(key dataKey, read func() []byte, absent starlark.Value) (value starlark.Value, err error) {
	if known, ok := r.decoded[key]; ok {
		return known, nil
	}
	if _, missed := r.misses.Get(key); missed {
		return absent, nil
	}
	encoded := read()
	if encoded == nil {
		r.misses.Put(key.detached(), struct{}{}, dataKeyBytes+len(key.a)+len(key.b)+len(key.c))
		return absent, nil
	}
	if value, err = decode(string(encoded)); err != nil {
		return nil, err
	}
	value.Freeze()
	r.decoded[key.detached()] = value
	return value, nil
}

func (r *Runtime) tablesModule() *starlarkstruct.Module {
	noRows := starlark.NewList(nil)
	noRows.Freeze()
	nothing := starlark.NewDict(0)
	nothing.Freeze()
	query := func(least, arity int, absent starlark.Value, read func(dataKey) []byte) starlib.Func {
		return func(
			_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
		) (starlark.Value, error) {
			key := dataKey{query: b.Name()}
			targets := []any{&key.a, &key.b, &key.c}[:arity]
			if err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, least, targets...); err != nil {
				return nil, err
			}
			return r.data(key, func() []byte { return read(key) }, absent)
		}
	}
	return starlib.NewModule("tables", map[string]starlib.Func{
		"all":    query(1, 1, noRows, func(k dataKey) []byte { return r.Pack.Rows(k.a) }),
		"get":    query(2, 2, starlark.None, func(k dataKey) []byte { return r.Pack.Row(k.a, k.b) }),
		"find":   query(3, 3, noRows, func(k dataKey) []byte { return r.Pack.RowsWith(k.a, k.b, k.c) }),
		"gather": query(1, 3, nothing, func(k dataKey) []byte { return r.Pack.Gathered(k.a, k.b, k.c) }),
	})
}
