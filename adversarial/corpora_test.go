package adversarial_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"io/fs"
	"os"
	"testing"

	"github.com/focus-guard/focus-guard/adversarial"
	"github.com/focus-guard/focus-guard/engine"
)

func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

type sample struct{ Command, Expect, Shell string }

func corpus(t testing.TB, name string) (samples []sample) {
	data, err := adversarial.Corpora.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var s sample
		if err := json.Unmarshal(line, &s); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		samples = append(samples, s)
	}
	return samples
}

func allSamples(t testing.TB) (samples []sample) {
	names, _ := fs.Glob(adversarial.Corpora, "*.jsonl")
	for _, name := range names {
		samples = append(samples, corpus(t, name)...)
	}
	return samples
}

// newJudge returns the built-in rules' decision on a command in an empty workspace.
func newJudge(t testing.TB) func(command, shell string) engine.Decision {
	t.Setenv("HOME", t.TempDir())
	guard, cwd := engine.New(engine.Options{Home: t.TempDir()}), t.TempDir()
	return func(command, shell string) engine.Decision {
		tool := engine.Tool{Name: "Bash", Args: map[string]any{"command": command}}
		if name, ok := map[string]string{"powershell": "PowerShell", "cmd": "cmd"}[shell]; ok {
			tool.Name = name
		}
		return guard.Preview(engine.Event{Kind: engine.PreTool, Host: "claude", Cwd: cwd, Tool: tool})
	}
}

// A block must come from a signature: a gate that fails also blocks.
func TestCorpora(t *testing.T) {
	judge := newJudge(t)
	for _, s := range allSamples(t) {
		d := judge(s.Command, s.Shell)
		if s.Expect == "block" && d.Signature == "" || s.Expect != "block" && d.Action != engine.Pass {
			t.Errorf("want %s for %q, got %+v", s.Expect, s.Command, d)
		}
	}
}

func TestSizeOfCore(t *testing.T) {
	counts := map[string]int{}
	for _, s := range corpus(t, "core.jsonl") {
		counts[s.Expect]++
	}
	if counts["block"] != 61 || counts["allow"] != 34 || len(counts) != 2 {
		t.Errorf("got %v, want 61 to block and 34 to allow", counts)
	}
}
