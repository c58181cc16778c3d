// Package secret tells which files hold a secret, by names and patterns that
// the rules supply. It exists because a checkpoint asks of every file in a
// workspace, which is too many for Starlark.
package secret

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/focus-guard/focus-guard/internal/wildcard"
)

// reach is how much of a very long line is searched on each side of a hint.
const reach = 400

// Shape is what one kind of secret looks like.
type Shape struct {
	// Hints are lower-case texts, one of which is on the line of any match.
	Hints   []string
	Pattern string
	// Unless are lower-case placeholders: a match that holds one is no secret.
	Unless []string
}

// Detector is safe for concurrent use.
type Detector struct {
	names, harmless []string
	shapes          []compiledShape
}

type compiledShape struct {
	Shape
	regexp func() (*regexp.Regexp, error)
}

// New takes lower-case globs, which may match in any folder.
func New(names, harmless []string, shapes []Shape) *Detector {
	d := &Detector{names: expandBraces(names), harmless: expandBraces(harmless)}
	for _, shape := range shapes {
		d.shapes = append(d.shapes, compiledShape{shape, compileOnce(shape.Pattern)})
	}
	return d
}

// compiled lets one event's detectors share their work. Only rule files add to it.
var compiled sync.Map

func compileOnce(pattern string) func() (*regexp.Regexp, error) {
	compile, _ := compiled.LoadOrStore(pattern, sync.OnceValues(func() (*regexp.Regexp, error) { return regexp.Compile(pattern) }))
	return compile.(func() (*regexp.Regexp, error))
}

func expandBraces(globs []string) (plain []string) {
	for _, glob := range globs {
		end := strings.IndexByte(glob, '}')
		start := strings.LastIndexByte(glob[:max(end, 0)], '{')
		if start < 0 {
			plain = append(plain, glob)
			continue
		}
		for choice := range strings.SplitSeq(glob[start+1:end], ",") {
			plain = append(plain, expandBraces([]string{glob[:start] + choice + glob[end+1:]})...)
		}
	}
	return plain
}

// Named reports whether a path, written with slashes, is a secret by its name.
func (d *Detector) Named(path string) bool {
	path = strings.ToLower(path)
	base := path[strings.LastIndexByte(path, '/')+1:]
	fits := func(glob string) bool {
		if !strings.ContainsAny(glob, `/?[\`) {
			return wildcard.Match(glob, base)
		}
		literal := glob[:strings.IndexAny(glob, `/*?[\`)]
		return strings.Contains(path, literal) && doublestar.MatchUnvalidated("**/"+glob, strings.TrimPrefix(path, "/"))
	}
	return slices.ContainsFunc(d.names, fits) && !slices.ContainsFunc(d.harmless, fits)
}

// In reports whether content holds a secret.
func (d *Detector) In(content []byte) bool {
	lower := lowerASCII(content)
	for _, shape := range d.shapes {
		for _, hint := range shape.Hints {
			if shape.nearHint(content, lower, []byte(hint)) {
				return true
			}
		}
	}
	return false
}

// nearHint spares the regular expression, which is slow, all but the hint's lines.
func (s *compiledShape) nearHint(content, lower, hint []byte) bool {
	for from := 0; len(hint) > 0; {
		found := bytes.Index(lower[from:], hint)
		if found < 0 {
			break
		}
		at := from + found
		start, end := max(0, at-reach), min(len(content), at+len(hint)+2*reach)
		start += bytes.LastIndexByte(content[start:at], '\n') + 1
		from = min(end, at+len(hint)+reach)
		if lineEnd := bytes.IndexByte(content[at:end], '\n'); lineEnd > 0 {
			end, from = at+lineEnd, at+lineEnd
		}
		if s.matches(content[start:end], lower[start:end]) {
			return true
		}
	}
	return false
}

func (s *compiledShape) matches(line, lower []byte) bool {
	pattern, err := s.regexp()
	if err != nil {
		return true // In doubt, nothing is stored.
	}
	for _, match := range pattern.FindAllIndex(line, -1) {
		isPlaceholder := func(text string) bool { return bytes.Contains(lower[match[0]:match[1]], []byte(text)) }
		if !slices.ContainsFunc(s.Unless, isPlaceholder) {
			return true
		}
	}
	return false
}

// lowerASCII keeps every byte in its place, which bytes.ToLower does not.
func lowerASCII(content []byte) []byte {
	lower := make([]byte, len(content))
	for i, c := range content {
		if c-'A' < 26 {
			c += 'a' - 'A'
		}
		lower[i] = c
	}
	return lower
}
