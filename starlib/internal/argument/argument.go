// Package argument unpacks the kinds of argument that several modules take.
package argument

import (
	"fmt"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/secret"
	"github.com/focus-guard/focus-guard/starlib"
)

// UnpackDict reads a dict as if its items were keyword arguments.
func UnpackDict(what string, value starlark.Value, pairs ...any) error {
	dict, ok := value.(starlark.IterableMapping)
	if !ok {
		return fmt.Errorf("got %s, want a dict", value.Type())
	}
	items := dict.Items()
	for _, item := range items {
		if _, ok := item[0].(starlark.String); !ok {
			return fmt.Errorf("got a dict with the key %s, want strings", item[0])
		}
	}
	return starlark.UnpackArgs(what, nil, items, pairs...)
}

// Shapes is a list of dicts, each with hints, pattern and unless.
type Shapes []secret.Shape

// Unpack implements starlark.Unpacker.
func (s *Shapes) Unpack(value starlark.Value) error {
	rows, ok := value.(starlark.Iterable)
	if !ok {
		return fmt.Errorf("got %s, want a list of dicts", value.Type())
	}
	for row := range starlark.Elements(rows) {
		var shape secret.Shape
		hints, unless := (*starlib.Strings)(&shape.Hints), (*starlib.Strings)(&shape.Unless)
		if err := UnpackDict("shape", row, "hints", hints, "pattern", &shape.Pattern, "unless", unless); err != nil {
			return err
		}
		*s = append(*s, shape)
	}
	return nil
}
