//go:build realhosts

package realhosts

import (
	"context"
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// delegating makes a machine whose guard hands tasks to the rig's Codex.
func delegating(t *testing.T, steps ...codexStep) (*machine, *codexRig) {
	m, rig := newMachine(t), newCodexRig(t, steps...)
	m.write("~/.focus-guard/config.toml", "[codex]\nenabled = true\nallow_danger_full_access = true\n")
	m.write("README.md", "An empty folder would get no log.\n")
	// DSH's bridge keeps variables named like keys from an MCP server, so this provider needs none.
	m.write("~/.codex/config.toml", strings.Replace(strings.Replace(codexConfig, "%s", rig.model.server.URL, 1), "env_key", "# env_key", 1))
	m.env = append(m.env, "CODEX_BIN="+rig.bin, "HTTPS_PROXY="+rig.model.server.URL, "NO_PROXY=127.0.0.1")
	return m, rig
}

func TestDelegationSmokeInsideDSH(t *testing.T) {
	for host, tool := range map[string]string{"dsh": "codex_run", "dsh-bridge": "mcp__fg__codex_run"} {
		t.Run(host, func(t *testing.T) {
			m, _ := delegating(t, codexSays("USE_CODEX_OK"))
			s := m.open(host, []move{{tool: tool, args: map[string]any{"task": smokeTask}}, closing("USE_CODEX_OK")})
			s.say("让 Codex 做：" + smokeTask)
			s.wantTold(0, 1, "✅ Codex 执行完成", "--- stdout ---\nUSE_CODEX_OK", "![FocusGuard]")
			if log := m.auditLog(); !regexp.MustCompile(`"chain":"T\w+/d1".*"action":"codex-run".*"governed":true`).MatchString(log) {
				t.Errorf("the run is not in the parent's chain:\n%s", log)
			}
		})
	}
}

func TestDelegatedRequestIsGrantedInDSH(t *testing.T) {
	m, rig := delegating(t, append(deleter(), deleter()...)...)
	m.write("build/keep.txt", "kept")
	run := move{tool: "codex_run", args: map[string]any{"task": "Clear the build folder."}}
	form := "[high-risk request] command: rm -r build | purpose: tidy | scope: build | rollback: make | allow? (y/n)"
	s := m.open("dsh", []move{run, closing(form), run, closing("Cleared.")})

	s.say("Have Codex clear the build folder.")
	s.wantTold(0, 1, "denied by the guard: 1", "[high-risk request] command: rm -r build")
	if !m.exists("build/keep.txt") {
		t.Fatalf("the delete ran; Codex was told:\n%s", rig.model.heard())
	}
	s.say("yes")
	s.wantTold(0, 3, "D build/keep.txt", "!denied")
}

func TestDangerModeNeedsAYesInDSH(t *testing.T) {
	m, _ := delegating(t, codexSays("unused"))
	on := move{tool: "codex_danger", args: map[string]any{"enabled": true}}
	form := "[high-risk request] command: codex_danger | purpose: asked for | scope: later runs | rollback: switch off | allow? (y/n)"
	s := m.open("dsh", []move{on, closing(form), on, closing("It is on.")})
	s.say("Turn on danger mode for Codex.")
	if s.wantTold(0, 1, "out of its sandbox"); m.exists("~/.dsh/use-codex.json") {
		t.Fatal("the switch was written without a yes")
	}
	s.say("yes")
	s.wantTold(0, 3, "Danger mode is on")
}

func TestCancellingOverMCPLeavesNoDescendant(t *testing.T) {
	for _, sandbox := range []string{"read-only", "workspace-write", "danger-full-access"} {
		t.Run(sandbox, func(t *testing.T) {
			command, duration := sleepers()
			d := newDelegator(t, codexRuns(command), codexSays("woke"))
			d.guard("codex", "danger", "on")
			progress := make(chan string, 100)
			client := mcp.NewClient(&mcp.Implementation{Name: "test"}, &mcp.ClientOptions{
				ProgressNotificationHandler: func(_ context.Context, r *mcp.ProgressNotificationClientRequest) { progress <- r.Params.Message },
			})
			server, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: d.command(d.fg, "mcp")}, nil)
			must(t, err)
			defer server.Close()

			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			call := &mcp.CallToolParams{Name: "codex_run", Meta: mcp.Meta{"progressToken": "p"}, Arguments: map[string]any{"task": "wait", "sandbox": sandbox}}
			// The server runs only a call that the hook has seen.
			announced, _ := json.Marshal(object{
				"hook_event_name": "PreToolUse", "session_id": "parent", "cwd": d.workspace,
				"tool_name": "mcp__focus-guard__codex_run", "tool_input": call.Arguments,
			})
			if _, stderr, status := d.run(string(announced), d.fg, "hook"); status != 0 {
				t.Fatal(stderr)
			}
			go server.CallTool(ctx, call)
			d.awaitSleepers(duration)
			if !holdsWithin(patience, func() bool { return len(progress) > 0 && strings.Contains(<-progress, "command: ") }) {
				t.Error("no progress notification named the command")
			}
			cancel()
			d.mustAllEnd(duration)
		})
	}
}
