package recipes

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
)

type variable struct {
	text     string
	expanded bool
}

func (m *makefile) expand(text string) string {
	var out strings.Builder
	for !m.Cut {
		before, after, found := strings.Cut(text, "$")
		if out.WriteString(before); !found || after == "" {
			break
		}
		inner, rest := after[:1], after[1:]
		if inner == "$" {
			out.WriteByte('$')
			text = rest
			continue
		}
		if inner == "(" || inner == "{" {
			inner, rest, _ = cutOutside(rest, ")}", "")
		}
		var value string
		if m.nested(func() { value = m.reference(inner) }); m.spend(len(value)) {
			out.WriteString(value)
		}
		text = rest
	}
	return out.String()
}

// reference returns the value of what stands between $( and ).
func (m *makefile) reference(inner string) string {
	if function, arguments, isCall := cutOutside(inner, " \t", ""); isCall {
		return m.call(function, arguments)
	}
	name, change, substitutes := cutOutside(inner, ":", "")
	value := m.value(m.expand(name))
	if !substitutes {
		return value
	}
	from, to, _ := strings.Cut(m.expand(change), "=")
	if !strings.Contains(from, "%") {
		from, to = "%"+from, "%"+to
	}
	return m.eachWord(value, replacer(from, to))
}

// value is a variable's value. One that the file does not set may come from the environment.
func (m *makefile) value(name string) string {
	v, defined := m.variables[name]
	switch {
	case name == "@D":
		return path.Dir(m.value("@"))
	case name == "@F":
		return path.Base(m.value("@"))
	case !defined && m.testing, m.expanding[name]:
		return ""
	case !defined && isName(name):
		return flow.Variable(name)
	case !defined:
		return flow.Unknown
	case v.expanded:
		return v.text
	}
	m.expanding[name] = true
	defer delete(m.expanding, name)
	return m.expand(v.text)
}

func isName(name string) bool {
	other := func(r rune) bool { return r > 'z' || !isLetter(byte(r)) && r != '_' && (r < '0' || r > '9') }
	return name != "" && !strings.ContainsFunc(name, other)
}

// call carries out the functions that choose what to expand.
func (m *makefile) call(function, text string) string {
	arguments := append(splitOutside(text, ",", ""), "", "")
	switch function {
	case "shell":
		return m.substitute(m.task, m.expand(text))
	case "eval":
		m.read(m.expand(text))
		return ""
	case "info", "warning", "error":
		return ""
	case "if":
		return m.choose(m.strictly(arguments[0]), arguments[1], arguments[2])
	case "or":
		return m.choose(m.strictly(arguments[0]), arguments[0], arguments[1])
	case "foreach":
		name := strings.TrimSpace(arguments[0])
		return m.eachWord(m.expand(arguments[1]), func(word string) string {
			defer m.bind(name, word)()
			return m.expand(arguments[2])
		})
	}
	for i := range arguments {
		arguments[i] = m.expand(arguments[i])
	}
	if function != "call" {
		return m.apply(function, arguments[0], arguments[1], arguments[2])
	}
	for i, argument := range arguments[1:] {
		defer m.bind(strconv.Itoa(i+1), argument)()
	}
	return m.value(strings.TrimSpace(arguments[0]))
}

func (m *makefile) choose(condition, then, otherwise string) string {
	if condition == "" {
		return m.expand(otherwise)
	}
	return m.expand(then)
}

// bind sets a variable until the returned function is called.
func (m *makefile) bind(name, value string) (undo func()) {
	old, defined := m.variables[name]
	m.variables[name] = variable{value, true}
	return func() {
		if m.variables[name] = old; !defined {
			delete(m.variables, name)
		}
	}
}

// apply carries out the functions of text.
func (m *makefile) apply(function, a, b, c string) string {
	a = strings.TrimSpace(a)
	switch function {
	case "strip", "sort", "abspath", "realpath":
		return a
	case "wildcard":
		if m.testing {
			return flow.Unknown
		}
		return a
	case "firstword":
		word, _ := firstWord(a)
		return word
	case "lastword":
		return a[strings.LastIndexAny(a, " \t")+1:]
	case "subst":
		if a == "" || !m.spend(strings.Count(c, a)*len(b)) {
			return c
		}
		return strings.ReplaceAll(c, a, b)
	case "patsubst":
		return m.eachWord(c, replacer(a, strings.TrimSpace(b)))
	case "addprefix":
		return m.eachWord(b, func(word string) string { return a + word })
	case "addsuffix":
		return m.eachWord(b, func(word string) string { return word + a })
	case "dir":
		return m.eachWord(a, func(word string) string { return path.Dir(word) + "/" })
	case "notdir":
		return m.eachWord(a, path.Base)
	case "basename":
		return m.eachWord(a, func(word string) string { return strings.TrimSuffix(word, path.Ext(word)) })
	case "filter", "filter-out":
		return m.eachWord(b, m.filter(strings.Fields(a), function == "filter"))
	}
	return flow.Unknown
}

func (m *makefile) eachWord(text string, change func(string) string) string {
	var words []string
	for word := range strings.FieldsSeq(text) {
		if word = change(word); !m.spend(len(word)) {
			break
		} else if word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

func replacer(from, to string) func(string) string {
	return func(word string) string {
		if stem, fits := stemOf(from, word); fits {
			return strings.Replace(to, "%", stem, 1)
		}
		return word
	}
}

func (m *makefile) filter(patterns []string, keep bool) func(string) string {
	return func(word string) string {
		m.spend(len(patterns) / 8)
		fits := slices.ContainsFunc(patterns, func(pattern string) bool {
			_, fits := stemOf(pattern, word)
			return fits
		})
		if fits == keep || isUnknown(word) {
			return word
		}
		return ""
	}
}
