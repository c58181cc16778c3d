package install

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// What the hosts that run a JavaScript plugin in their own process have in common.
var (
	//go:embed assets/guard-client.mjs
	guardClient string
	//go:embed assets/load-plugin.mjs
	pluginLoader string
)

// pluginCommands are the command lines that a plugin is given.
type pluginCommands struct {
	Hook  []string `json:"hook"`
	Serve []string `json:"serve,omitempty"`
	Tool  []string `json:"tool,omitempty"`
}

func (s *setup) pluginCommands(hostName string) pluginCommands {
	return pluginCommands{
		Hook:  s.hookCommand(hostName, "plugin"),
		Serve: s.commandLine(s.hookProgram, "serve", "--host", hostName, "--tag", "plugin"),
	}
}

// A plugin is two files in the guard's folder under its host's.
func pluginFile(hostDir string) string { return filepath.Join(hostDir, guardName, "plugin.mjs") }
func clientFile(hostDir string) string { return filepath.Join(hostDir, guardName, "guard-client.mjs") }

func (p *plan) writePlugin(hostDir, source string) {
	p.write(clientFile(hostDir), guardClient)
	p.write(pluginFile(hostDir), source)
}

func (p *plan) removePlugin(hostDir string) {
	p.remove(pluginFile(hostDir))
	p.remove(clientFile(hostDir))
}

func (m *mount) checkPlugin(hostName, hostDir, source string) {
	m.checkCopy(hostName, pluginFile(hostDir), source)
	m.checkCopy(hostName, clientFile(hostDir), guardClient)
}

// module is a plugin as its host's settings name it.
type module struct {
	url      string
	commands pluginCommands
}

var errNoRuntime = errors.New("neither node nor bun is on PATH")

// loadModule sends the canaries through the plugin itself: a host that cannot load it goes on unguarded.
func (m *mount) loadModule(s *setup, hostName string) {
	var commands struct{ Refused, Harmless string }
	_ = json.Unmarshal(canaries, &commands) // built in, and every doctor test reads it
	switch denials, err := m.module.offer(s, hostName, commands.Refused, commands.Harmless); {
	case errors.Is(err, errNoRuntime):
		// Doctor says so, but it is no problem: a host may bring its own.
	case err != nil:
		m.report(reinstall(hostName), "the plugin %s does not load: %v", m.module.url, err)
	case denials[0] == "":
		m.report(reinstall(hostName), "the plugin did not deny the canary (%s)", commands.Refused)
	case denials[1] != "":
		m.report(reinstall(hostName), "the plugin did not pass a harmless call (%s)", commands.Harmless)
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

// offer returns the denial of each command, or "". The workspace and the state are thrown away.
func (plugin *module) offer(s *setup, hostName string, commands ...string) (denials []string, err error) {
	runtime, err := javaScriptRuntime()
	if err != nil {
		return nil, err
	}
	scratch, err := newCanaryPlace()
	if err != nil {
		return nil, err
	}
	defer s.removeCanaryPlace(scratch)
	loader := filepath.Join(scratch, "load-plugin.mjs")
	if err := os.WriteFile(loader, []byte(pluginLoader), 0o600); err != nil {
		return nil, err
	}
	config := plugin.commands.withFlags(canaryFlags(scratch)...)
	trial, _ := json.Marshal(map[string]any{
		"host": hostName, "url": plugin.url, "config": config, "cwd": scratch, "commands": commands,
	})

	ctx, cancel := context.WithTimeout(context.Background(), 2*hookTimeout)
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

func (commands pluginCommands) withFlags(flags ...string) pluginCommands {
	commands.Hook = slices.Concat(commands.Hook, flags)
	if commands.Serve != nil {
		commands.Serve = slices.Concat(commands.Serve, flags)
	}
	return commands
}

// fileURL names a module whatever its path holds: a drive letter, a # or a %.
func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}
