package re

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/starlib"
	"github.com/focus-guard/focus-guard/starlib/internal/argument"
)

// reach is how much of a very long line is searched on each side of a hint.
const reach = 400

// shape is what one kind of secret looks like.
type shape struct {
	// hints are lower-case texts, one of which is on the line of any match.
	hints   starlib.Strings
	pattern string
	// unless are lower-case placeholders: a match that holds one is no secret.
	unless starlib.Strings
}

func (p *patterns) anyShape(
	_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	var rows starlark.Iterable
	var text string
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "shapes", &rows, "text", &text); err != nil {
		return nil, err
	}
	lower := lowerASCII(text)
	for row := range starlark.Elements(rows) {
		var s shape
		err := argument.UnpackDict(b.Name(), row, "hints", &s.hints, "pattern", &s.pattern, "unless", &s.unless)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(s.hints, func(hint string) bool { return p.fitsNear(s, hint, text, lower) }) {
			return starlark.True, nil
		}
	}
	return starlark.False, nil
}

// lowerASCII keeps every offset, which strings.ToLower does not.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}

// fitsNear spares the regular expression, which is slow, all but the lines with the hint.
func (p *patterns) fitsNear(s shape, hint, text, lower string) bool {
	for done := 0; ; {
		found := strings.Index(lower[done:], hint)
		if found < 0 || hint == "" {
			return false
		}
		at := done + found
		start, end := max(0, at-reach), min(len(text), at+2*reach)
		start += strings.LastIndexByte(text[start:at], '\n') + 1
		done = min(end, at+reach)
		if lineEnd := strings.IndexByte(text[at:end], '\n'); lineEnd > 0 {
			end, done = at+lineEnd, at+lineEnd
		}
		// In doubt, nothing is stored.
		pattern, err := p.compile(s.pattern)
		if err != nil || slices.ContainsFunc(pattern.FindAllString(text[start:end], -1), s.isReal) {
			return true
		}
	}
}

func (s shape) isReal(match string) bool {
	lower := strings.ToLower(match)
	return !slices.ContainsFunc(s.unless, func(placeholder string) bool { return strings.Contains(lower, placeholder) })
}
