package re

import (
	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/secret"
	"github.com/focus-guard/focus-guard/starlib/internal/argument"
)

// anyShape is the search that checkpoints make, so that rules and checkpoints agree on what a secret is.
func anyShape(
	_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	var shapes argument.Shapes
	var text string
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "shapes", &shapes, "text", &text); err != nil {
		return nil, err
	}
	return starlark.Bool(secret.New(nil, nil, shapes).In([]byte(text))), nil
}
