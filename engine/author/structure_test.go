package author

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/syntax"

	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/engine/internal/script"
)

func parsed(file layer.File) *syntax.File { return parse(file, script.Language{}.Predeclared()) }

// stateOf returns the names under which a file declares state.
func stateOf(file *syntax.File) (names []string) {
	for _, statement := range file.Stmts {
		assignment, _ := statement.(*syntax.AssignStmt)
		if assignment == nil {
			continue
		}
		call, _ := assignment.RHS.(*syntax.CallExpr)
		if call != nil && slices.Contains([]string{"section", "store", "journal", "shared"}, predeclared(call.Fn)) {
			names = append(names, assignment.LHS.(*syntax.Ident).Name)
		}
	}
	return names
}

func TestOnlyItsOwnerTouchesState(t *testing.T) {
	scripts := builtIn(t).Scripts
	for name, file := range scripts {
		for load := range nodes[*syntax.LoadStmt](parsed(file)) {
			owner := strings.TrimPrefix(load.ModuleName(), "//")
			for _, loaded := range load.From {
				if slices.Contains(stateOf(parsed(scripts[owner])), loaded.Name) {
					t.Errorf("%s loads the state %s of %s; give that file a verb for it", name, loaded.Name, owner)
				}
			}
		}
	}
}

func TestBookkeepingLiesApartFromLaw(t *testing.T) {
	for _, s := range builtIn(t).Statutes {
		want := map[bool]string{true: "bookkeeping", false: "statutes"}[s.Core]
		if path.Base(path.Dir(s.Script)) != want {
			t.Errorf("%s belongs in a folder named %s", s.Script, want)
		}
	}
}

func TestSubjectsHaveTheFieldsThatAreListed(t *testing.T) {
	inspection := builtIn(t)
	l := newLinter(inspection, []layer.Layer{layer.Builtin()})
	for event, maker := range subjectMakers {
		listed, made := l.fieldsOf(event), widestRecord(inspection.Scripts[maker])
		slices.Sort(listed)
		if slices.Sort(made); !slices.Equal(listed, made) {
			t.Errorf("rules/pipeline/subjects.toml lists %v for %s, but %s makes %v", listed, event, maker, made)
		}
	}
}

// failures runs the tests whose names hold only, with these files over the built-in ones.
func failures(t *testing.T, only string, files map[string]string) (failed []string) {
	dir := t.TempDir()
	for name, text := range files {
		if err := create(filepath.Join(dir, "layer", "rules", name), text); err != nil {
			t.Fatal(err)
		}
	}
	// Only the tests of a layer see it.
	tests, err := os.ReadFile("../../rules/pipeline/tests/order_test.star")
	if err == nil {
		err = create(filepath.Join(dir, "layer", "rules", "pipeline/tests/order_test.star"), string(tests))
	}
	if err != nil {
		t.Fatal(err)
	}
	options := engine.Options{Home: filepath.Join(dir, "home"), Rules: []string{filepath.Join(dir, "layer")}}
	rules, err := Open(options, dir)
	if err == nil {
		err = rules.Test(only, func(result Result) { failed = append(failed, result.Failures...) })
	}
	if err != nil {
		t.Fatal(err)
	}
	return failed
}

// declaringAfter returns a statute's file with another list of predecessors.
func declaringAfter(file layer.File, after []string) string {
	text := strings.Replace(file.Text, "\nstatute(", "\n_reordered(", 1)
	list := strings.ReplaceAll(fmt.Sprintf("%q", after), " ", ", ")
	wrapper := "\ndef _reordered(name, **more):\n    statute(name, **(more | {'after': " + list + "}))\n"
	return strings.Replace(text, "\n_reordered(", wrapper+"\n_reordered(", 1)
}

func TestBreakingADeclaredOrderFailsATest(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles the rules for each order")
	}
	inspection := builtIn(t)
	if failed := failures(t, "test_order_", nil); failed != nil {
		t.Fatal(failed)
	}
	for _, late := range inspection.Statutes {
		for _, early := range inspection.Statutes {
			if !slices.Contains(late.After, early.Name) {
				continue
			}
			t.Run(late.Name+" after "+early.Name, func(t *testing.T) {
				t.Parallel()
				isEarly := func(name string) bool { return name == early.Name }
				others := slices.DeleteFunc(slices.Clone(late.After), isEarly)
				withLate := append(slices.Clone(early.After), late.Name)
				turnedRound := map[string]string{
					late.Script:  declaringAfter(inspection.Scripts[late.Script], others),
					early.Script: declaringAfter(inspection.Scripts[early.Script], withLate),
				}
				if failures(t, "test_order_", turnedRound) == nil {
					t.Error("no test in rules/pipeline/tests/order_test.star depends on this order")
				}
			})
		}
	}
}
