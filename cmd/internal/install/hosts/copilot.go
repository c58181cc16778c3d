package hosts

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/focus-guard/focus-guard/cmd/internal/install/assets"
	"github.com/focus-guard/focus-guard/cmd/internal/install/plan"
	"github.com/focus-guard/focus-guard/cmd/internal/tools"
)

func copilotHost() Host {
	return Host{
		Name: "copilot", Install: installCopilot, Uninstall: uninstallCopilot, Inspect: inspectCopilot, dir: copilotDir,
		Canary: copilotCanary, NextStep: "Start a new Copilot CLI session.",
		Denial: func(got Answer) string {
			return reasonIf(got, "permissionDecision", "deny", "permissionDecisionReason")
		},
	}
}

func copilotCanary(cwd, command string) map[string]any {
	return map[string]any{
		"sessionId": canarySession, "timestamp": 0, "cwd": cwd,
		"toolName": "bash", "toolArgs": map[string]any{"command": command},
	}
}

// The events have Copilot's own names: under Claude Code's, several tools would share one name.
func copilotHooks() flatHooks {
	shell := "bash"
	if runtime.GOOS == "windows" {
		shell = "powershell"
	}
	return flatHooks{lineKeys: []string{shell, "command"}, events: []string{
		"sessionStart", "userPromptSubmitted", "preToolUse", "postToolUse", "postToolUseFailure", "agentStop",
		"subagentStop", "preCompact",
	}}
}

func copilotDir(s *Setup) string { return s.hostDir("COPILOT_HOME", ".copilot") }
func copilotHooksFile(s *Setup) string {
	return filepath.Join(copilotDir(s), "hooks", guardName+".json")
}
func copilotServers(s *Setup) string { return filepath.Join(copilotDir(s), "mcp-config.json") }

// copilotHandler always exits 0: on any other status Copilot refuses the call.
func copilotHandler(argv []string) map[string]any {
	line := shellHandler(argv).Command
	entry := map[string]any{"type": "command", "timeoutSec": int(HookTimeout.Seconds())}
	if runtime.GOOS == "windows" {
		entry["powershell"] = line + powerShellFallback
	} else {
		entry["bash"] = failingWith(0, line)
	}
	return entry
}

func copilotFiles(s *Setup) flatFiles {
	return flatFiles{table: copilotHooks(), hooks: copilotHooksFile(s), servers: copilotServers(s), dir: copilotDir(s)}
}

func installCopilot(s *Setup, p *plan.Plan) {
	server := s.serverKeys(map[string]any{
		"type": "local", "tools": []string{"*"}, "timeout": tools.Longest.Milliseconds(),
	})
	copilotFiles(s).install(p, copilotHandler(s.hookCommand("copilot", "settings")), server)
}

func uninstallCopilot(s *Setup, p *plan.Plan) { copilotFiles(s).uninstall(p) }

func inspectCopilot(s *Setup) (m Mount) {
	own := copilotHooksFile(s)
	doc := m.readJSON(own)
	m.Hooks = copilotHooks().find(doc, own)
	settings := append(s.workspaceFiles(own, ".github/copilot/settings.json", ".github/copilot/settings.local.json"),
		filepath.Join(copilotDir(s), "settings.json"), filepath.Join(copilotDir(s), "config.json"))
	hookFiles := jsonFilesIn(filepath.Dir(own), filepath.Join(s.Workspace, ".github", "hooks"))
	for _, file := range append(hookFiles, settings...) {
		if file != own {
			copilotHooks().findRival(&m, file)
		}
	}
	if !m.Installed() {
		return m
	}
	m.checkDisableAllHooks(own, doc)
	for _, file := range settings {
		m.checkDisableAllHooks(file, new(Mount).readJSONC(file)) // a broken one was reported above
	}
	m.checkHooks("copilot", hookTable{events: copilotHooks().events})
	server := m.readJSONC(copilotServers(s)).Get(serverEntry)
	m.checkServer("copilot", server, server.Get("timeout").Int())
	m.checkCopy("copilot", skillFile(copilotDir(s)), assets.Skill)
	return m
}

func jsonFilesIn(dirs ...string) (files []string) {
	for _, dir := range dirs {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if strings.HasSuffix(entry.Name(), ".json") && !entry.IsDir() {
				files = append(files, filepath.Join(dir, entry.Name()))
			}
		}
	}
	return files
}
