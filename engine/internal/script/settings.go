package script

import (
	"cmp"
	"fmt"
	"strings"

	"go.starlark.net/starlark"
)

// settings is a table of settings, read as settings.budget.cap. At the top
// level, None stands for a table that is decoded when it is asked for.
type settings struct {
	opaque
	runtime *Runtime
	profile string
	// values is nil while a table is only its JSON and the keys decoded from that so far.
	values  *starlark.Dict
	encoded string
	decoded map[string]starlark.Value
	// overridden says what the session has changed in values.
	overridden string
}

var (
	_ starlark.HasAttrs = (*settings)(nil)
	_ starlark.Mapping  = (*settings)(nil)
	_ starlark.Sequence = (*settings)(nil)
)

// topSettings returns one event's own view, which it gives a profile and may override.
func (r *Runtime) topSettings() *settings {
	top := *r.undecoded(dataKey{query: "settings"}, r.Pack.TopSettings)
	top.runtime = r
	return &top
}

func (s *settings) Type() string               { return "settings" }
func (s *settings) String() string             { return s.whole().String() }
func (s *settings) Truth() starlark.Bool       { return s.whole().Truth() }
func (s *settings) Len() int                   { return s.whole().Len() }
func (s *settings) Iterate() starlark.Iterator { return s.whole().Iterate() }
func (s *settings) AttrNames() []string        { return keysOf(s.whole()) }

func (s *settings) find(key string) (starlark.Value, error) {
	value := s.value(key)
	if value == starlark.None {
		read := func() []byte { return s.runtime.Pack.SettingsTable(s.profile, key) }
		return s.runtime.undecoded(dataKey{query: "settings", a: s.profile, b: key}, read), nil
	}
	if table, ok := value.(*starlark.Dict); ok {
		return &settings{values: table}, nil
	}
	return value, nil
}

// undecoded returns a table as its JSON: most events read one key of a long table.
func (r *Runtime) undecoded(key dataKey, read func() []byte) *settings {
	table, known := r.decoded[key].(*settings)
	if !known {
		table = &settings{encoded: cmp.Or(string(read()), "{}"), decoded: map[string]starlark.Value{}}
		r.decoded[key.detached()] = table
	}
	return table
}

// value returns nil for a key that is absent.
func (s *settings) value(key string) starlark.Value {
	if value, known := s.decoded[key]; known {
		return value
	}
	if s.values != nil || strings.ContainsFunc(key, mayBeEscaped) {
		return lookup(s.whole(), key)
	}
	_, rest, found := strings.Cut(s.encoded, "\n\""+key+`":`)
	if !found {
		return nil
	}
	line, _, _ := strings.Cut(rest, "\n")
	value := decodeSetting(strings.TrimSuffix(line, ","))
	s.decoded[strings.Clone(key)] = value
	return value
}

func mayBeEscaped(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }

func (s *settings) whole() *starlark.Dict {
	if s.values == nil {
		s.values = decodeSetting(s.encoded).(*starlark.Dict)
	}
	return s.values
}

// decodeSetting cannot fail: this program wrote the JSON, and a checksum guards it.
func decodeSetting(encoded string) starlark.Value {
	value, err := decode(encoded)
	if err != nil {
		panic(err)
	}
	value.Freeze()
	return value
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
	items := s.whole().Items()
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
	text, _ := starlark.AsString(s.value(key))
	return text
}
