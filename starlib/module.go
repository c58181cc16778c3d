package starlib

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
)

// Func is the Go side of a builtin.
type Func = func(*starlark.Thread, *starlark.Builtin, starlark.Tuple, []starlark.Tuple) (starlark.Value, error)

// NewModule bundles functions as the Starlark module name.
func NewModule(name string, functions map[string]Func) *starlarkstruct.Module {
	members := make(starlark.StringDict, len(functions))
	for member, function := range functions {
		members[member] = starlark.NewBuiltin(name+"."+member, function)
	}
	return &starlarkstruct.Module{Name: name, Members: members}
}

// Struct returns an immutable record with the given fields.
func Struct(fields starlark.StringDict) *starlarkstruct.Struct {
	return starlarkstruct.FromStringDict(starlarkstruct.Default, fields)
}

// List returns texts as a Starlark list.
func List(texts []string) *starlark.List {
	values := make([]starlark.Value, len(texts))
	for i, text := range texts {
		values[i] = starlark.String(text)
	}
	return starlark.NewList(values)
}

// Strings is an argument that is one string or any sequence of strings.
type Strings []string

// Unpack implements starlark.Unpacker.
func (s *Strings) Unpack(value starlark.Value) error {
	if text, ok := value.(starlark.String); ok {
		*s = Strings{string(text)}
		return nil
	}
	sequence, ok := value.(starlark.Iterable)
	if !ok {
		return fmt.Errorf("got %s, want a string or a list of strings", value.Type())
	}
	*s = slices.Grow(Strings(nil), max(0, starlark.Len(value)))
	for element := range starlark.Elements(sequence) {
		text, ok := element.(starlark.String)
		if !ok {
			return fmt.Errorf("got a list that holds %s, want strings", element.Type())
		}
		*s = append(*s, string(text))
	}
	return nil
}
