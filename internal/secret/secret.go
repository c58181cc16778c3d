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
	names, harmless globs
	shapes          []Shape
	// short are the hints of under three bytes. The others are found in one
	// pass, by a hash of their first three, which starts marks.
	short, long []hint
	starts      [1 << 15]bool
}

type hint struct {
	text  []byte
	start uint32
	shape int
}

// push adds a byte to the hash of the last three. It keeps five bits of each, and so ignores case.
func push(hash uint32, c byte) uint32 { return (hash<<5 | uint32(c&31)) & (1<<15 - 1) }

// New takes lower-case globs, which may match in any folder.
func New(names, harmless []string, shapes []Shape) *Detector {
	d := &Detector{names: compileGlobs(names), harmless: compileGlobs(harmless), shapes: shapes}
	for i, shape := range shapes {
		for _, text := range shape.Hints {
			if len(text) >= 3 {
				start := push(push(push(0, text[0]), text[1]), text[2])
				d.long, d.starts[start] = append(d.long, hint{[]byte(text), start, i}), true
			} else if text != "" {
				d.short = append(d.short, hint{text: []byte(text), shape: i})
			}
		}
	}
	return d
}

// Named reports whether a path, written with slashes, is a secret by its name.
func (d *Detector) Named(path string) bool { return d.names.match(path) && !d.harmless.match(path) }

// In reports whether content holds a secret.
func (d *Detector) In(content []byte) bool {
	s := search{Detector: d, content: content, done: make([]int, len(d.shapes))}
	hash, starts := uint32(0), &d.starts
	for i, c := range content {
		if hash = push(hash, c); starts[hash] && i >= 2 && s.atAnyOf(d.long, hash, i-2) {
			return true
		}
	}
	for _, h := range d.short {
		for _, spelling := range slices.CompactFunc([][]byte{h.text, bytes.ToUpper(h.text)}, bytes.Equal) {
			if clear(s.done); s.atEach(spelling, h.shape) {
				return true
			}
		}
	}
	return false
}

// search spares the regular expressions, which are slow, all but the lines with a hint.
type search struct {
	*Detector
	content []byte
	// done is how far each shape has been tried.
	done []int
}

func (s *search) atAnyOf(hints []hint, start uint32, at int) bool {
	for i := range hints {
		h := &hints[i]
		end := min(len(s.content), at+len(h.text))
		if h.start == start && bytes.EqualFold(s.content[at:end], h.text) && s.around(at, h.shape) {
			return true
		}
	}
	return false
}

func (s *search) atEach(text []byte, shape int) bool {
	for {
		found := bytes.Index(s.content[s.done[shape]:], text)
		if found < 0 || s.around(s.done[shape]+found, shape) {
			return found >= 0
		}
	}
}

func (s *search) around(at, shape int) bool {
	if at < s.done[shape] {
		return false
	}
	start, end := max(0, at-reach), min(len(s.content), at+2*reach)
	start += bytes.LastIndexByte(s.content[start:at], '\n') + 1
	s.done[shape] = min(end, at+reach)
	if lineEnd := bytes.IndexByte(s.content[at:end], '\n'); lineEnd > 0 {
		end, s.done[shape] = at+lineEnd, at+lineEnd
	}
	return s.shapes[shape].matches(s.content[start:end])
}

func (s Shape) matches(line []byte) bool {
	pattern, err := compile(s.Pattern)
	if err != nil {
		return true // In doubt, nothing is stored.
	}
	return slices.ContainsFunc(pattern.FindAll(line, -1), func(match []byte) bool {
		lower := strings.ToLower(string(match))
		return !slices.ContainsFunc(s.Unless, func(placeholder string) bool { return strings.Contains(lower, placeholder) })
	})
}

// compiled lets detectors share their work. Only rule files add to it.
var compiled sync.Map

func compile(pattern string) (*regexp.Regexp, error) {
	if known, found := compiled.Load(pattern); found {
		return known.(*regexp.Regexp), nil
	}
	fresh, err := regexp.Compile(pattern)
	if err == nil {
		compiled.Store(pattern, fresh)
	}
	return fresh, err
}
