package recipes

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
)

const justQuotes = "\"'`"

type justfile struct {
	Plan
	request Request
	// expressions are the file's variables, and values those worked out or overridden.
	expressions, values map[string]string
	aliases, modules    map[string]string
	recipes             map[string]*recipe
	planned             map[string]bool
	first, task         string
}

type recipe struct {
	name                           string
	parameters, dependencies, body []string
	script                         bool
}

// Just plans a run of just.
func Just(r Request) Plan {
	j := &justfile{
		request: r, expressions: map[string]string{}, values: map[string]string{}, aliases: map[string]string{},
		modules: map[string]string{}, recipes: map[string]*recipe{}, planned: map[string]bool{},
	}
	j.read(r.Text)
	words := r.Words
	for ; len(words) > 0 && strings.Contains(words[0], "="); words = words[1:] {
		name, value, _ := strings.Cut(words[0], "=")
		j.values[name] = value
	}
	// just works out every variable, and so runs every backquote, before any recipe.
	for _, name := range slices.Sorted(maps.Keys(j.expressions)) {
		j.variable(name, nil)
	}
	if len(words) == 0 {
		words = []string{j.first}
	}
	for len(words) > 0 {
		words = j.invoke(words[0], words[1:])
	}
	return j.Plan
}

func (j *justfile) read(text string) {
	var open *recipe
	var attributes string
	for _, line := range logicalLines(text) {
		switch trimmed := strings.TrimSpace(line); {
		case trimmed == "" || line[0] == '#':
		case line[0] == ' ' || line[0] == '\t':
			if open != nil {
				open.body = append(open.body, line)
			}
		case line[0] == '[':
			attributes += line
		default:
			line, _, _ = cutOutside(strings.ReplaceAll(line, "\\\n", " "), "#", justQuotes)
			open, attributes = j.statement(line, attributes), ""
		}
	}
}

// statement reads an unindented line, and returns the recipe that it begins.
func (j *justfile) statement(line, attributes string) *recipe {
	head, tail, hasColon := cutOutside(line, ":", justQuotes)
	word, rest := firstWord(head)
	expression, assigns := strings.CutPrefix(tail, "=")
	switch keyword := strings.TrimSuffix(word, "?"); {
	case assigns && word == "alias" && rest != "":
		j.aliases[rest] = strings.TrimSpace(expression)
	case assigns && word == "set" && rest != "":
	case assigns:
		j.expressions[cmp.Or(rest, word)] = expression
	case hasColon:
		return j.declare(head, tail, attributes)
	case keyword == "import":
		j.include(j.request, strings.Trim(rest, justQuotes), j.read)
	case keyword == "mod":
		name, file := firstWord(rest)
		j.modules[name] = strings.Trim(file, justQuotes)
	}
	return nil
}

func (j *justfile) declare(head, tail, attributes string) *recipe {
	words := justWords(strings.TrimPrefix(head, "@"))
	if len(words) == 0 {
		return nil
	}
	r := &recipe{name: words[0], parameters: words[1:], dependencies: justWords(tail)}
	r.script = strings.Contains(attributes, "[script")
	if j.first == "" || strings.Contains(attributes, "[default]") {
		j.first = r.name
	}
	// Recipes of one name serve different systems, so all their lines count.
	if earlier := j.recipes[r.name]; earlier != nil {
		r.body = earlier.body
	}
	j.recipes[r.name] = r
	return r
}

func justWords(text string) []string {
	return slices.DeleteFunc(splitOutside(text, " \t", justQuotes), func(word string) bool { return word == "" })
}

// invoke plans a recipe, and returns the words that it does not take as arguments.
func (j *justfile) invoke(name string, words []string) (rest []string) {
	module, inner, _ := strings.Cut(name, "::")
	if _, isModule := j.modules[module]; isModule {
		j.enter(module, strings.Join(append([]string{inner}, words...), " "))
		return nil
	}
	r := j.recipes[cmp.Or(j.aliases[name], name)]
	if r == nil {
		return nil
	}
	arguments := map[string]string{}
	for _, parameter := range r.parameters {
		name, fallback, _ := strings.Cut(strings.TrimLeft(parameter, "+*$"), "=")
		switch variadic := parameter[0] == '+' || parameter[0] == '*'; {
		case len(words) == 0:
			arguments[name] = j.evaluate(fallback, arguments)
		case variadic:
			arguments[name], words = strings.Join(words, " "), nil
		default:
			arguments[name], words = words[0], words[1:]
		}
	}
	call := r.name + " " + strings.Join(slices.Sorted(maps.Values(arguments)), " ")
	if !j.planned[call] && j.spend(len(call)) {
		j.planned[call] = true
		j.nested(func() { j.plan(r, arguments) })
	}
	return words
}

