package code

import (
	"slices"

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
	// fields holds the fields of objects, and items what loops go through.
	fields  map[string]map[string]string
	items   map[string][]string
	aliases map[string]string
	// defining is the latest function defined, and parameter its first.
	defining, parameter string
	depth               int
	// budget bounds the work of evaluating, which nested calls repeat.
	budget int
}

// Calls calls emit for each call in source whose last name is wanted. It
// reports false if the source is too tangled to be read in linear time.
func Calls(source string, syntax Syntax, wanted func(name string) bool, emit func(Call)) bool {
	r := reader{Syntax: syntax, source: source, tokens: lex(source, syntax)}
	r.values, r.aliases = map[string][]string{}, map[string]string{}
	r.fields, r.items = map[string]map[string]string{}, map[string][]string{}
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

// noteBinding follows the ways in which the name at i gets a value.
func (r *reader) noteBinding(i int) {
	variable, before, after := r.tokens[i].value, r.token(i-1), r.token(i+1)
	switch {
	case before.says("as") && r.token(i-2).kind == name:
		r.aliases[variable] = r.tokens[i-2].value
	case before.is(":") && after.is("}") && r.token(i-2).kind == name && r.token(i+2).is("="): // {f: g} = module
		r.aliases[variable] = r.tokens[i-2].value
	case before.kind == name && slices.Contains(r.Definers, before.value) && after.is("("):
		r.defining, r.parameter = variable, r.token(i+2).value
	case after.says("in") || after.says("of"):
		if r.token(i+2).kind != newline {
			r.items[variable] = r.evaluate(i+2, r.endOfExpression(i+2, ":;)]}{"), nil)
		}
	case after.is("+.") && r.token(i+2).is("="):
		more := r.evaluate(i+3, r.endOfExpression(i+3, ";,)]}="), nil)
		if old := r.values[variable]; len(old) == 1 && len(more) == 1 && len(old[0]) < longestJoined {
			r.values[variable] = []string{old[0] + more[0]}
		} else if len(old) > 1 && len(old) < longestJoined {
			r.values[variable] = append(old, more...)
		}
	case after.is("=") && !before.is("(,"):
		end := r.endOfExpression(i+2, ";,)]}=")
		var fields map[string]string
		if r.token(i + 2).is("{") {
			fields = map[string]string{}
		}
		r.values[variable], r.fields[variable] = r.evaluate(i+2, end, fields), fields
		delete(r.items, variable)
		if last := r.token(end - 1); last.kind == name && r.token(end-2).is(".") {
			r.aliases[variable] = last.value
		}
	}
}

// longestJoined bounds what += builds, which would otherwise take quadratic time.
const longestJoined = 4096

// argumentsAt returns the tokens that hold the arguments of the name at i, if it is called.
func (r *reader) argumentsAt(i, next int) (from, to int, called bool) {
	after := r.token(next)
	switch {
	case after.is("("):
		return next + 1, int(r.closers[next]), true
	case after.is(",") && r.token(i-1).is(".") && r.token(i-3).is("("): // map(module.function, items)
		return next + 1, r.endOfExpression(next+1, ")"), true
	case after.kind == text, // a tagged template, or a statement such as exec "..."
		r.BareCalls && (after.kind == name || after.is("@") || r.token(i-1).is(".") && !after.is("=")):
		return next, r.endOfExpression(next, ";)]}"), true
	}
	return 0, 0, false
}

// call emits the call of the name at i, whose arguments would begin at next.
func (r *reader) call(i, next int, wanted func(string) bool, emit func(Call)) {
	function := r.tokens[i].value
	if original, ok := r.aliases[function]; ok && !r.token(i-1).is(".") {
		function = original
	}
	if after := r.token(next); !r.BareCalls && !after.is("(,") && after.kind != text {
		return
	}
	if !wanted(function) || r.token(i-1).kind == name && slices.Contains(r.Definers, r.tokens[i-1].value) {
		return
	}
	from, to, called := r.argumentsAt(i, next)
	if !called {
		return
	}
	c := Call{Keywords: map[string]string{}}
	first := r.receiver(i, &c)
	c.Name += function
	c.Args = r.arguments(from, to, c.Keywords)
	if !r.token(to).is(")") {
		to--
	}
	start := r.tokens[first].start
	c.Text = r.source[start:max(start, r.tokens[min(to, len(r.tokens)-1)].end)]
	argument := r.token(from)
	if argument.kind != name || !r.token(from+1).is(",)") {
		emit(c)
		return
	}
	if argument.value == r.parameter { // The function being defined only passes its argument on.
		r.aliases[r.defining] = function
	}
	emit(c)
	if items := r.items[argument.value]; len(items) <= mostItems && len(c.Args) > 0 {
		for _, item := range items {
			c.Args = append([]string{item}, c.Args[1:]...)
			emit(c)
		}
	}
}

// mostItems bounds the items of a loop that are each tried as an argument.
const mostItems = 16

// receiver puts what the name at i is called on into c, a few names back at
// most, and returns where that begins. require("m") reads as m, and the value
// of the nearest receiver is the keyword "self".
func (r *reader) receiver(i int, c *Call) int {
	for hop := 0; hop < 4 && r.token(i-1).is("."); hop++ {
		var self []string
		switch {
		case r.token(i-2).kind == name:
			i -= 2
			c.Name, self = r.tokens[i].value+"."+c.Name, r.values[r.tokens[i].value]
		case r.token(i-2).is(")") && r.token(i-3).is("(") && r.token(i-4).kind == name:
			i -= 4
			c.Name = r.tokens[i].value + "()." + c.Name
		case r.token(i-2).is(")") && r.token(i-3).kind == text && r.token(i-4).is("(") && r.token(i-5).kind == name:
			i -= 5
			owner := r.tokens[i].value
			if self = []string{r.fill(r.tokens[i+2])}; owner == "require" || owner == "__import__" {
				owner = self[0]
			}
			c.Name = owner + "." + c.Name
		default:
			c.Name = "?." + c.Name
			return i
		}
		if hop == 0 && len(self) == 1 && flow.Known(self[0]) {
			c.Keywords["self"] = self[0]
		}
	}
	return i
}
