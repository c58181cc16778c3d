package recipes

import (
	"slices"
	"strings"
)

// conditional is one open ifeq or its like. Where only run time can tell, every branch counts.
type conditional struct {
	// taken is set inside a branch that may be taken, and settled once one surely was.
	taken, settled bool
}

type conditionals []conditional

func (cs conditionals) active() bool {
	return !slices.ContainsFunc(cs, func(c conditional) bool { return !c.taken })
}

// follow reports whether line opens, continues or closes a conditional, and does so.
func (cs *conditionals) follow(m *makefile, line string) bool {
	word, rest := firstWord(strings.Replace(line, "(", " (", 1))
	last := len(*cs) - 1
	switch {
	case word == "ifeq" || word == "ifneq" || word == "ifdef" || word == "ifndef":
		if m.Cut = m.Cut || last >= maxNesting; cs.active() {
			*cs = append(*cs, m.test(line))
		} else {
			*cs = append(*cs, conditional{settled: true})
		}
	case word == "else" && last >= 0 && (*cs)[last].settled:
		(*cs)[last].taken = false
	case word == "else" && last >= 0 && rest == "":
		(*cs)[last] = conditional{true, true}
	case word == "else" && last >= 0:
		(*cs)[last] = m.test(strings.TrimSpace(line)[len(word):])
	case word == "endif" && last >= 0:
		*cs = (*cs)[:last]
	default:
		return false
	}
	return true
}

func (m *makefile) test(line string) conditional {
	line = strings.TrimSpace(line)
	var holds bool
	if word, name := firstWord(line); word == "ifdef" || word == "ifndef" {
		holds = m.variables[m.expand(name)].text != ""
	} else {
		a, b := compared(strings.TrimLeft(line, "ifneq \t"))
		if a, b = m.strictly(a), m.strictly(b); isUnknown(a) || isUnknown(b) {
			return conditional{taken: true}
		}
		holds = a == b
	}
	holds = holds != strings.HasPrefix(line, "ifn")
	return conditional{holds, holds}
}

// compared returns the sides of (a,b) or "a" "b".
func compared(text string) (a, b string) {
	if inner, bracketed := strings.CutPrefix(text, "("); bracketed {
		a, b, _ = cutOutside(strings.TrimSuffix(inner, ")"), ",", "")
		return a, b
	}
	a, b, _ = cutOutside(text, " \t", `"'`)
	return strings.Trim(a, `"'`), strings.Trim(b, "\"' \t")
}

// strictly expands text as a test sees it, with unset variables empty.
func (m *makefile) strictly(text string) string {
	outer := m.testing
	m.testing = true
	defer func() { m.testing = outer }()
	return strings.TrimSpace(m.expand(text))
}

func isUnknown(text string) bool { return strings.Contains(text, "$") }
