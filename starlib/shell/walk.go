package shell

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/starlib"
	"github.com/focus-guard/focus-guard/starlib/shell/internal/code"
	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
	"github.com/focus-guard/focus-guard/starlib/shell/internal/posix"
	"github.com/focus-guard/focus-guard/starlib/shell/internal/sql"
	"github.com/focus-guard/focus-guard/starlib/shell/internal/windows"
)

// walker joins the readers of each language to the rules that unwrap commands.
type walker struct {
	flow.Walk
	thread   *starlark.Thread
	rules    starlark.HasAttrs
	commands []starlark.Value
}

func walk(
	thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	var text, language, cwd string
	var script starlark.Value
	w := &walker{thread: thread}
	err := starlark.UnpackArgs(b.Name(), args, kwargs,
		"text", &text, "language", &language, "cwd", &cwd, "rules", &w.rules, "script??", &script)
	if err != nil {
		return nil, err
	}
	world, err := starlib.WorldOf(thread)
	if err != nil {
		return nil, err
	}
	w.Home, w.Visit = world.UserHome, w.visit
	w.read(flow.Frame{Walk: &w.Walk, Scope: &flow.Scope{Cwd: flow.Join("", cwd)}, Script: script}, text, language)
	return starlark.NewList(w.commands), w.Err
}

// ask calls one of the rules. A failure ends the walk and reads as None.
func (w *walker) ask(rule string, args ...starlark.Value) starlark.Value {
	function, err := w.rules.Attr(rule)
	if err == nil && function == nil {
		err = fmt.Errorf("rules have no %s function", rule)
	}
	var result starlark.Value
	if err == nil && w.Err == nil {
		result, err = starlark.Call(w.thread, function, args, nil)
	}
	if result == nil {
		w.Fail(err)
		return starlark.None
	}
	return result
}

func (w *walker) visit(c *flow.Command) {
	var previous starlark.Value = starlark.None
	if n := len(w.commands); n > 0 {
		previous = w.commands[n-1]
	}
	value := newCommand(c, previous)
	w.commands = append(w.commands, value)
	if steps, ok := w.ask("enter", value).(starlark.Iterable); ok {
		for element := range starlark.Elements(steps) {
			if s, ok := element.(*step); ok {
				w.take(c, s)
			} else {
				w.Fail(fmt.Errorf("enter returned a %s, want steps from shell.runs", element.Type()))
			}
		}
	}
	if len(c.Redirects) > 0 {
		w.ask("leave", value)
	}
}

// take walks what c runs. Its output is that of the last thing it ran.
func (w *walker) take(c *flow.Command, s *step) {
	f := s.frame(c)
	if s.words == nil {
		c.Output = w.read(f, s.text, s.language)
		return
	}
	inner := &flow.Command{Argv: s.words, Text: quoteWords(s.words), Dialect: s.language, Named: c.Named}
	if len(s.words) == 0 || !w.Spend(min(flow.MaxText, len(inner.Text)+flow.WordCost*len(s.words))) {
		return
	}
	if s.language == "posix" {
		posix.Exec(f, inner)
	} else {
		f.Run(inner)
	}
	c.Output = inner.Output
}

// read walks text and returns what it prints, if that is known.
func (w *walker) read(f flow.Frame, text, language string) *string {
	if text = strings.TrimPrefix(text, "\uFEFF"); !w.Spend(len(text)) {
		return nil
	}
	switch language {
	case "posix":
		return posix.Walk(f, text)
	case "powershell":
		return windows.PowerShell(f, text)
	case "cmd":
		return windows.Cmd(f, text)
	}
	dict, ok := w.ask("language", starlark.String(language)).(*starlark.Dict)
	if !ok {
		w.Fail(fmt.Errorf("unknown language %q", language))
	} else if description := (row{dict}); description.text("syntax") == "statements" {
		w.readStatements(f, text, language, description)
	} else {
		w.readCode(f, text, language, description)
	}
	return nil
}

// wanted returns a test of names, which asks the rules once for each.
func (w *walker) wanted(language string) func(string) bool {
	answers := map[string]bool{}
	return func(name string) bool {
		answer, asked := answers[name]
		if !asked {
			answer = bool(w.ask("wanted", starlark.String(language), starlark.String(strings.ToLower(name))).Truth())
			answers[name] = answer
		}
		return answer && w.Err == nil
	}
}

func (w *walker) readStatements(f flow.Frame, text, language string, r row) {
	wanted := w.wanted(language)
	syntax := sql.Syntax{
		Lines: r.flag("lines"), Backslash: r.flag("backslash"),
		Comments: r.list("comments"), Openers: r.list("openers"), Verbs: r.list("verbs"),
	}
	seen := firsts{}
	sql.Split(text, syntax, func(s sql.Statement) {
		if wanted(strings.TrimPrefix(s.Words[0], ".")) && seen.first(s.Shape()) {
			f.Run(&flow.Command{Argv: s.Words, Text: s.Text, Dialect: language})
		}
	})
}

func (w *walker) readCode(f flow.Frame, text, language string, r row) {
	syntax := code.Syntax{
		Comments: r.list("comments"), Quotes: r.list("quotes"), Runs: r.list("runs"), Words: r.list("words"),
		Holes: r.list("holes"), Definers: r.list("definers"), Temporary: r.list("temporary"),
		BareCalls: r.flag("bare_calls"), Patterns: r.flag("patterns"),
	}
	seen := firsts{}
	complete := code.Calls(text, syntax, w.wanted(language), func(call code.Call) {
		argv := append([]string{call.Name}, call.Args...)
		if seen.first(call.Text + call.Keywords["self"] + strings.Join(argv, "\x00")) {
			f.Run(&flow.Command{Argv: argv, Named: call.Keywords, Text: call.Text, Dialect: language})
		}
	})
	if !complete {
		f.TooDeep()
	}
}

// firsts tells repeats, so that a long dump or program counts as few commands.
type firsts map[string]bool

func (seen firsts) first(key string) bool {
	repeat := seen[key]
	seen[key] = true
	return !repeat
}

// row reads the keys of a table's row, which are absent when they have no value.
type row struct{ *starlark.Dict }

func (r row) get(key string) starlark.Value {
	if value, found, _ := r.Get(starlark.String(key)); found {
		return value
	}
	return starlark.None
}

func (r row) flag(key string) bool   { return bool(r.get(key).Truth()) }
func (r row) text(key string) string { return strings.Join(r.list(key), " ") }

func (r row) list(key string) []string {
	var list starlib.Strings
	if value := r.get(key); value == starlark.None || list.Unpack(value) != nil {
		return nil
	}
	return list
}
