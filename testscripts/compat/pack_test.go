// Package compat_test holds this release to the rule packs of 0.1.0.
// pack-0.1.0.zip is what that release's `rules export` wrote, and is never edited.
package compat_test

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/engine/author"
)

func exported(t *testing.T) map[string]string {
	archive, err := zip.OpenReader("pack-0.1.0.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	files := map[string]string{}
	for _, entry := range archive.File {
		text, err := fs.ReadFile(archive, entry.Name)
		if err != nil {
			t.Fatal(err)
		}
		files[entry.Name] = string(text)
	}
	return files
}

// layered returns the rules in force with these files as the user's layer.
func layered(t *testing.T, files map[string]string) *author.Rules {
	home := t.TempDir()
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(home, name)), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(home, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	rules, err := author.Open(engine.Options{Home: home}, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func mustCheck(t *testing.T, rules *author.Rules) {
	t.Helper()
	if _, faults := rules.Check(); faults != nil {
		t.Fatal(faults)
	}
}

func mustPass(t *testing.T, rules *author.Rules, only string) {
	t.Helper()
	tests := 0
	err := rules.Test(only, func(result author.Result) {
		if tests++; result.Failures != nil {
			t.Error(result.Name, result.Failures)
		}
	})
	if err != nil || tests == 0 {
		t.Fatal(tests, "tests ran:", err)
	}
}

// withTests adds a file of this folder to a layer's tests.
func withTests(t *testing.T, name string, files map[string]string) map[string]string {
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	files["rules/"+name] = string(text)
	return files
}

func TestTheWholePackStillWorks(t *testing.T) {
	t.Parallel()
	files := exported(t)
	for name, text := range files {
		if strings.HasSuffix(name, "_test.star") {
			files[name] = strings.ReplaceAll(text, "def test_", "def test_compat_")
		}
	}
	rules := layered(t, withTests(t, "session_test.star", files))
	mustCheck(t, rules)
	mustPass(t, rules, "test_compat_")

	items, err := rules.List()
	if err != nil {
		t.Fatal(err)
	}
	for _, item := range items {
		if _, copied := files["rules/statutes/"+item.Name+".star"]; item.Kind == "statute" && copied && item.Layer != "user" {
			t.Errorf("the built-in %s runs beside the user's copy", item.Name)
		}
	}
}

// Each copy must work beside today's version of every other file. Copies are
// tried a few at a time, in groups that mix the folders.
func TestSomeFilesOfItStillWork(t *testing.T) {
	const groups = 12
	files := exported(t)
	scripts := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool {
		return path.Ext(name) != ".star" || strings.HasSuffix(name, "_test.star")
	})
	for group := range groups {
		copies := map[string]string{}
		for i := group; i < len(scripts); i += groups {
			copies[scripts[i]] = files[scripts[i]]
		}
		t.Run(fmt.Sprint(group), func(t *testing.T) {
			t.Parallel()
			t.Log(slices.Sorted(maps.Keys(copies)))
			mustPass(t, layered(t, withTests(t, "session_test.star", copies)), "test_compat_")
		})
	}
}

func TestEveryOldPathAndNameLoads(t *testing.T) {
	t.Parallel()
	public := regexp.MustCompile(`(?m)^(?:def ([a-zA-Z]\w*)|([a-zA-Z][\w, ]*) = )`)
	loaders := map[string]string{}
	for name, text := range exported(t) {
		var names []string
		for _, found := range public.FindAllStringSubmatch(text, -1) {
			names = append(names, strings.Split(found[1]+found[2], ", ")...)
		}
		if script, isRule := strings.CutPrefix(name, "rules/"); isRule && strings.HasPrefix(script, "lib/") && names != nil {
			loaders["rules/mine/"+script] = fmt.Sprintf(`load("//%s", "%s")`, script, strings.Join(names, `", "`))
		}
	}
	if len(loaders) < 70 {
		t.Fatalf("found only %d files", len(loaders))
	}
	mustCheck(t, layered(t, loaders))
}

func TestEditedCopiesAndNumbersTakeEffect(t *testing.T) {
	t.Parallel()
	files := exported(t)
	edited := func(name, old, new string) string {
		if !strings.Contains(files[name], old) {
			t.Fatalf("%s has no %q", name, old)
		}
		return strings.Replace(files[name], old, new, 1)
	}
	const conditions, size = "rules/lib/risk/conditions.star", "rules/statutes/size.star"
	rules := layered(t, withTests(t, "edited_test.star", map[string]string{
		conditions:                     edited(conditions, `"named": _named,`, `"named": _named, "world-writable-too": _named,`),
		"rules/lib/handoff.star":       edited("rules/lib/handoff.star", `ctx.settings.hygiene.handoff.lower()`, `"notes.md"`),
		size:                           edited(size, "limit = ctx.settings.size.bytes", "limit = 3"),
		"rules/statutes/anchors.star":  "# switched off the old way\n",
		"rules/signatures/schema.toml": edited("rules/signatures/schema.toml", `"world-writable",`, `"world-writable", "world-writable-too",`),
		"rules/ship.toml":              "[signature.ship]\nclass = 'publish'\nreason = 'ships'\nprogram = 'ship'\nwhen = 'world-writable-too'\n",
		"rules/messages/en.toml":       "calls = '{name} saw {calls}'\nmine = 'Mine wins.'\n",
		"rules/statutes/mine.star": `
load("//lib/task.star", "task")

statute("early", order = 19, update = {"post_tool": lambda ctx, _: note("calls", name = "early", calls = task(ctx).calls)})
statute("late", update = {"post_tool": lambda ctx, _: note("calls", name = "late", calls = task(ctx).calls)})
statute("mine", check = {"pre_tool:shell": lambda ctx, call: deny("mine", priority = 81) if "push" in call.command else None})
`,
	}))
	mustCheck(t, rules)
	mustPass(t, rules, "test_compat_")
}
