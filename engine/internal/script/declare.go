package script

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/engine/internal/pack"
	"github.com/focus-guard/focus-guard/internal/spelling"
)

// The phases in which a statute may have handlers.
const (
	Update = "update"
	Check  = "check"
	Commit = "commit"
)

// declarations is what the top levels of the loaded files have declared.
type declarations struct {
	statutes []pack.Statute
	handlers map[handlerKey]starlark.Callable
	commands map[string]declaredCommand
	lazies   []lazyTarget
	// owners maps "statute NAME" and the like to the file that took the name.
	owners map[string]string
}

type handlerKey struct {
	statute string
	pack.Handler
}

type declaredCommand struct {
	script   string
	function starlark.Callable
}

type lazyTarget struct {
	label, name string
	at          starlark.CallFrame
}

func newDeclarations() declarations {
	return declarations{
		handlers: map[handlerKey]starlark.Callable{},
		commands: map[string]declaredCommand{},
		owners:   map[string]string{},
	}
}

// claim gives a name to the file that is loading, and returns that file.
func (r *Runtime) claim(b *starlark.Builtin, name string) (script string, err error) {
	if len(r.loading) == 0 {
		return "", fmt.Errorf("%s: only a file's top level may call this", b.Name())
	}
	if !isName(name) {
		return "", fmt.Errorf("%s: %q is not a name: use letters, digits, - and _", b.Name(), name)
	}
	script = r.loading[len(r.loading)-1]
	if owner, taken := r.declared.owners[b.Name()+" "+name]; taken {
		return "", fmt.Errorf("%s %q is already declared in rules/%s", b.Name(), name, owner)
	}
	r.declared.owners[b.Name()+" "+name] = script
	return script, nil
}

func isName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.|", r)
	})
}

func (r *Runtime) declareStatute(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (_ starlark.Value, err error) {
	s := pack.Statute{Default: "on", Order: 50}
	var update, check, commit *starlark.Dict
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "name", &s.Name, "update?", &update, "check?", &check, "commit?", &commit,
		"gate?", &s.Gate, "core?", &s.Core, "default?", &s.Default, "enable_env?", &s.EnableEnv, "order?", &s.Order); err != nil {
		return nil, err
	}
	if s.Script, err = r.claim(b, s.Name); err != nil {
		return nil, err
	}
	if s.Default != "on" && s.Default != "observe" && s.Default != "off" {
		return nil, fmt.Errorf("statute: default is %q, but must be on, observe or off", s.Default)
	}
	if s.EnableEnv != "" && !isName(s.EnableEnv) {
		return nil, fmt.Errorf("statute: enable_env %q is not a variable's name", s.EnableEnv)
	}
	if r.declaring {
		s.Source = position(thread.CallFrame(1))
	}
	for i, handlers := range []*starlark.Dict{update, check, commit} {
		if handlers == nil {
			continue
		}
		handlers.Freeze()
		for key, value := range handlers.Entries() {
			handler, err := parseHandler([]string{Update, Check, Commit}[i], key, value)
			if err != nil {
				return nil, err
			}
			s.Handlers = append(s.Handlers, handler)
			r.declared.handlers[handlerKey{s.Name, handler}] = value.(starlark.Callable)
		}
	}
	r.declared.statutes = append(r.declared.statutes, s)
	return starlark.None, nil
}

func parseHandler(phase string, key, value starlark.Value) (pack.Handler, error) {
	events := []string{"session_start", "prompt", "pre_tool", "post_tool", "stop", "subagent_stop"}
	spelt, _ := starlark.AsString(key)
	event, filter, filtered := strings.Cut(spelt, ":")
	if !slices.Contains(events, event) || filtered && !isName(filter) {
		return pack.Handler{}, fmt.Errorf("statute: %s names the unknown event %s%s", phase, key, spelling.Suggest(event, events))
	}
	if _, ok := value.(starlark.Callable); !ok {
		return pack.Handler{}, fmt.Errorf("statute: %s[%s] is %s, but must be a function", phase, key, value.Type())
	}
	return pack.Handler{Phase: phase, Event: event, Filter: filter}, nil
}

// Handler loads a handler's file and returns its function.
func (r *Runtime) Handler(registered pack.Registered) (starlark.Callable, error) {
	if _, err := r.load(registered.Statute.Script); err != nil {
		return nil, err
	}
	return r.declared.handlers[handlerKey{registered.Statute.Name, registered.Handler}], nil
}

func (r *Runtime) declareCommand(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var name string
	var function starlark.Callable
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "name", &name, "function", &function); err != nil {
		return nil, err
	}
	script, err := r.claim(b, name)
	if err != nil {
		return nil, err
	}
	function.Freeze()
	r.declared.commands[name] = declaredCommand{script, function}
	return starlark.None, nil
}

// Command loads a command's file and returns its function.
func (r *Runtime) Command(name string) (starlark.Callable, error) {
	script := r.Pack.CommandScript(name)
	if script == "" {
		return nil, fmt.Errorf("the rules in force have no command %q", name)
	}
	if _, err := r.load(script); err != nil {
		return nil, err
	}
	return r.declared.commands[name].function, nil
}

func (r *Runtime) declareLazy(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var target lazyTarget
	if err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 2, &target.label, &target.name); err != nil {
		return nil, err
	}
	if r.declaring {
		target.at = thread.CallFrame(1)
		r.declared.lazies = append(r.declared.lazies, target)
	}
	var function starlark.Callable
	return starlark.NewBuiltin(target.name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (_ starlark.Value, err error) {
		if function == nil {
			if function, err = r.resolve(target); err != nil {
				return nil, err
			}
		}
		return starlark.Call(thread, function, args, kwargs)
	}), nil
}

func (r *Runtime) resolve(target lazyTarget) (starlark.Callable, error) {
	function, err := r.Function(strings.TrimPrefix(target.label, "//"), target.name)
	if function == nil && err == nil {
		err = fmt.Errorf("cannot load %q: %w", target.label, errNoScript)
	}
	return function, err
}

// Language is the pack.Language of this package's runtimes.
type Language struct{}

// Predeclared returns the names that every rule file may use.
func (Language) Predeclared() starlark.StringDict { return New(nil).predeclared }

// Declare runs every file's top level, and finds what each lazy() stands for.
func (Language) Declare(p *pack.Pack, scripts []string) pack.Declarations {
	r := New(p)
	r.declaring = true
	found := pack.Declarations{Commands: map[string]string{}}
	for _, script := range scripts {
		if _, err := r.load(script); err != nil {
			found.Problems = append(found.Problems, Locate(err))
		}
	}
	for _, target := range r.declared.lazies {
		if _, err := r.resolve(target); err != nil && Locate(err).File == "" {
			found.Problems = append(found.Problems, pack.Problem{Position: position(target.at), Message: err.Error()})
		}
	}
	if len(found.Problems) == 0 {
		found.Statutes = r.declared.statutes
	}
	for name, command := range r.declared.commands {
		found.Commands[name] = command.script
	}
	return found
}
