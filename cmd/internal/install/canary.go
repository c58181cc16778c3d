package install

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/focus-guard/focus-guard/engine"
)

// canaries names a command that the rules must refuse and one that they must pass. Neither is run.
//
//go:embed assets/canary.json
var canaries []byte

const mendRules = "see `focus-guard config` and `focus-guard rules check`: the mode may be observe, or a rule changed"

// canarySession names the session of doctor's calls.
const canarySession = "focus-guard-canary"

// answer is what a host gets back from a hook, after the shell that started it.
type answer struct {
	status         int
	stdout, stderr string
}

// claudeDenial reads an answer as Claude Code and the hosts like it do.
func claudeDenial(got answer) string {
	if got.status == 2 {
		return got.stderr
	}
	specific := gjson.Get(got.stdout, "hookSpecificOutput")
	if got.status == 0 && gjson.Valid(got.stdout) && specific.Get("permissionDecision").Str == "deny" {
		return specific.Get("permissionDecisionReason").Str
	}
	return ""
}

// claudeCanary makes payloads like Claude Code's, for a shell tool of that name.
func claudeCanary(tool string) func(cwd, command string) map[string]any {
	return func(cwd, command string) map[string]any {
		return map[string]any{
			"hook_event_name": "PreToolUse", "session_id": canarySession, "cwd": cwd,
			"tool_name": tool, "tool_input": map[string]any{"command": command}, "tool_use_id": "canary",
		}
	}
}

func (m *mount) sendCanary(h host, s *setup, mounted hook) {
	var commands struct{ Refused, Harmless string }
	_ = json.Unmarshal(canaries, &commands) // built in, and every doctor test reads it
	switch denied, err := h.denies(s, mounted, commands.Refused); {
	case err != nil:
		m.report(reinstall(h.name), "the hook failed on the canary: %v", err)
		return
	case !denied:
		m.report(mendRules, "the canary (%s) was not denied", commands.Refused)
	}
	if denied, err := h.denies(s, mounted, commands.Harmless); denied || err != nil {
		m.report(mendRules, "a harmless call (%s) did not pass", commands.Harmless)
	}
}

// denies reports whether the host would learn of the guard's refusal of a command.
func (h host) denies(s *setup, mounted hook, command string) (bool, error) {
	if h.canary == nil {
		h.canary = claudeCanary("Bash")
	}
	if h.denial == nil {
		h.denial = claudeDenial
	}
	got, err := h.deliver(s, mounted, command)
	const mark = "[FocusGuard]" // a shell's own errors exit 2 as well
	switch {
	case strings.Contains(h.denial(got), mark):
		return true, nil
	case mounted.line != "" && got.status == 1 && strings.Contains(got.stderr, mark):
		return false, fmt.Errorf("%s turned its denial into exit status 1, so the call would run", s.shell)
	}
	return false, err
}

// deliver runs the hook as its host would, but in a place of its own.
func (h host) deliver(s *setup, mounted hook, command string) (answer, error) {
	scratch, err := newCanaryPlace()
	if err != nil {
		return answer{}, err
	}
	defer s.removeCanaryPlace(scratch)
	moved := canaryFlags(scratch)
	argv := slices.Concat(mounted.argv, moved)
	if mounted.line != "" {
		argv = throughShell(s.shell, mounted.line, moved)
	}
	payload, _ := json.Marshal(h.canary(scratch, command)) // only strings
	ctx, cancel := context.WithTimeout(context.Background(), hookTimeout)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.WaitDelay = scratch, time.Second
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(payload), &stdout, &stderr
	if err = cmd.Run(); err != nil {
		err = withMessage(err, &stderr)
	}
	return answer{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}, err
}

func withMessage(err error, stderr *bytes.Buffer) error {
	firstLine, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n")
	return fmt.Errorf("%w: %s", err, cmp.Or(firstLine, "no message"))
}

func dshCanary(cwd, command string) map[string]any {
	return map[string]any{
		"seam": "pre-execute", "header": map[string]any{"id": canarySession, "cwd": cwd},
		"name": "bash", "arguments": map[string]any{"command": command}, "callId": "canary",
	}
}

func pingServer(argv []string) error {
	ctx, cancel := context.WithTimeout(context.Background(), hookTimeout)
	defer cancel()
	client := mcp.NewClient(&mcp.Implementation{Name: "focus-guard doctor", Version: engine.Version}, nil)
	var stderr bytes.Buffer
	server := exec.CommandContext(ctx, argv[0], argv[1:]...)
	server.Stderr = &stderr
	session, err := client.Connect(ctx, &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		return withMessage(err, &stderr)
	}
	defer session.Close()
	listed, err := session.ListTools(ctx, nil)
	if err == nil && len(listed.Tools) == 0 {
		return errors.New("it offers no tools")
	}
	return err
}

// reasonIf returns the text at reasonKey of a JSON answer whose key has that verdict.
func reasonIf(got answer, key, verdict, reasonKey string) string {
	if got.status != 0 && got.status != 2 || !gjson.Valid(got.stdout) || gjson.Get(got.stdout, key).Str != verdict {
		return ""
	}
	return gjson.Get(got.stdout, reasonKey).Str
}
