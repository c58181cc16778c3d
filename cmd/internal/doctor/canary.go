package doctor

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/focus-guard/focus-guard/cmd/internal/install/assets"
	"github.com/focus-guard/focus-guard/cmd/internal/install/hosts"
	"github.com/focus-guard/focus-guard/engine"
)

const mendRules = "see `focus-guard config` and `focus-guard rules check`: the mode may be observe, or a rule changed"

func canaries() (commands struct{ Refused, Harmless string }) {
	_ = json.Unmarshal(assets.Canaries, &commands) // built in, and every doctor test reads it
	return commands
}

func sendCanary(m *hosts.Mount, h hosts.Host, s *hosts.Setup, mounted hosts.Hook) {
	commands := canaries()
	switch denied, err := denies(h, s, mounted, commands.Refused); {
	case err != nil:
		m.Report(m.Renew, "the hook failed on a forbidden call: %v", err)
		return
	case !denied:
		m.Report(mendRules, "a forbidden call (%s) was not denied", commands.Refused)
	}
	if denied, err := denies(h, s, mounted, commands.Harmless); denied || err != nil {
		m.Report(mendRules, "a harmless call (%s) did not pass", commands.Harmless)
	}
}

// denies reports whether the host would learn of the guard's refusal of a command.
func denies(h hosts.Host, s *hosts.Setup, mounted hosts.Hook, command string) (bool, error) {
	if h.Canary == nil {
		h.Canary = hosts.ClaudeCanary("Bash")
	}
	if h.Denial == nil {
		h.Denial = hosts.ClaudeDenial
	}
	got, err := deliver(h, s, mounted, command)
	const mark = "[FocusGuard]" // a shell's own errors exit 2 as well
	switch {
	case strings.Contains(h.Denial(got), mark):
		return true, nil
	case mounted.Line != "" && got.Status == 1 && strings.Contains(got.Stderr, mark):
		return false, fmt.Errorf("%s turned its denial into exit status 1, so the call would run", s.Shell)
	}
	return false, err
}

// deliver runs the hook as its host would, but in a place of its own.
func deliver(h hosts.Host, s *hosts.Setup, mounted hosts.Hook, command string) (hosts.Answer, error) {
	scratch, err := newCanaryPlace()
	if err != nil {
		return hosts.Answer{}, err
	}
	defer removeCanaryPlace(s, scratch)
	moved := canaryFlags(scratch)
	argv := slices.Concat(mounted.Argv, moved)
	if mounted.Line != "" {
		argv = hosts.ThroughShell(s.Shell, mounted.Line, moved)
	}
	payload, _ := json.Marshal(h.Canary(scratch, command)) // only strings
	ctx, cancel := context.WithTimeout(context.Background(), hosts.HookTimeout)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.WaitDelay = scratch, time.Second
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(payload), &stdout, &stderr
	if err = cmd.Run(); err != nil {
		err = withMessage(err, &stderr)
	}
	return hosts.Answer{Status: cmd.ProcessState.ExitCode(), Stdout: stdout.String(), Stderr: stderr.String()}, err
}

func withMessage(err error, stderr *bytes.Buffer) error {
	firstLine, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n")
	return fmt.Errorf("%w: %s", err, cmp.Or(firstLine, "no message"))
}

func pingServer(argv []string) error {
	ctx, cancel := context.WithTimeout(context.Background(), hosts.HookTimeout)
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
