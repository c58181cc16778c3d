package install

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/focus-guard/focus-guard/cmd/internal/shellline"
	"github.com/focus-guard/focus-guard/engine"
)

// canaries names a command that the rules must refuse and one that they must pass. Neither is run.
//
//go:embed assets/canary.json
var canaries []byte

const mendRules = "see `focus-guard config` and `focus-guard rules check`: the mode may be observe, or a rule changed"

func (m *mount) sendCanary(hostName string, h hook) {
	var commands struct{ Refused, Harmless string }
	_ = json.Unmarshal(canaries, &commands) // built in, and every doctor test reads it
	switch denied, err := deliver(hostName, h, commands.Refused); {
	case err != nil:
		m.report(reinstall(hostName), "the hook failed on the canary: %v", err)
		return
	case !denied:
		m.report(mendRules, "the canary (%s) was not denied", commands.Refused)
	}
	if denied, err := deliver(hostName, h, commands.Harmless); denied || err != nil {
		m.report(mendRules, "a harmless call (%s) did not pass", commands.Harmless)
	}
}

// deliver runs the hook as its host would, but with a workspace and a state
// folder of its own, so that nothing shows in the user's sessions or log.
func deliver(hostName string, h hook, command string) (denied bool, err error) {
	scratch, err := os.MkdirTemp("", "focus-guard-canary-")
	if err != nil {
		return false, err
	}
	defer os.RemoveAll(scratch)
	// With this the search for a workspace ends here, even if the temporary folder is in a repository.
	if err := os.WriteFile(filepath.Join(scratch, ".git"), nil, 0o600); err != nil {
		return false, err
	}
	moved := []string{"--tag", "canary", "--state-dir", filepath.Join(scratch, "state")}
	argv := slices.Concat(h.argv, moved)
	if h.line != "" && runtime.GOOS != "windows" {
		argv = []string{"/bin/sh", "-c", h.line + " " + shellline.Join(moved)}
	}
	ctx, cancel := context.WithTimeout(context.Background(), hookTimeout)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stderr, cmd.WaitDelay = scratch, bytes.NewReader(canaryPayload(hostName, scratch, command)), &stderr, time.Second
	if err = cmd.Run(); err == nil {
		return false, nil
	}
	// A shell's own errors exit 2 as well.
	if cmd.ProcessState.ExitCode() == 2 && strings.Contains(stderr.String(), "[FocusGuard]") {
		return true, nil
	}
	return false, withMessage(err, &stderr)
}

func withMessage(err error, stderr *bytes.Buffer) error {
	firstLine, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n")
	return fmt.Errorf("%w: %s", err, cmp.Or(firstLine, "no message"))
}

func canaryPayload(hostName, cwd, command string) []byte {
	const session, call = "focus-guard-canary", "canary"
	args := map[string]any{"command": command}
	payload := map[string]any{
		"hook_event_name": "PreToolUse", "session_id": session, "cwd": cwd,
		"tool_name": "Bash", "tool_input": args, "tool_use_id": call,
	}
	switch hostName {
	case "dsh-bridge":
		payload["tool_name"] = "bash"
	case "dsh":
		payload = map[string]any{
			"seam": "pre-execute", "header": map[string]any{"id": session, "cwd": cwd},
			"name": "bash", "arguments": args, "callId": call,
		}
	}
	data, _ := json.Marshal(payload) // only strings
	return data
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
