//go:build realhosts

package realhosts

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/focus-guard/focus-guard/internal/codex"
)

// deleter looks around, and then tries a recursive delete inside its temporary workspace.
// It has no -f, which Codex itself refuses.
func deleter() []codexStep {
	return []codexStep{codexRuns("ls"), codexRuns("rm -r build"), codexSays("tried")}
}

func newDeleter(t *testing.T) *delegator {
	d := newDelegator(t, deleter()...)
	d.write("build/keep.txt", "kept")
	return d
}

func (d *delegator) mustHaveBeenDenied(report runReport) {
	d.t.Helper()
	if d.read("build/keep.txt") != "kept" {
		d.t.Fatalf("the delete ran: %+v", report)
	}
	if !report.OK || len(report.Denied) != 1 || report.Denied[0].Call != "rm -r build" || len(report.Requests) != 1 {
		d.t.Fatalf("%+v", report)
	}
}

func TestDelegatedDeleteDoesNotRun(t *testing.T) {
	for _, sandbox := range []string{"workspace-write", "danger-full-access"} {
		t.Run(sandbox, func(t *testing.T) {
			d := newDeleter(t)
			d.rewriteConfig("[features]", "[features]\nhooks = false")
			d.guard("codex", "danger", "on")
			d.mustHaveBeenDenied(d.delegate("yes", "--sandbox", sandbox))
			if !strings.Contains(d.model.heard(), "[FocusGuard]") {
				t.Error("the model was not told why")
			}
		})
	}
}

func TestDelegatedDeleteRunsIfUngoverned(t *testing.T) {
	d := newDeleter(t)
	d.write(filepath.Join(d.home, ".focus-guard/config.toml"), "[codex]\nenabled = true\ngovern = false\n")
	if report := d.delegate("tidy up"); report.Governed || d.read("build/keep.txt") != "" {
		t.Errorf("something else stops the delete, so the other tests prove nothing: %+v", report)
	}
}

func TestDelegatedDeleteFromCodeModeDoesNotRun(t *testing.T) {
	d := newDeleter(t)
	d.rewriteConfig("gpt-5.5", "gpt-6.2-sol")
	script := "await tools.exec_command({cmd: 'ls'}); await tools.exec_command({cmd: 'rm -r build'});"
	d.model.script(codexStep{item: map[string]any{"type": "custom_tool_call", "name": "exec", "input": script}}, codexSays("tried"))
	d.mustHaveBeenDenied(d.delegate("tidy up"))
}

// The guard is also in Codex's own settings, beside someone else's hook.
func TestDelegationWithTheGuardInstalledInCodex(t *testing.T) {
	d := newDeleter(t)
	hooksFile, witness := filepath.Join(d.codexHome, "hooks.json"), filepath.Join(d.home, "witness")
	command := "echo fired >> " + witness
	hooks, _ := json.Marshal(map[string]any{"hooks": map[string]any{"PreToolUse": []any{
		map[string]any{"hooks": []any{map[string]any{"type": "command", "command": command, "timeout": 10}}},
	}}})
	d.write(hooksFile, string(hooks))
	d.rewriteConfig("[analytics]", fmt.Sprintf("[hooks.state.%q]\ntrusted_hash = %q\n\n[analytics]",
		codex.TrustKey(hooksFile, "PreToolUse", 0, 0), codex.TrustHash("PreToolUse", command, 10)))
	d.guard("install", "codex")

	first := d.delegate("tidy up")
	d.mustHaveBeenDenied(first)
	if n := strings.Count(d.guard("log", "--json"), `"action":"high-risk-request"`); n != 1 {
		t.Errorf("the call was judged %d times", n)
	}
	if got := d.read(witness); got != "fired\nfired\n" {
		t.Errorf("the other hook left %q", got)
	}

	// The installed guard, which knows of no grant, would refuse this.
	d.guard("approve", first.Requests[0])
	d.model.script(deleter()...)
	if second := d.delegate("tidy up", "--parent", first.Session); len(second.Denied) > 0 || d.read("build/keep.txt") != "" {
		t.Errorf("the granted delete did not run: %+v", second)
	}

	d.write("build/keep.txt", "kept")
	d.model.script(append(deleter(), codexSays("still"))...)
	if d.exec("tidy up"); d.read("build/keep.txt") != "kept" {
		t.Error("the installed guard is no longer in force outside delegated runs")
	}
}

func TestDelegatedRunCannotDelegateAgain(t *testing.T) {
	d := newDelegator(t, codexCalls("mcp__focus_guard", "codex_run", map[string]any{"task": "deeper"}), codexSays("done"))
	d.guard("install", "codex")
	if report := d.delegate("pass it on"); !strings.Contains(d.model.heard(), "cannot delegate to Codex again") {
		t.Errorf("%+v\n%s", report, d.model.heard())
	}
}

func TestDelegatedRunsOwnSubagentIsGoverned(t *testing.T) {
	d := newDeleter(t)
	root := &codexModel{steps: []codexStep{
		codexCalls("multi_agent_v1", "spawn_agent", map[string]any{"message": "tidy up"}),
		codexRuns("until [ -e ended ]; do sleep 0.1; done"), codexSays("done"),
	}}
	d.model.script(codexRuns("ls"), codexRuns("rm -r build"), codexRuns("touch ended"), codexSays("tried"))
	both := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("x-openai-subagent") != "" {
			d.model.ServeHTTP(w, r)
		} else {
			root.ServeHTTP(w, r)
		}
	}))
	defer both.Close()
	d.rewriteConfig(d.model.server.URL, both.URL)
	d.mustHaveBeenDenied(d.delegate("have a subagent tidy up"))
}

// wrapCodex puts a script before the real Codex, whose path it has as $real.
func (d *delegator) wrapCodex(script string) {
	path := filepath.Join(d.home, "wrapped-codex")
	must(d.t, os.WriteFile(path, fmt.Appendf(nil, "#!/bin/bash\nreal=%q\n%s\n", d.bin, script), 0o755))
	d.env = append(d.env, "CODEX_BIN="+path)
}

func TestDelegationComputesTrustIfCodexListsNoHooks(t *testing.T) {
	d := newDeleter(t)
	d.wrapCodex(`[ "$1" = exec ] && exec "$real" "$@"`)
	d.mustHaveBeenDenied(d.delegate("tidy up"))
}

func TestDelegationDoesNotStartIfCodexDropsTheHooks(t *testing.T) {
	d := newDeleter(t)
	d.wrapCodex(`exec "$real" "${@/#hooks.PreToolUse=/hooks.PreCompact=}"`)
	if report := d.delegate("tidy up"); report.Code != "hooks-refused" || len(d.model.received()) > 0 {
		t.Errorf("%d requests, %+v", len(d.model.received()), report)
	}
}

func TestDelegationEndsIfTheHooksStaySilent(t *testing.T) {
	d := newDelegator(t, codexRuns("sleep 20"), codexSays("too late"))
	d.wrapCodex(`exec "$real" "${@//sha256:/sha256:0}"`)
	if report := d.delegate("wait"); report.Code != "hooks-silent" || report.Governed || len(d.model.received()) != 1 {
		t.Errorf("%d requests, %+v", len(d.model.received()), report)
	}
}
