// Package secret tells which files hold a secret, by names that the rules supply.
// A checkpoint asks of every file in a workspace, which is too many for Starlark.
package secret

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Detector is safe for concurrent use.
type Detector struct{ names, harmless globs }

// New takes lower-case globs, which may match in any folder.
func New(names, harmless []string) *Detector {
	return &Detector{compileGlobs(names), compileGlobs(harmless)}
}

// Named reports whether a path, written with slashes, is a secret by its name.
func (d *Detector) Named(path string) bool { return d.names.match(path) && !d.harmless.match(path) }

// globs match a name in any folder.
type globs []glob

type glob struct {
	pattern string
	// prefix and suffix are its literal ends, which rule out nearly every name.
	prefix, suffix string
	hasFolders     bool
}

func compileGlobs(patterns []string) (all globs) {
	const special = `*?[]\/`
	for _, pattern := range patterns {
		end := strings.IndexByte(pattern, '}')
		if start := strings.LastIndexByte(pattern[:max(end, 0)], '{'); start >= 0 {
			for choice := range strings.SplitSeq(pattern[start+1:end], ",") {
				all = append(all, compileGlobs([]string{pattern[:start] + choice + pattern[end+1:]})...)
			}
			continue
		}
		g := glob{pattern, pattern, pattern[strings.LastIndexAny(pattern, special)+1:], strings.Contains(pattern, "/")}
		if at := strings.IndexAny(pattern, special); at >= 0 {
			g.prefix = pattern[:at]
		}
		all = append(all, g)
	}
	return all
}

func (all globs) match(path string) bool {
	path = strings.TrimPrefix(strings.ToLower(path), "/")
	base := path[strings.LastIndexByte(path, '/')+1:]
	for i := range all {
		switch g := &all[i]; {
		case !strings.HasSuffix(base, g.suffix):
		case g.hasFolders && strings.Contains(path, g.prefix) && doublestar.MatchUnvalidated("**/"+g.pattern, path):
			return true
		case !g.hasFolders && strings.HasPrefix(base, g.prefix) && doublestar.MatchUnvalidated(g.pattern, base):
			return true
		}
	}
	return false
}
