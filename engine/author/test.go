package author

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/engine/internal/pack"
	"github.com/focus-guard/focus-guard/engine/internal/script"
)

// testSteps ends a test that would never end.
const testSteps = 20_000_000

// Result is the outcome of a test function, or of the examples of one row.
type Result struct {
	Name string
	// Examples is 0 for a test function.
	Examples int
	// Failures each begin with a file and line.
	Failures []string
}

// Test tries the examples of every row and runs the *_test.star files, those
// whose names hold only. A layer's tests see that layer and those beneath it, so
// that a person's settings do not fail the built-in tests.
func (r *Rules) Test(only string, report func(Result)) error {
	inspection, err := inspect(r.layers)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "focus-guard-test-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	b := &bench{noBuiltin: r.options.NoBuiltin, only: only, report: report}
	if b.scratch, err = filepath.EvalSymlinks(scratch); err != nil {
		return err
	}
	for i, own := range r.layers {
		if err := b.lay(own); err != nil {
			return err
		}
		files := testFiles(own)
		for _, name := range slices.Sorted(maps.Keys(files)) {
			hasFile := func(higher layer.Layer) bool { return higher.Files[name].Path != "" }
			if !slices.ContainsFunc(r.layers[i+1:], hasFile) {
				b.runFile(files[name])
			}
		}
	}
	if !inspection.HasCommand("example_kinds") {
		return nil
	}
	return b.tryExamples(inspection)
}

func testFiles(own layer.Layer) map[string]layer.File {
	files := maps.Clone(own.Contents())
	maps.DeleteFunc(files, func(name string, _ layer.File) bool { return !strings.HasSuffix(name, "_test.star") })
	return files
}

// bench is where tests run: real engines, on copies of the layers, that write
// only inside scratch.
type bench struct {
	scratch   string
	noBuiltin bool
	only      string
	report    func(Result)

	dirs []string
	// originals pairs each copy's path with the one that its author knows.
	originals []string
	sessions  int
}

func (b *bench) lay(own layer.Layer) error {
	if own.Files == nil {
		return nil // the built-in one
	}
	dir := filepath.Join(b.scratch, "layer"+strconv.Itoa(len(b.dirs)))
	b.dirs = append(b.dirs, dir)
	for name, file := range own.Files {
		b.originals = append(b.originals, filepath.ToSlash(filepath.Join(dir, name)), file.Path)
	}
	b.originals = append(b.originals, dir, own.Name)
	_, _, err := writeLayer(own, dir)
	return err
}

func (b *bench) describe(err error) string {
	return strings.NewReplacer(b.originals...).Replace(err.Error())
}

func compileTest(file layer.File, names starlark.StringDict) (*starlark.Program, []layer.Problem) {
	_, program, err := starlark.SourceProgramOptions(pack.Dialect, file.Path, file.Text, names.Has)
	if err != nil {
		return nil, pack.ScriptProblems(file, err)
	}
	if program.NumLoads() > 0 {
		_, position := program.Load(0)
		at := layer.Position{File: file.Path, Line: int(position.Line)}
		return nil, []layer.Problem{{Position: at, Message: "a test plays events, and cannot load a rule file"}}
	}
	return program, nil
}

func newTestThread() *starlark.Thread {
	thread := &starlark.Thread{}
	thread.SetMaxExecutionSteps(testSteps)
	return thread
}

func (b *bench) runFile(file layer.File) {
	tests, err := b.testsOf(file)
	if err != nil {
		b.report(Result{Name: file.Path, Failures: []string{b.describe(err)}})
	}
	for _, test := range tests {
		result := Result{Name: strings.TrimSuffix(filepath.Base(file.Path), "_test.star") + "/" + test.Name()}
		if !strings.Contains(result.Name, b.only) {
			continue
		}
		if _, err := starlark.Call(newTestThread(), test, nil, nil); err != nil {
			result.Failures = []string{b.describe(script.Blame(test, err))}
		}
		b.report(result)
	}
}

// testsOf returns a file's test functions in the order that they are written.
func (b *bench) testsOf(file layer.File) (tests []*starlark.Function, err error) {
	names := b.predeclared()
	program, problems := compileTest(file, names)
	if problems != nil {
		return nil, errors.Join(asErrors(problems)...)
	}
	globals, err := program.Init(newTestThread(), names)
	if err != nil {
		return nil, script.Locate(err)
	}
	for name, value := range globals {
		if function, ok := value.(*starlark.Function); ok && strings.HasPrefix(name, "test_") {
			tests = append(tests, function)
		}
	}
	if tests == nil {
		return nil, fmt.Errorf("%s:1: no function's name begins with test_", file.Path)
	}
	slices.SortFunc(tests, func(a, b *starlark.Function) int { return int(a.Position().Line - b.Position().Line) })
	return tests, nil
}

// tryExamples leaves it to the rules to say which rows have examples, and what
// it is for one to match.
func (b *bench) tryExamples(inspection *pack.Inspection) error {
	p, err := b.newPlayer("", nil, nil)
	if err != nil {
		return err
	}
	caller := engine.Caller{Host: p.host, Cwd: p.workspace}
	var kinds []string
	if err := p.engine.Call(caller, "example_kinds", nil, &kinds); err != nil {
		return err
	}
	for _, kind := range kinds {
		for _, row := range inspection.Rows(kind) {
			result := Result{Name: kind + "/" + row.Keys[0]}
			if !strings.Contains(result.Name, b.only) {
				continue
			}
			example := map[string]string{"kind": kind, "id": row.Keys[0]}
			if err := p.engine.Call(caller, "try_examples", example, &result); err != nil {
				result.Examples, result.Failures = 1, []string{b.describe(err)}
			}
			for i, failure := range result.Failures {
				result.Failures[i] = row.At.String() + ": " + failure
			}
			if result.Examples > 0 {
				b.report(result)
			}
		}
	}
	return nil
}
