package script

import (
	stdjson "encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"

	"go.starlark.net/lib/json"
	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/starlib"
)

// opaque supplies what every value of this package has in common.
type opaque struct{}

func (opaque) Freeze()               {}
func (opaque) Truth() starlark.Bool  { return true }
func (opaque) Hash() (uint32, error) { return 0, fmt.Errorf("unhashable") }

func callJSON(name string, argument starlark.Value) (starlark.Value, error) {
	return json.Module.Members[name].(*starlark.Builtin).CallInternal(nil, starlark.Tuple{argument}, nil)
}

// decode is only for JSON that this program wrote: it has no limit on depth.
func decode(encoded string) (starlark.Value, error) {
	return callJSON("decode", starlark.String(encoded))
}

func encode(value starlark.Value) (string, error) {
	encoded, err := callJSON("encode", value)
	if err != nil {
		return "", err
	}
	return string(encoded.(starlark.String)), nil
}

// Export stores a rule's value in target, as encoding/json would.
func Export(value starlark.Value, target any) error {
	encoded, err := encode(value)
	if err != nil {
		return err
	}
	return stdjson.Unmarshal([]byte(encoded), target)
}

// Import returns what encoding/json decoded as a rule's value.
func Import(value any) starlark.Value {
	switch value := value.(type) {
	case string:
		return starlark.String(value)
	case bool:
		return starlark.Bool(value)
	case int:
		return starlark.MakeInt(value)
	case float64:
		if value == math.Trunc(value) && math.Abs(value) < 1<<53 {
			return starlark.MakeInt64(int64(value))
		}
		return starlark.Float(value)
	case stdjson.Number:
		number, _ := value.Float64()
		return Import(number)
	case []any:
		elements := make([]starlark.Value, len(value))
		for i, element := range value {
			elements[i] = Import(element)
		}
		return starlark.NewList(elements)
	case map[string]any:
		dict := starlark.NewDict(len(value))
		for _, key := range slices.Sorted(maps.Keys(value)) {
			dict.SetKey(starlark.String(key), Import(value[key]))
		}
		return dict
	}
	return starlark.None
}

func keysOf(dict *starlark.Dict) (keys []string) {
	for key := range dict.Entries() {
		if name, ok := starlark.AsString(key); ok {
			keys = append(keys, name)
		}
	}
	return keys
}

func lookup(dict *starlark.Dict, key string) starlark.Value {
	if value, found, _ := dict.Get(starlark.String(key)); found {
		return value
	}
	return nil
}

// Method makes a builtin of a function that reads its arguments through unpack.
func Method(name string, function func(unpack starlib.Unpack) (starlark.Value, error)) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(
		_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
	) (starlark.Value, error) {
		return function(func(pairs ...any) error { return starlark.UnpackArgs(name, args, kwargs, pairs...) })
	})
}

// getter is the usual get(key, default = None) over find, which returns nil
// for a key that is absent.
func getter(find func(key string) (starlark.Value, error)) *starlark.Builtin {
	return Method("get", func(unpack starlib.Unpack) (starlark.Value, error) {
		var key string
		var fallback starlark.Value = starlark.None
		if err := unpack("key", &key, "default?", &fallback); err != nil {
			return nil, err
		}
		if value, err := find(key); value != nil || err != nil {
			return value, err
		}
		return fallback, nil
	})
}
