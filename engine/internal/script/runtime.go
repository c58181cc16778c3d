// Package script runs a pack's Starlark: it loads rule files on demand and gives
// them their builtins. docs/reference/rule-api.md describes what a rule sees.
package script

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/lib/json"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/engine/internal/lock"
	"github.com/focus-guard/focus-guard/engine/internal/pack"
	"github.com/focus-guard/focus-guard/internal/memo"
	"github.com/focus-guard/focus-guard/starlib"
)

// loadSteps bounds a file's top level, which only defines things.
const loadSteps = 1_000_000

// Runtime holds the loaded files of one pack. They are frozen, so it serves any
// number of events, though only one at a time.
type Runtime struct {
	Pack *pack.Pack
	// Modes remembers the answers of decide.star's mode_of.
	Modes map[ModeKey]string

	predeclared starlark.StringDict
	modules     map[string]*module
	// loading is the stack of files whose top level is running.
	loading []string
	// declaring is set while a pack is compiled, when positions are worth finding.
	declaring bool
	declared  declarations
	apart     map[string][]string
	locks     lock.Locks
	handlers  map[string][]pack.Registered
	// decoded memoises frozen settings and table rows.
	decoded map[dataKey]starlark.Value
	// misses memoises what the pack lacks. Its keys are the words of commands, which have no end.
	misses memo.Map[dataKey, struct{}]
}

// ModeKey is all that a statute's mode may depend on, beside the pack.
type ModeKey struct {
	Statute, Profile string
	// Variable is the value of the statute's enable_env.
	Variable string
	// Overrides is the session's, as Context.Overrides gives them.
	Overrides string
}

type module struct {
	globals starlark.StringDict
	err     error
}

// New returns a runtime for p that has loaded nothing yet.
func New(p *pack.Pack) *Runtime {
	r := &Runtime{
		Pack:     p,
		Modes:    map[ModeKey]string{},
		modules:  map[string]*module{},
		declared: newDeclarations(),
		handlers: map[string][]pack.Registered{},
		decoded:  map[dataKey]starlark.Value{},
		misses:   memo.Map[dataKey, struct{}]{Limit: missBytes},
	}
	if p != nil {
		r.apart, r.locks = p.StateApart(), p.Locks()
	}
	r.predeclared = libraries()
	r.predeclared["json"] = json.Module
	r.predeclared["tables"] = r.tablesModule()
	for name, function := range map[string]starlib.Func{
		"struct":     starlarkstruct.Make,
		"range":      boundedRange,
		"statute":    r.declareStatute,
		"command":    r.declareCommand,
		"extension":  r.declareExtension,
		"extensions": r.extensions,
		"trip":       newFinding,
		"lazy":       r.declareLazy,
		"section":    r.declareSection,
		"store":      r.declareCollection,
		"shared":     r.declareShared,
		"journal":    r.declareCollection,
		"deny":       newFinding,
		"violation":  newFinding,
		"approval":   newFinding,
		"note":       newFinding,
		"log":        newFinding,
	} {
		r.predeclared[name] = starlark.NewBuiltin(name, function)
	}
	return r
}

// boundedRange keeps list(range(n)) from exhausting memory in one step, which
// would kill the hook and so let the call through.
func boundedRange(
	thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	const longest = 1 << 24
	numbers, err := starlark.Universe["range"].(*starlark.Builtin).CallInternal(thread, args, kwargs)
	if err == nil && starlark.Len(numbers) > longest {
		return nil, fmt.Errorf("range: %d numbers is over the limit of %d", starlark.Len(numbers), longest)
	}
	return numbers, err
}

// Handlers returns the handlers of an event, in the order that they run.
func (r *Runtime) Handlers(event string) []pack.Registered {
	handlers, known := r.handlers[event]
	if !known {
		handlers = r.Pack.Handlers(event)
		r.handlers[event] = handlers
	}
	return handlers
}

// errNoScript is for a file that the pack lacks.
var errNoScript = errors.New("no such rule file")

func (r *Runtime) load(script string) (starlark.StringDict, error) {
	if m, seen := r.modules[script]; seen {
		return m.globals, m.err
	}
	m := &module{err: fmt.Errorf("%s loads itself", script)}
	r.modules[script] = m
	r.loading = append(r.loading, script)
	m.globals, m.err = r.execute(script)
	r.loading = r.loading[:len(r.loading)-1]
	return m.globals, m.err
}

func (r *Runtime) execute(script string) (starlark.StringDict, error) {
	program, err := r.Pack.Program(script)
	if err != nil {
		return nil, err
	}
	if program == nil {
		return nil, errNoScript
	}
	thread := &starlark.Thread{
		Print: func(*starlark.Thread, string) {},
		Load: func(_ *starlark.Thread, label string) (starlark.StringDict, error) {
			return r.load(strings.TrimPrefix(label, "//"))
		},
	}
	thread.SetMaxExecutionSteps(loadSteps)
	globals, err := program.Init(thread, r.predeclared)
	globals.Freeze()
	return globals, err
}

// Function returns a function of a rule file, or nil if the pack lacks the file.
func (r *Runtime) Function(script, name string) (starlark.Callable, error) {
	globals, err := r.load(script)
	if err == errNoScript {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	function, ok := globals[name].(starlark.Callable)
	if !ok {
		return nil, fmt.Errorf("rules/%s has no function %s", script, name)
	}
	return function, nil
}

// Locate turns an error of a rule into a problem at the line that caused it.
func Locate(err error) layer.Problem {
	if problem, ok := errors.AsType[layer.Problem](err); ok {
		return problem
	}
	problem := layer.Problem{Message: err.Error()}
	// The innermost error has the cause; outer ones name the loads that led to it.
	for ; err != nil; err = errors.Unwrap(err) {
		failure, ok := err.(*starlark.EvalError)
		if !ok {
			continue
		}
		for _, frame := range failure.CallStack {
			if frame.Pos.Line > 0 {
				problem = layer.Problem{Position: position(frame), Message: failure.Msg}
			}
		}
	}
	return problem
}

func position(frame starlark.CallFrame) layer.Position {
	return layer.Position{File: frame.Pos.Filename(), Line: int(frame.Pos.Line)}
}

// Blame gives an error that names no line the position of function.
func Blame(function starlark.Callable, err error) error {
	if err == nil {
		return nil
	}
	problem := Locate(err)
	if defined, ok := function.(*starlark.Function); ok && problem.File == "" {
		problem.Position = position(starlark.CallFrame{Pos: defined.Position()})
	}
	return problem
}
