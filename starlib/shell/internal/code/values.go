package code

import (
	"encoding/base64"
	"maps"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
)

// arguments evaluates the comma-separated expressions between from and to.
func (r *reader) arguments(from, to int, keywords map[string]string) (values []string) {
	for from < to && r.budget >= 0 {
		for from < to && r.tokens[from].kind == newline {
			from++
		}
		end := from
		for end < to && !r.tokens[end].is(",;") {
			end = min(r.skip(end), to)
		}
		between := r.token(from + 1)
		if from+2 < end && (between.is("=:") || between.kind == mark && between.value == "=>") {
			if value := r.evaluate(from+2, end, keywords); keywords != nil {
				keywords[r.tokens[from].value] = strings.Join(value, " ")
			}
		} else {
			values = append(values, r.evaluate(from, end, keywords)...)
		}
		from = end + 1
	}
	return values
}

// evaluate returns the value of an expression: one string, or a list's several.
func (r *reader) evaluate(from, to int, keywords map[string]string) (values []string) {
	if r.depth > flow.MaxDepth {
		return []string{flow.Unknown}
	}
	r.depth++
	defer func() { r.depth-- }()
	var pieces []string
	for i := from; i < to && r.budget >= 0; {
		if t := r.tokens[i]; t.kind == newline || t.is("+.*@") || t.says("await") {
			i++
			continue
		} else if t.is("/") && len(pieces) > 0 && pieces[0] == flow.Temporary { // a path object's operator
			pieces = append(pieces, "/")
			i++
			continue
		} else if t.is("%") { // formatting: the template says enough
			break
		}
		var term []string
		list := r.tokens[i].is("[")
		if term, i = r.term(i, to, keywords); len(term) == 1 && !list && values == nil {
			pieces = append(pieces, term[0])
		} else {
			values = append(values, term...)
		}
		for _, value := range term {
			r.budget -= len(value)/4 + 1
		}
	}
	if pieces != nil {
		values = slices.Insert(values, 0, strings.Join(pieces, ""))
	}
	return values
}

// term evaluates the operand that begins at i and returns where it ends.
func (r *reader) term(i, to int, keywords map[string]string) ([]string, int) {
	t, next := r.tokens[i], min(r.skip(i), to)
	switch {
	case t.kind == text:
		values := []string{r.fill(t)}
		if r.token(next).is(".") && r.token(next+1).kind == name && r.token(next+2).is("(") {
			if r.tokens[next+1].value == "join" {
				parts := r.arguments(next+3, min(int(r.closers[next+2]), to), nil)
				if r.budget -= len(parts) * len(values[0]); r.budget >= 0 {
					values[0] = strings.Join(parts, values[0])
				}
			}
			next = r.skip(next + 2)
		}
		return values, next
	case t.is("([{"):
		return r.arguments(i+1, min(int(r.closers[i]), to), keywords), next
	case t.kind != name:
		return []string{flow.Unknown}, next
	}
	last := i
	for r.token(next).is(".") && r.token(next+1).kind == name && next+1 < to {
		last, next = next+1, next+2
	}
	values, known := r.values[t.value]
	if slices.Contains(r.Temporary, r.tokens[last].value) && (!known || last > i) {
		if next < to && r.tokens[next].is("(") {
			next = r.skip(next)
		}
		return []string{flow.Temporary}, next
	}
	if next < to && r.tokens[next].is("([") {
		if passesThrough(r.tokens[last].value) && !known {
			if values = r.arguments(next+1, min(int(r.closers[next]), to), nil); len(values) == 1 {
				return values, r.skip(next)
			}
		}
		function := r.tokens[last].value
		if function == "join" && !known {
			parts := r.arguments(next+1, min(int(r.closers[next]), to), nil)
			if len(parts) > 1 && strings.HasPrefix(parts[0], flow.Temporary) &&
				!slices.ContainsFunc(parts[1:], isRooted) {
				return []string{strings.Join(parts, "/")}, r.skip(next)
			}
		}
		if (function == "b64decode" || function == "atob") && r.token(next+1).kind == text {
			if data, err := base64.StdEncoding.DecodeString(r.tokens[next+1].value); err == nil {
				return []string{string(data)}, to
			}
		}
		if known && last == i+2 && passesThrough(r.tokens[last].value) {
			return values, r.skip(next)
		}
		return []string{flow.Unknown}, r.skip(next)
	}
	if field := r.values[r.tokens[last].value]; last == i+2 && (t.says("self") || t.says("this")) &&
		slices.Equal(field, []string{flow.Temporary}) {
		return field, next
	}
	if known && last == i {
		if r.budget -= len(r.fields[t.value]); keywords != nil {
			maps.Copy(keywords, r.fields[t.value])
		}
		return values, next
	}
	if lower := strings.ToLower(t.value); lower == "true" || lower == "false" || lower[0] <= '9' && lower[0] >= '0' {
		return []string{lower}, next
	}
	return []string{flow.Unknown}, next
}

// isRooted reports whether a part of a joined path may replace those before it.
func isRooted(part string) bool { return strings.HasPrefix(part, "/") || strings.HasPrefix(part, "${") }

// passesThrough reports whether a function of this name returns its one
// argument in another form, in the languages that have it.
func passesThrough(function string) bool {
	switch function {
	case "split", "str", "Path", "expanduser", "abspath", "resolve", "text", "dedent", "strip", "format":
		return true
	}
	return false
}

// fill returns a string with its holes filled in, or marked unknown.
func (r *reader) fill(t token) string {
	holes, rest := r.Holes, t.value
	if t.formatted {
		holes = []string{"{"}
	}
	for _, hole := range holes {
		var out strings.Builder
		for r.budget >= 0 {
			before, inside, opened := strings.Cut(rest, hole)
			expression, after, closed := strings.Cut(inside, "}")
			if !opened || !closed {
				break
			}
			value := flow.Unknown
			if values, ok := r.values[expression]; ok {
				value = strings.Join(values, " ")
			}
			r.budget -= len(value) / 4
			out.WriteString(before + value)
			rest = after
		}
		rest = out.String() + rest
	}
	return rest
}
