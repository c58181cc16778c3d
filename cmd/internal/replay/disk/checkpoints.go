package disk

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/starlib"
)

// These answer as if every checkpoint had been taken, and had saved everything.

func (d *Disk) survey(_ *starlib.World, _, _ starlark.Value, paths starlib.Strings) (starlark.Value, error) {
	found, own := 0, true
	for _, name := range paths {
		tree := d.tree(name)
		found += min(1, len(tree))
		own = own && !slices.ContainsFunc(tree, func(name string) bool { return !d.files[name].born.After(d.start) })
	}
	return starlib.Struct(starlark.StringDict{"found": starlark.MakeInt(found), "own": starlark.Bool(own)}), nil
}

// expand does not know what a wildcard matches, except in a folder that the session made.
func (d *Disk) expand(_ *starlib.World, _ starlark.Value, pattern string, _ bool) (starlark.Value, error) {
	base, _ := doublestar.SplitPattern(pattern)
	if folder := d.files[base]; d.files[pattern] != nil {
		return starlib.List([]string{pattern}), nil
	} else if folder == nil || !folder.born.After(d.start) {
		return starlark.None, nil
	}
	return starlib.List(d.matches(pattern)), nil
}

func (d *Disk) places(w *starlib.World, _ starlark.Value, relative string) (starlark.Value, error) {
	return starlib.List(slices.DeleteFunc(d.tree(w.Workspace), func(name string) bool {
		return !strings.HasSuffix(name, path.Join("/", relative))
	})), nil
}
