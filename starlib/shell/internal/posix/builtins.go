package posix

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
)

// function is a shell function, walked for each distinct call.
type function struct {
	walker walker
	body   *syntax.Stmt
	calls  map[string]*string
	walks  int
	active bool
}

// alias is the words that an alias stands for.
type alias []string

// Exec reports a command that is already split into words.
func Exec(f flow.Frame, c *flow.Command) { walker{reading: &reading{copies: 1}}.exec(f, c) }

func (w walker) exec(f flow.Frame, c *flow.Command) {
	c.Dialect = "posix"
	if len(c.Argv) == 0 {
		c.Output = new("")
		f.Run(c)
		return
	}
	w.dynamic = w.dynamic || !flow.Known(c.Argv[0])
	switch definition := f.Scope.Definition(c.Argv[0]).(type) {
	case alias:
		c.Argv = append(definition[:len(definition):len(definition)], c.Argv[1:]...)
	case *function:
		// Inside its own body, the name may as well be the program that it wraps.
		if !definition.active {
			c.Output, c.Argv = definition.call(f, c.Argv), nil
			f.Run(c)
			return
		}
	}
	c.Output = builtinOutput(f, c.Argv)
	f.Run(c)
	changeScope(f, c.Argv[0], c.Argv[1:])
}

func (w walker) declare(f flow.Frame, d *syntax.FuncDecl) {
	if d.Name != nil && d.Body != nil {
		declared := &function{walker: w, body: d.Body, calls: map[string]*string{}}
		w.functions = append(w.functions, declared)
		f.Scope.Define(d.Name.Value, declared)
	}
}

func (fn *function) call(f flow.Frame, argv []string) *string {
	key := f.Scope.Cwd + "\x00" + strings.Join(argv, "\x00")
	// A few repeats are walked again, since variables may have changed between them.
	if output, seen := fn.calls[key]; seen && fn.walks > maxCopies {
		return output
	}
	fn.walks++
	saved := f.Scope.Args
	fn.active, f.Scope.Args = true, argv
	output := fn.walker.statement(f, fn.body).output
	fn.active, f.Scope.Args = false, saved
	fn.calls[key] = output
	return output
}

// walkUncalled walks the functions that nothing called by name, where something
// else may: a script's caller, or a command whose name is unknown.
func (r *reading) walkUncalled(f flow.Frame) {
	if f.Script == nil && !r.dynamic {
		return
	}
	for _, fn := range r.functions {
		if len(fn.calls) == 0 {
			fn.call(f, nil)
		}
	}
}

func builtinOutput(f flow.Frame, argv []string) *string {
	switch argv[0][strings.LastIndexByte(argv[0], '/')+1:] {
	case "echo":
		return new(echo(argv[1:]))
	case "printf":
		return new(printf(f, argv[1:]))
	case "pwd":
		return new(f.Scope.Cwd + "\n")
	case ":", "true", "false", "cd", "set", "test", "[":
		return new("")
	}
	return nil
}

func changeScope(f flow.Frame, name string, args []string) {
	switch name {
	case "cd", "pushd":
		changeDirectory(f, withoutOptions(args))
	case "popd":
		f.Scope.Back()
	case "set":
		if len(args) > 0 && args[0] == "--" {
			f.Scope.Args = args
		}
	case "shift":
		if len(args) > 0 || len(f.Scope.Args) < 2 {
			f.Scope.Args = nil
		} else {
			f.Scope.Args = f.Scope.Args[1:]
		}
	case "read", "unset", "mapfile", "readarray":
		names := withoutOptions(args)
		for _, variable := range names {
			f.Scope.Set(variable, flow.Variable(variable))
		}
		if name == "read" && f.Input != nil && strings.Count(*f.Input, "\n") == 1 {
			readLine(f, names, *f.Input)
		}
	case "exec":
		if f.Input != nil {
			f.Scope.Set(openInput, *f.Input)
		}
	case "printf":
		if len(args) > 2 && args[0] == "-v" {
			f.Scope.Set(args[1], printf(f, args[2:]))
		}
	case "hash":
		if len(args) == 3 && args[0] == "-p" {
			f.Scope.Define(args[2], alias(args[1:2]))
		}
	case "alias":
		for _, arg := range args {
			short, long, _ := strings.Cut(arg, "=")
			if words := looseSegments(long)[0]; len(words) > 0 {
				f.Scope.Define(short, alias(words))
			}
		}
	}
}

// openInput is the name under which a scope keeps the input that exec opened.
const openInput = "<&"

// readLine gives each name a word of line, and the last one all that is left.
func readLine(f flow.Frame, names []string, line string) {
	for i, name := range names {
		value := strings.TrimSpace(line)
		if i < len(names)-1 {
			value, line, _ = strings.Cut(value, " ")
		}
		f.Scope.Set(name, value)
	}
}

func changeDirectory(f flow.Frame, operands []string) {
	switch {
	case len(operands) == 0:
		f.Scope.Chdir(f.Home)
	case operands[0] == "-":
		f.Scope.Back()
	default:
		f.Scope.Chdir(operands[0])
	}
}

func withoutOptions(args []string) []string {
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' {
		args = args[1:]
	}
	return args
}

func echo(args []string) string {
	end, escapes := "\n", false
	isOption := func(arg string) bool { return len(arg) > 1 && arg[0] == '-' && strings.Trim(arg[1:], "neE") == "" }
	for ; len(args) > 0 && isOption(args[0]); args = args[1:] {
		escapes = escapes || strings.Contains(args[0], "e")
		if strings.Contains(args[0], "n") {
			end = ""
		}
	}
	if escapes {
		return flow.Unescape(strings.Join(args, " ")) + end
	}
	return strings.Join(args, " ") + end
}

// printf formats as the builtin does, ignoring widths.
func printf(f flow.Frame, args []string) string {
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	if len(args) == 0 || args[0] == "-v" {
		return ""
	}
	var out strings.Builder
	for format, rest := args[0], args[1:]; f.Spend(len(format)); {
		left := printOnce(&out, format, rest)
		if len(left) == 0 || len(left) == len(rest) {
			break
		}
		rest = left
	}
	return out.String()
}

func printOnce(out *strings.Builder, format string, args []string) (unused []string) {
	for {
		before, after, _ := strings.Cut(format, "%")
		out.WriteString(flow.Unescape(before))
		if after = strings.TrimLeft(after, "-+ #.0123456789"); after == "" {
			return args
		}
		switch format = after[1:]; {
		case after[0] == '%':
			out.WriteByte('%')
		case len(args) > 0 && after[0] == 'b':
			out.WriteString(flow.Unescape(args[0]))
			args = args[1:]
		case len(args) > 0:
			out.WriteString(args[0])
			args = args[1:]
		}
	}
}
