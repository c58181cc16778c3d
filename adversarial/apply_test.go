package adversarial_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/focus-guard/focus-guard/engine"
)

const usersStatute = `
def _check(ctx, call):
    return deny("verbatim", text = "no") if "git" in call.command else None

statute("mine", check = {"pre_tool:shell": _check})
`

// Each session goes on for a few calls, so that requests, penalties and the fuse are met too.
func TestApplyAgreesWithTheHook(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	layer, cwd := t.TempDir(), t.TempDir()
	if err := os.WriteFile(filepath.Join(layer, "mine.star"), []byte(usersStatute), 0o600); err != nil {
		t.Fatal(err)
	}
	guard := engine.New(engine.Options{Home: t.TempDir(), Rules: []string{layer}})
	seen, calls := map[string]int{}, 0
	for i, s := range allSamples(t) {
		if testing.Short() && i%10 != 0 || strings.TrimSpace(s.Command) == "" {
			continue
		}
		event := engine.Event{Host: "claude", Session: fmt.Sprint("s", calls/20), Cwd: cwd}
		send := func(kind engine.Kind, tool, command string) engine.Decision {
			event.Kind, event.Tool = kind, engine.Tool{Name: tool, Args: map[string]any{"command": command}}
			return guard.Handle(event)
		}
		if calls++; calls%20 == 3 {
			send(engine.PostTool, "Bash", "ls")
		}
		tool := cmp.Or(map[string]string{"powershell": "PowerShell", "cmd": "cmd"}[s.Shell], "Bash")
		args := map[string]string{"tool": tool, "command": s.Command, "purpose": "work", "scope": "here"}
		caller := engine.Caller{Host: event.Host, Session: event.Session, Cwd: cwd}
		var answer string
		if err := guard.Call(caller, "fg_apply", args, &answer); err != nil {
			t.Fatalf("%q: %v", s.Command, err)
		}
		decision := send(engine.PreTool, tool, s.Command)
		seen[decision.Statute]++
		if strings.Contains(answer, "L6 allow") != (decision.Action == engine.Pass) {
			t.Errorf("for %q the hook says %+v, but fg_apply\n%s", s.Command, decision, answer)
		}
	}
	if seen[""] == 0 || seen["mine"] == 0 || seen["high-risk"] == 0 {
		t.Errorf("a kind of answer was never met: %v", seen)
	}
}
