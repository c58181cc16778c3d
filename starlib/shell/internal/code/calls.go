package code

import (
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
)

// ShellString is the name of the call that a backquoted command stands for.
const ShellString = "`"

// Call is one call. Lists among its arguments are flattened, and the fields of
// object literals join its keyword arguments.
type Call struct {
	// Name is dotted, as in os.path.join.
	Name     string
	Args     []string
	Keywords map[string]string
	Text     string
}

type reader struct {
	Syntax
	source string
	tokens []token
	// closers maps the index of an opening bracket to that of its closing one.
	closers []int32
	values  map[string][]string
	aliases map[string]string
	depth   int
	// budget bounds the work of evaluating, which nested calls repeat.
	budget int
}

// Calls calls emit for each call in source whose last name is wanted. It
// reports false if the source is too tangled to be read in linear time.
func Calls(source string, syntax Syntax, wanted func(name string) bool, emit func(Call)) bool {
	r := reader{Syntax: syntax, source: source, tokens: lex(source, syntax), values: map[string][]string{}, aliases: map[string]string{}}
	r.budget = 64*len(source) + 1<<20
	r.pairBrackets()
	for i, t := range r.tokens {
		switch {
		case r.budget < 0:
			return false
		case t.kind == command && wanted(ShellString):
			emit(Call{Name: ShellString, Args: []string{r.fill(t)}, Text: source[t.start:t.end]})
		case t.kind == name:
			r.noteBinding(i)
			r.call(i, i+1, wanted, emit)
		case t.kind == text && r.token(i+1).is(")]") && r.token(i+2).is("("): // fs["rm"](...)
			r.call(i, i+2, wanted, emit)
		}
	}
	return r.budget >= 0
}

func (r *reader) token(i int) token {
	if i < 0 || i >= len(r.tokens) {
		return token{kind: newline}
	}
	return r.tokens[i]
}

func (r *reader) pairBrackets() {
	r.closers = make([]int32, len(r.tokens))
	var open []int
	for i, t := range r.tokens {
		if t.is("([{") {
			open, r.closers[i] = append(open, i), int32(len(r.tokens))
		} else if last := len(open) - 1; last >= 0 && t.is(")]}") {
			r.closers[open[last]], open = int32(i), open[:last]
		}
	}
}

// skip returns the index after token i and, if it opens one, its bracket.
func (r *reader) skip(i int) int {
	r.budget--
	return max(i, int(r.closers[i])) + 1
}

// endOfExpression returns where the expression that begins at i ends.
func (r *reader) endOfExpression(i int, stops string) int {
	for i < len(r.tokens) && r.tokens[i].kind != newline && !r.tokens[i].is(stops) {
		i = r.skip(i)
	}
	return min(i, len(r.tokens))
}

// noteBinding follows x = value, x = module.function and "function as x".
func (r *reader) noteBinding(i int) {
	variable := r.tokens[i].value
	if before := r.token(i - 1); before.kind == name && before.value == "as" && r.token(i-2).kind == name {
		r.aliases[variable] = r.tokens[i-2].value
	}
	if !r.token(i+1).is("=") || r.token(i-1).is("(,") {
		return
	}
	end := r.endOfExpression(i+2, ";,)]}=")
	r.values[variable] = r.evaluate(i+2, end, nil)
	if last := r.token(end - 1); last.kind == name && r.token(end-2).is(".") {
		r.aliases[variable] = last.value
	}
}

// call emits the call of the name at i, whose arguments would begin at next.
func (r *reader) call(i, next int, wanted func(string) bool, emit func(Call)) {
	after, function := r.token(next), r.tokens[i].value
	bracketed := after.is("(")
	bare := r.BareCalls && (after.kind == text || after.kind == name || after.is("@") || r.token(i-1).is(".") && !after.is("="))
	if !bracketed && !bare && !(after.kind == text && after.start == r.tokens[i].end) {
		return
	}
	if original, ok := r.aliases[function]; ok && !r.token(i-1).is(".") {
		function = original
	}
	if !wanted(function) || r.token(i-1).kind == name && slices.Contains(r.Definers, r.tokens[i-1].value) {
		return
	}
	from, to := next+1, 0
	if bracketed {
		to = int(r.closers[next])
	} else {
		from, to = next, r.endOfExpression(next, ";)]}")
	}
	first := r.receiver(i)
	c := Call{Keywords: map[string]string{}}
	for _, t := range r.tokens[first:i] {
		c.Name += t.value
	}
	c.Name += function
	c.Args = r.arguments(from, to, c.Keywords)
	if !bracketed {
		to--
	}
	c.Text = r.source[r.tokens[first].start:r.tokens[min(to, len(r.tokens)-1)].end]
	emit(c)
}

// receiver returns where the dotted name that ends at i begins, a few names back
// at most. It passes over empty calls, as in objects.all().delete.
func (r *reader) receiver(i int) int {
	for range 4 {
		switch {
		case !r.token(i - 1).is("."):
			return i
		case r.token(i-2).kind == name:
			i -= 2
		case r.token(i-2).is(")") && r.token(i-3).is("(") && r.token(i-4).kind == name:
			i -= 4
		default:
			return i
		}
	}
	return i
}

// arguments evaluates the comma-separated expressions between from and to.
func (r *reader) arguments(from, to int, keywords map[string]string) (values []string) {
	for from < to && r.budget >= 0 {
		for from < to && r.tokens[from].kind == newline {
			from++
		}
		end := from
		for end < to && !r.tokens[end].is(",") {
			end = min(r.skip(end), to)
		}
		if between := r.token(from + 1); from+2 < end && (between.is("=:") || between.kind == mark && between.value == "=>") {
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
		if t := r.tokens[i]; t.kind == newline || t.is("+.*@") {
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
	if next < to && r.tokens[next].is("([") {
		if passesThrough(r.tokens[last].value) && !known {
			if values = r.arguments(next+1, min(int(r.closers[next]), to), nil); len(values) == 1 {
				return values, r.skip(next)
			}
		}
		if known && last == i+2 && passesThrough(r.tokens[last].value) {
			return values, r.skip(next)
		}
		return []string{flow.Unknown}, r.skip(next)
	}
	if known && last == i {
		return values, next
	}
	if lower := strings.ToLower(t.value); lower == "true" || lower == "false" || lower[0] <= '9' && lower[0] >= '0' {
		return []string{lower}, next
	}
	return []string{flow.Unknown}, next
}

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
