package doctor

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/focus-guard/focus-guard/cmd/internal/install/assets"
	"github.com/focus-guard/focus-guard/cmd/internal/install/hosts"
)

var errNoRuntime = errors.New("neither node nor bun is on PATH")

// loadModule sends the canaries through the plugin itself: a host that cannot load it goes on unguarded.
func loadModule(m *hosts.Mount, s *hosts.Setup, hostName string) {
	commands := canaries()
	switch denials, err := tryModule(m.Module, s, hostName, commands.Refused, commands.Harmless); {
	case errors.Is(err, errNoRuntime):
		// Doctor says so, but it is no problem: a host may bring its own.
	case err != nil:
		m.Report(m.Renew, "the plugin %s does not load: %v", m.Module.URL, err)
	case denials[0] == "":
		m.Report(m.Renew, "the plugin did not deny a forbidden call (%s)", commands.Refused)
	case denials[1] != "":
		m.Report(m.Renew, "the plugin did not pass a harmless call (%s)", commands.Harmless)
	}
}

func javaScriptRuntime() (string, error) {
	for _, name := range []string{"node", "bun"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errNoRuntime
}

// tryModule returns the denial of each command, or "". The workspace and the state are thrown away.
func tryModule(plugin *hosts.Module, s *hosts.Setup, host string, commands ...string) (denials []string, err error) {
	runtime, err := javaScriptRuntime()
	if err != nil {
		return nil, err
	}
	scratch, err := newCanaryPlace()
	if err != nil {
		return nil, err
	}
	defer removeCanaryPlace(s, scratch)
	loader := filepath.Join(scratch, "load-plugin.mjs")
	if err := os.WriteFile(loader, []byte(assets.PluginLoader), 0o600); err != nil {
		return nil, err
	}
	config := withFlags(plugin.Commands, canaryFlags(scratch)...)
	trial, _ := json.Marshal(map[string]any{
		"host": host, "url": plugin.URL, "config": config, "cwd": scratch, "commands": commands,
	})

	ctx, cancel := context.WithTimeout(context.Background(), 2*hosts.HookTimeout)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, runtime, loader)
	cmd.Stdin, cmd.Stderr, cmd.WaitDelay = bytes.NewReader(trial), &stderr, time.Second
	printed, err := cmd.Output()
	if err == nil && (json.Unmarshal(printed, &denials) != nil || len(denials) != len(commands)) {
		err = errors.New("it gave no answers")
	}
	if err != nil {
		return nil, withMessage(err, &stderr)
	}
	return denials, nil
}

func withFlags(commands hosts.PluginCommands, flags ...string) hosts.PluginCommands {
	commands.Hook = slices.Concat(commands.Hook, flags)
	if commands.Serve != nil {
		commands.Serve = slices.Concat(commands.Serve, flags)
	}
	return commands
}
