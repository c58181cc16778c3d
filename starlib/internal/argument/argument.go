// Package argument unpacks a kind of argument that several modules take.
package argument

import (
	"fmt"

	"go.starlark.net/starlark"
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