// enter hands words over to the justfile of a module.
func (j *justfile) enter(module, words string) {
	for _, file := range []string{j.modules[module], module + ".just", module + "/mod.just", module + "/justfile"} {
		j.include(j.request, file, func(string) { j.add(module, "just --justfile '"+file+"' "+words) })
	}
}

func (j *justfile) plan(r *recipe, arguments map[string]string) {
	for _, dependency := range r.dependencies {
		words := justWords(strings.TrimSuffix(strings.TrimPrefix(dependency, "("), ")"))
		for i := 1; i < len(words); i++ {
			words[i] = j.evaluate(words[i], arguments)
		}
		if len(words) > 0 {
			j.invoke(words[0], words[1:])
		}
	}
	j.task = r.name
	var lines []string
	for _, line := range r.body {
		indent := r.body[0][:len(r.body[0])-len(strings.TrimLeft(r.body[0], " \t"))]
		lines = append(lines, j.interpolate(strings.TrimPrefix(line, indent), arguments))
	}
	if r.script || len(lines) > 0 && strings.HasPrefix(lines[0], "#!") {
		j.add(r.name, strings.Join(lines, "\n"))
		return
	}
	for _, line := range lines {
		j.add(r.name, strings.TrimLeft(line, "@- \t"))
	}
}

func (j *justfile) interpolate(line string, arguments map[string]string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(line, "{{")
		if out.WriteString(before); !found {
			return out.String()
		}
		if rest, escaped := strings.CutPrefix(after, "{{"); escaped {
			out.WriteString("{{")
			line = rest
			continue
		}
		var expression string
		expression, line, _ = strings.Cut(after, "}}")
		out.WriteString(j.evaluate(expression, arguments))
	}
}

// evaluate works out terms that + and / join.
func (j *justfile) evaluate(expression string, arguments map[string]string) string {
	var out strings.Builder
	for expression != "" && !j.Cut {
		end := indexOutside(expression, "+/", justQuotes)
		term, joint := expression, ""
		if expression = ""; end >= 0 {
			term, joint, expression = term[:end], strings.Trim(term[end:end+1], "+"), term[end+1:]
		}
		var value string
		if j.nested(func() { value = j.term(strings.TrimSpace(term), arguments) }); j.spend(len(value)) {
			out.WriteString(value + joint)
		}
	}
	return out.String()
}

func (j *justfile) term(text string, arguments map[string]string) string {
	function, inner, isCall := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	switch {
	case text == "":
		return ""
	case text[0] == '`':
		return j.substitute(j.task, strings.Trim(text, "`"))
	case text[0] == '"' || text[0] == '\'':
		return strings.Trim(text, text[:1])
	case !isCall:
		return j.variable(text, arguments)
	}
	given := splitOutside(inner, ",", justQuotes)
	switch first := j.evaluate(given[0], arguments); function {
	case "", "quote", "absolute_path", "clean", "trim":
		return first
	case "shell":
		return j.substitute(j.task, first)
	case "env", "env_var", "env_var_or_default":
		if value, set := j.request.Variables[first]; set || len(given) == 1 {
			return cmp.Or(value, flow.Variable(first))
		}
		return j.evaluate(given[1], arguments)
	}
	return cmp.Or(j.request.Variables[function+"()"], flow.Unknown)
}

func (j *justfile) variable(name string, arguments map[string]string) string {
	if value, given := arguments[name]; given {
		return value
	}
	if _, known := j.values[name]; !known {
		j.values[name] = flow.Unknown // also ends a cycle
		if expression, defined := j.expressions[name]; defined {
			j.values[name] = j.evaluate(expression, nil)
		}
	}
	return j.values[name]
}
