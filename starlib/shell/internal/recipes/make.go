package recipes

import (
	"maps"
	"slices"
	"strings"
)

// maxPatternUses bounds how often one pattern rule is followed, since it may serve thousands of files.
const maxPatternUses = 8

type makefile struct {
	Plan
	request   Request
	variables map[string]variable
	// overridden variables were set on the command line, and ignore the file's assignments.
	overridden map[string]bool
	expanding  map[string]bool
	rules      map[string][]*rule
	patterns   []string
	// assignments holds the lines that set a variable for one target.
	assignments map[string][]string
	made        map[string]bool
	firstGoal   string
	task        string
	// testing is set while a condition is expanded.
	testing bool
}

type rule struct {
	prerequisites, recipe []string
	// pattern is that of a static pattern rule.
	pattern string
	uses    int
}

// Make plans a run of make.
func Make(r Request) Plan {
	m := &makefile{
		request: r, variables: map[string]variable{}, overridden: map[string]bool{}, expanding: map[string]bool{},
		rules: map[string][]*rule{}, assignments: map[string][]string{}, made: map[string]bool{},
	}
	for name, value := range r.Variables {
		m.variables[name] = variable{text: value, expanded: true}
	}
	var goals []string
	for _, word := range r.Words {
		if name, value, isOverride := strings.Cut(word, "="); isOverride {
			m.variables[name], m.overridden[name] = variable{text: value, expanded: true}, true
		} else {
			goals = append(goals, word)
		}
	}
	m.variables["MAKECMDGOALS"] = variable{text: strings.Join(goals, " "), expanded: true}
	m.read(r.Text)
	if len(goals) == 0 {
		goals = []string{m.defaultGoal()}
	}
	for _, goal := range goals {
		m.make(goal, true)
	}
	return m.Plan
}

func (m *makefile) defaultGoal() string {
	if _, named := m.variables[".DEFAULT_GOAL"]; named {
		return strings.TrimSpace(m.value(".DEFAULT_GOAL"))
	}
	return m.firstGoal
}

func (m *makefile) read(text string) {
	var open *rule
	var branches conditionals
	for lines := logicalLines(text); len(lines) > 0 && !m.Cut; {
		line := lines[0]
		lines = lines[1:]
		if command, isRecipe := strings.CutPrefix(line, m.recipePrefix()); isRecipe && open != nil {
			if branches.active() {
				open.recipe = append(open.recipe, command)
			}
			continue
		}
		line, _, _ = cutOutside(strings.ReplaceAll(line, "\\\n", " "), "#", "")
		line = withoutModifiers(line)
		switch word, rest := firstWord(line); {
		case word == "" || branches.follow(m, line):
		case word == "define":
			var body string
			if body, lines = definition(lines); branches.active() {
				m.assign(strings.TrimRight(rest, ":?+= ") + "=" + body)
			}
		case branches.active():
			open = m.statement(line)
		}
	}
}

func (m *makefile) recipePrefix() string {
	if prefix := m.variables[".RECIPEPREFIX"].text; prefix != "" {
		return prefix[:1]
	}
	return "\t"
}

func withoutModifiers(line string) string {
	for {
		word, rest := firstWord(line)
		if word != "export" && word != "override" && word != "private" || strings.HasPrefix(rest, ":") {
			return strings.TrimSpace(line)
		}
		line = rest
	}
}

func definition(lines []string) (body string, rest []string) {
	end := slices.IndexFunc(lines, func(line string) bool { word, _ := firstWord(line); return word == "endef" })
	if end < 0 {
		return strings.Join(lines, "\n"), nil
	}
	return strings.Join(lines[:end], "\n"), lines[end+1:]
}

// statement reads an include, an assignment or a rule's head, and returns that rule.
func (m *makefile) statement(line string) *rule {
	word, rest := firstWord(line)
	switch {
	case isAssignment(line):
		m.assign(line)
	case word == "include" || word == "-include" || word == "sinclude":
		for name := range strings.FieldsSeq(m.expand(rest)) {
			m.include(m.request, name, m.read)
		}
	case indexOutside(line, ":", "") >= 0:
		return m.declare(line)
	default:
		m.expand(line) // for its $(eval) and $(shell)
	}
	return nil
}

func isAssignment(line string) bool {
	i := indexOutside(line, ":=;", "")
	return i >= 0 && strings.HasPrefix(strings.TrimLeft(line[i:], ":"), "=")
}

