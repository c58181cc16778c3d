package files

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/starlib"
)

// A glob such as /** must not walk the disk while the host waits.
const (
	maxGlobEntries = 20000
	maxGlobMatches = 1000
	maxGlobBraces  = 4
)

func glob(_ *starlib.World, pattern string) (starlark.Value, error) {
	var matches []string
	if strings.Count(pattern, "{") > maxGlobBraces {
		return starlib.List(matches), nil
	}
	base, rest := doublestar.SplitPattern(pattern)
	// The walk fails only for a malformed pattern, which matches nothing, or at the bound.
	_ = doublestar.GlobWalk(&boundedFS{base: base, left: maxGlobEntries}, rest, func(name string, _ fs.DirEntry) error {
		if matches = append(matches, path.Join(base, name)); len(matches) == maxGlobMatches {
			return fs.SkipAll
		}
		return nil
	}, doublestar.WithNoFollow())
	slices.Sort(matches)
	return starlib.List(matches), nil
}

// boundedFS lists only so many entries, and opens nothing but folders.
type boundedFS struct {
	base string
	left int
}

func (b *boundedFS) Open(string) (fs.File, error) { return nil, fs.ErrPermission }

func (b *boundedFS) Stat(name string) (fs.FileInfo, error) { return os.Stat(path.Join(b.base, name)) }

func (b *boundedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	if info, err := b.Stat(name); err != nil || !info.IsDir() || b.left <= 0 {
		return nil, err
	}
	dir, err := os.Open(path.Join(b.base, name))
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	entries, _ := dir.ReadDir(b.left)
	b.left -= len(entries) + 1
	slices.SortFunc(entries, func(x, y fs.DirEntry) int { return strings.Compare(x.Name(), y.Name()) })
	return entries, nil
}
