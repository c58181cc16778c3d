package files

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/starlib"
)

// Searches are everyday calls, so this bound is tighter than that of glob.
const maxFindEntries = 5000

// find goes breadth first, so that the bound cuts off only the deepest folders.
func find(_ *starlib.World, root string, names, skip starlib.Strings) (starlark.Value, error) {
	var found []string
	tree := &boundedFS{base: root, left: maxFindEntries}
	for queue := []string{"."}; len(queue) > 0 && len(found) < maxGlobMatches; queue = queue[1:] {
		entries, _ := tree.ReadDir(queue[0]) // A folder that cannot be listed holds nothing to find.
		for _, entry := range entries {
			switch {
			case entry.IsDir() && !isNamed(skip, entry.Name()):
				queue = append(queue, path.Join(queue[0], entry.Name()))
			case entry.Type().IsRegular() && isNamed(names, entry.Name()):
				found = append(found, path.Join(root, queue[0], entry.Name()))
			}
		}
	}
	return starlib.List(found), nil
}

func isNamed(globs []string, name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, name) })
}
