package script

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/engine/internal/pack"
	"github.com/focus-guard/focus-guard/internal/spelling"
	"github.com/focus-guard/focus-guard/starlib"
)

// The phases in which a statute may have handlers.
const (
	Update = "update"
	Check  = "check"
	Commit = "commit"
)

const (
	// StateFilter, before a section's name, is a filter that holds once the session has changed that section.
	StateFilter = "state."
	// SharedFilter, between that name and a field's, narrows it to when the section's list of that name
	// shares an item with the subject's.
	SharedFilter = "&"
	// UnlessFilter ends a filter with a field that must not be true.
	UnlessFilter = " unless "
)

// declarations is what the top levels of the loaded files have declared.
type declarations struct {
	// Declarations is filled in only while a pack is compiled.
	pack.Declarations
	handlers map[handlerKey]starlark.Callable
	// functions holds commands and extensions, under keys that have no Source.
	functions map[pack.Declared]starlark.Callable
	lazies    []lazyTarget
}

type handlerKey struct {
	script, statute string
	pack.Handler
}

func newDeclarations() declarations {
	return declarations{
		handlers:  map[handlerKey]starlark.Callable{},
		functions: map[pack.Declared]starlark.Callable{},
	}
}

// claim gives a name to the file that is loading. The pack settles which of two files keeps it.
func (r *Runtime) claim(thread *starlark.Thread, b *starlark.Builtin, name string) (pack.Declared, error) {
	if len(r.loading) == 0 {
		return pack.Declared{}, fmt.Errorf("%s: only a file's top level may call this", b.Name())
	}
	if !isName(name) {
		return pack.Declared{}, fmt.Errorf("%s: %q is not a name: use letters, digits, - and _", b.Name(), name)
	}
	claimed := pack.Declared{Kind: b.Name(), Name: name, Script: r.loading[len(r.loading)-1]}
	if r.declaring {
		claimed.Source = position(thread.CallFrame(thread.CallStackDepth() - 1))
	}
	return claimed, nil
}

func isName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.|", r)
	})
}

func (r *Runtime) declareStatute(
	thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	s := pack.Statute{Default: "on"}
	var update, check, commit *starlark.Dict
	var after starlib.Strings
	if err := starlark.UnpackArgs(b.Name(), args, kwargs,
		"name", &s.Name, "update?", &update, "check?", &check, "commit?", &commit,
		"gate?", &s.Gate, "core?", &s.Core, "default?", &s.Default, "enable_env?", &s.EnableEnv,
		"after?", &after, "lite?", &s.Lite, "needs_session?", &s.NeedsSession,
	); err != nil {
		return nil, err
	}
	claimed, err := r.claim(thread, b, s.Name)
	if err != nil {
		return nil, err
	}
	s.Script, s.Source, s.After = claimed.Script, claimed.Source, after
	if s.Default != "on" && s.Default != "observe" && s.Default != "off" {
		return nil, fmt.Errorf("statute: default is %q, but must be on, observe or off", s.Default)
	}
	if s.EnableEnv != "" && !isName(s.EnableEnv) {
		return nil, fmt.Errorf("statute: enable_env %q is not a variable's name", s.EnableEnv)
	}
	for i, handlers := range []*starlark.Dict{update, check, commit} {
		if err := r.addHandlers(&s, []string{Update, Check, Commit}[i], handlers); err != nil {
			return nil, err
		}
	}
	if r.declaring {
		r.declared.Statutes = append(r.declared.Statutes, s)
	}
	return starlark.None, nil
}

func (r *Runtime) addHandlers(s *pack.Statute, phase string, handlers *starlark.Dict) error {
	if handlers == nil {
		return nil
	}
	handlers.Freeze()
	for key, value := range handlers.Entries() {
		handler, err := parseHandler(phase, key, value)
		if err != nil {
			return err
		}
		s.Handlers = append(s.Handlers, handler)
		r.declared.handlers[handlerKey{s.Script, s.Name, handler}] = value.(starlark.Callable)
	}
	return nil
}

func parseHandler(phase string, key, value starlark.Value) (pack.Handler, error) {
	events := []string{
		"session_start", "prompt", "pre_tool", "post_tool", "stop", "subagent_stop", "reply", "interrupt",
	}
	spelt, _ := starlark.AsString(key)
	event, filter, filtered := strings.Cut(spelt, ":")
	names := strings.ReplaceAll(strings.Replace(filter, UnlessFilter, "|", 1), SharedFilter, "|")
	if !slices.Contains(events, event) || filtered && !isName(names) {
		return pack.Handler{}, fmt.Errorf("statute: %s names the unknown event %s%s",
			phase, key, spelling.Suggest(event, events))
	}
	if _, ok := value.(starlark.Callable); !ok {
		return pack.Handler{}, fmt.Errorf("statute: %s[%s] is %s, but must be a function", phase, key, value.Type())
	}
	return pack.Handler{Phase: phase, Event: event, Filter: filter}, nil
}

// Handler loads a handler's file and returns its function.
func (r *Runtime) Handler(registered pack.Registered) (starlark.Callable, error) {
	statute := registered.Statute
	if _, err := r.load(statute.Script); err != nil {
		return nil, err
	}
	return r.declared.handlers[handlerKey{statute.Script, statute.Name, registered.Handler}], nil
}

// Language is the pack.Language of this package's runtimes.
type Language struct{}

// Predeclared returns the names that every rule file may use.
func (Language) Predeclared() starlark.StringDict { return New(nil).predeclared }

// Declare runs every file's top level, and finds what each lazy() stands for.
func (Language) Declare(p *pack.Pack, scripts []string) pack.Declarations {
	r := New(p)
	r.declaring = true
	found := &r.declared.Declarations
	for _, script := range scripts {
		if _, err := r.load(script); err != nil {
			found.Problems = append(found.Problems, Locate(err))
		}
	}
	for _, target := range r.declared.lazies {
		if _, err := r.resolve(target); err != nil && Locate(err).File == "" {
			found.Problems = append(found.Problems, layer.Problem{Position: position(target.at), Message: err.Error()})
		}
	}
	return *found
}
