package script

import (
	"fmt"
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
	query := func(arity int, absent starlark.Value, read func(dataKey) []byte) starlib.Func {
		return func(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			key := dataKey{query: b.Name()}
			if err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, arity, []any{&key.a, &key.b, &key.c}[:arity]...); err != nil {
				return nil, err
			}
			return r.data(key, func() []byte { return read(key) }, absent)
		}
	}
	return starlib.NewModule("tables", map[string]starlib.Func{
		"all":  query(1, noRows, func(k dataKey) []byte { return r.Pack.Rows(k.a) }),
		"get":  query(2, starlark.None, func(k dataKey) []byte { return r.Pack.Row(k.a, k.b) }),
		"find": query(3, noRows, func(k dataKey) []byte { return r.Pack.RowsWith(k.a, k.b, k.c) }),
	})
}

// settings is a table of settings, read as settings.budget.cap. At the top
// level, None stands for a table that is decoded when it is asked for.
type settings struct {
	opaque
	runtime *Runtime
	profile string
	values  *starlark.Dict
	// overridden says what the session has changed in values.
	overridden string
}

var (
	_ starlark.HasAttrs = (*settings)(nil)
	_ starlark.Mapping  = (*settings)(nil)
	_ starlark.Sequence = (*settings)(nil)
)

func (r *Runtime) settings(profile string) (*settings, error) {
	top, err := r.data(dataKey{query: "settings"}, r.Pack.TopSettings, starlark.NewDict(0))
	if err != nil {
		return nil, err
	}
	return &settings{runtime: r, profile: profile, values: top.(*starlark.Dict)}, nil
}

func (s *settings) Type() string               { return "settings" }
func (s *settings) String() string             { return s.values.String() }
func (s *settings) Truth() starlark.Bool       { return s.values.Truth() }
func (s *settings) Len() int                   { return s.values.Len() }
func (s *settings) Iterate() starlark.Iterator { return s.values.Iterate() }
func (s *settings) AttrNames() []string        { return keysOf(s.values) }

func (s *settings) find(key string) (value starlark.Value, err error) {
	if value = lookup(s.values, key); value == starlark.None {
		read := func() []byte { return s.runtime.Pack.SettingsTable(s.profile, key) }
		value, err = s.runtime.data(dataKey{"settings", s.profile, key, ""}, read, nil)
	}
	if table, ok := value.(*starlark.Dict); ok {
		return &settings{values: table}, nil
	}
	return value, err
}

func (s *settings) Get(key starlark.Value) (starlark.Value, bool, error) {
	name, ok := starlark.AsString(key)
	if !ok {
		return nil, false, fmt.Errorf("a setting's name is a string, not %s", key.Type())
	}
	value, err := s.find(name)
	return value, value != nil, err
}

// Items makes settings an IterableMapping, so that dict() and json take them.
func (s *settings) Items() []starlark.Tuple {
	items := s.values.Items()
	for _, item := range items {
		if value, found, _ := s.Get(item[0]); found {
			item[1] = value
		}
	}
	return items
}

func (s *settings) Attr(name string) (starlark.Value, error) {
	if value, err := s.find(name); value != nil || err != nil {
		return value, err
	}
	switch name {
	case "get":
		return getter(s.find), nil
	case "keys", "values", "items":
		whole := starlark.NewDict(s.Len())
		for _, item := range s.Items() {
			whole.SetKey(item[0], item[1])
		}
		return whole.Attr(name)
	}
	return nil, nil
}

// text returns a top-level setting, or "" if it is absent or no string.
func (s *settings) text(key string) string {
	text, _ := starlark.AsString(lookup(s.values, key))
	return text
}