func (m *makefile) assign(line string) {
	head, text, _ := cutOutside(line, "=", "")
	name := strings.TrimRight(head, ":?+!")
	operator := head[len(name):]
	name, text = strings.TrimSpace(m.expand(name)), strings.TrimSpace(text)
	old, defined := m.variables[name]
	switch {
	case m.overridden[name], operator == "?" && defined:
	case operator == "!":
		m.variables[name] = variable{m.substitute(m.task, m.expand(text)), true}
	case operator == "+" && old.expanded:
		m.variables[name] = variable{old.text + " " + m.expand(text), true}
	case operator == "+":
		m.variables[name] = variable{old.text + " " + text, false}
	case strings.HasPrefix(operator, ":"):
		m.variables[name] = variable{m.expand(text), true}
	default:
		m.variables[name] = variable{text, false}
	}
	m.spend(len(m.variables[name].text) / 16)
}

func (m *makefile) declare(line string) *rule {
	head, tail, _ := cutOutside(line, ":", "")
	targets := strings.Fields(m.expand(head))
	if tail = strings.TrimPrefix(tail, ":"); isAssignment(tail) {
		for _, target := range targets {
			m.assignments[target] = append(m.assignments[target], withoutModifiers(tail))
		}
		return nil
	}
	r := &rule{}
	tail, command, inline := cutOutside(tail, ";", "")
	if inline {
		r.recipe = []string{command}
	}
	if pattern, rest, static := cutOutside(tail, ":", ""); static {
		r.pattern, tail = strings.TrimSpace(m.expand(pattern)), rest
	}
	r.prerequisites = strings.Fields(strings.ReplaceAll(m.expand(tail), "|", " "))
	for _, target := range targets {
		isPattern := strings.Contains(target, "%")
		if isPattern && m.rules[target] == nil {
			m.patterns = append(m.patterns, target)
		}
		if m.firstGoal == "" && !isPattern && !strings.HasPrefix(target, ".") {
			m.firstGoal = target
		}
		m.rules[target] = append(m.rules[target], r)
	}
	return r
}

// make plans a target after its prerequisites.
func (m *makefile) make(target string, isGoal bool) {
	if m.made[target] || !m.spend(len(m.patterns)) {
		return
	}
	m.made[target] = true
	if lines := m.assignments[target]; lines != nil {
		outer := m.variables
		defer func() { m.variables = outer }()
		m.variables = maps.Clone(outer)
		for _, line := range lines {
			m.assign(line)
		}
	}
	hasRecipe := false
	for _, r := range m.rules[target] {
		stem, _ := stemOf(r.pattern, target)
		m.follow(r, target, stem)
		hasRecipe = hasRecipe || len(r.recipe) > 0
	}
	if !hasRecipe {
		m.followPatterns(target, isGoal && m.rules[target] == nil)
	}
}

// followPatterns follows the pattern rules that fit. One that fits anything is only for an unknown goal.
func (m *makefile) followPatterns(target string, isUnknownGoal bool) {
	for _, pattern := range m.patterns {
		stem, fits := stemOf(pattern, target)
		if !fits || pattern == "%" && !isUnknownGoal {
			continue
		}
		for _, r := range m.rules[pattern] {
			if r.uses++; r.uses <= maxPatternUses || isUnknownGoal {
				m.follow(r, target, stem)
			}
		}
	}
}

func (m *makefile) follow(r *rule, target, stem string) {
	var prerequisites []string
	for _, name := range r.prerequisites {
		name = strings.Replace(name, "%", stem, 1)
		prerequisites = append(prerequisites, name)
		m.nested(func() { m.make(name, false) })
	}
	all := strings.Join(prerequisites, " ")
	first, _ := firstWord(all)
	for name, value := range map[string]string{"@": target, "*": stem, "<": first, "^": all, "+": all, "?": all} {
		m.variables[name] = variable{value, true}
	}
	m.task = target
	var commands []string
	for _, line := range r.recipe {
		for _, command := range logicalLines(m.expand(line)) {
			commands = append(commands, withoutPrefixes(command))
		}
	}
	if m.rules[".ONESHELL"] != nil {
		commands = []string{strings.Join(commands, "\n")}
	}
	for _, command := range commands {
		m.add(target, command)
	}
}

// withoutPrefixes drops @, - and +, and an unset variable that stands for them, as in $(Q)rm.
func withoutPrefixes(command string) string {
	for {
		command = strings.TrimLeft(command, "@-+ \t")
		name, rest, closed := strings.Cut(command, "}")
		glued := closed && rest != "" && (isLetter(rest[0]) || strings.IndexByte("@$", rest[0]) >= 0)
		if !glued || !strings.HasPrefix(name, "${") {
			return command
		}
		command = rest
	}
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// stemOf returns what the % of pattern stands for in word.
func stemOf(pattern, word string) (stem string, fits bool) {
	prefix, suffix, isPattern := strings.Cut(pattern, "%")
	if !isPattern {
		return "", pattern == word
	}
	stem, hasPrefix := strings.CutPrefix(word, prefix)
	stem, hasSuffix := strings.CutSuffix(stem, suffix)
	return stem, hasPrefix && hasSuffix
}
