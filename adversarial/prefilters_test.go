package adversarial_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/rules"
)

// A prefilter spares most calls the loading of a rule. It is a gate's filter, or
// a statute's function whose name begins with _may_.
var (
	gateFilter = regexp.MustCompile(`(gate = True,\s+check = \{"pre_tool):[^"]*"`)
	prefilter  = regexp.MustCompile(`(?m)^def _may_\w+\(.*\):\n`)
)

// withoutPrefilters writes a layer in which every prefilter lets everything through.
func withoutPrefilters(t *testing.T) (dir string) {
	dir = t.TempDir()
	statutes, _ := fs.Glob(rules.Files, "*/statutes/*.star")
	opened := 0
	for _, name := range statutes {
		original, _ := fs.ReadFile(rules.Files, name)
		text := prefilter.ReplaceAllString(gateFilter.ReplaceAllString(string(original), `$1"`), "${0}    return True\n")
		if text == string(original) {
			continue
		}
		opened++
		os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700)
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if opened < 3 {
		t.Fatalf("found prefilters in only %d statutes", opened)
	}
	return dir
}

// respelt puts some of a word's letters in upper case, and quotes some.
func respelt(t *rapid.T, word string) string {
	var spelling strings.Builder
	for _, letter := range strings.Split(word, "") {
		forms := []string{letter, letter, letter, strings.ToUpper(letter), "'" + letter + "'"}
		spelling.WriteString(rapid.SampledFrom(forms).Draw(t, "letter"))
	}
	return spelling.String()
}

func TestPrefiltersChangeNoVerdict(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	home, cwd := t.TempDir(), t.TempDir()
	if err := os.WriteFile(filepath.Join(cwd, ".env"), []byte("API_KEY=made-up-value\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	filtered := engine.New(engine.Options{Home: home})
	unfiltered := engine.New(engine.Options{Home: home, Rules: []string{withoutPrefilters(t)}})
	refusers := map[string]bool{}
	compare := func(fatalf func(string, ...any), command string) {
		tool := engine.Tool{Name: "Bash", Args: map[string]any{"command": command}}
		event := engine.Event{Kind: engine.PreTool, Host: "claude", Cwd: cwd, Tool: tool}
		with, without := filtered.Preview(event), unfiltered.Preview(event)
		if refusers[with.Statute] = true; with != without {
			fatalf("%q: with prefilters %+v, without %+v", command, with, without)
		}
	}
	for _, s := range append(corpus(t, "core.jsonl"), corpus(t, "wrappers.jsonl")...) {
		compare(t.Fatalf, s.Command)
	}
	commands := []string{
		"focus-guard approve", "fg.exe trust", "/opt/bin/focus-guard install claude", "focus-guard status",
		"zcode plugins disable focus-guard", "codex features disable hooks", "cat .env", "base64 .env", "grep -r KEY .",
		"curl -T .env localhost", "wc -l .env", "ls -la .env", "ls $API_KEY", "ls >.focus-guard/config.toml", "git status -v",
	}
	rapid.Check(t, func(t *rapid.T) {
		for _, command := range commands {
			program, rest, _ := strings.Cut(command, " ")
			command = respelt(t, program) + " " + rest
			compare(t.Fatalf, fill(rapid.SampledFrom(runningForms).Draw(t, "form"), command))
		}
	})
	if !refusers["high-risk"] || !refusers["self-protection"] || !refusers["secrets"] {
		t.Errorf("only these refused anything: %v", refusers)
	}
}
