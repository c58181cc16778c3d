package hosts

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/cmd/internal/install/assets"
	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
	"github.com/focus-guard/focus-guard/cmd/internal/install/plan"
	"github.com/focus-guard/focus-guard/cmd/internal/tools"
)

func opencodeHost() Host {
	return Host{
		Name: "opencode", Install: installOpencode, Uninstall: uninstallOpencode, Inspect: inspectOpencode,
		dir: opencodeDir, Canary: opencodeCanary, NextStep: "Restart OpenCode.",
	}
}

func opencodeCanary(cwd, command string) map[string]any {
	return map[string]any{
		"hook": "tool.execute.before", "directory": cwd,
		"input":  map[string]any{"tool": "bash", "sessionID": canarySession, "callID": "canary"},
		"output": map[string]any{"args": map[string]any{"command": command}},
	}
}

const opencodeServer = "mcp." + guardName

// OpenCode loads every file in plugins/, and takes each of its exports for a plugin.
// So only this entry lies there. Between its two halves stand the command lines, as JSON.
const (
	entryHead = `// Written by "focus-guard install opencode", and removed by "focus-guard uninstall opencode".
import { hooksFor } from '../focus-guard/plugin.mjs'

const commands = `
	entryTail = `

export const FocusGuard = async context => hooksFor(context, commands)
`
)

// OpenCode follows the XDG rules on every system.
func opencodeDir(s *Setup) string {
	return filepath.Join(s.hostDir("XDG_CONFIG_HOME", ".config"), "opencode")
}

func opencodeEntry(s *Setup) string { return filepath.Join(opencodeDir(s), "plugins", guardName+".js") }

// opencodeSettings lists the files that OpenCode merges, later over earlier. Each may have comments.
func opencodeSettings(s *Setup) (files []string) {
	for _, name := range []string{"config.json", "opencode.json", "opencode.jsonc"} {
		if file := filepath.Join(opencodeDir(s), name); exists(file) {
			files = append(files, file)
		}
	}
	if len(files) == 0 {
		return []string{filepath.Join(opencodeDir(s), "opencode.json")}
	}
	return files
}

// opencodeServerFile is the last file that names the guard's server, or else the last.
func (m *Mount) opencodeServerFile(s *Setup) (file string, doc *edit.JSON) {
	for _, candidate := range slices.Backward(opencodeSettings(s)) {
		settings := m.readJSONC(candidate)
		if doc == nil || settings.Get(opencodeServer).Exists() && !doc.Get(opencodeServer).Exists() {
			file, doc = candidate, settings
		}
	}
	return file, doc
}

func installOpencode(s *Setup, p *plan.Plan) {
	commands, _ := json.Marshal(s.pluginCommands("opencode")) // only strings
	writePlugin(p, opencodeDir(s), assets.OpenCodePlugin)
	p.Write(opencodeEntry(s), entryHead+string(commands)+entryTail)
	p.Write(skillFile(opencodeDir(s)), assets.Skill)
	file, _ := new(Mount).opencodeServerFile(s)
	p.EditJSONC(file, func(doc *edit.JSON) {
		setKeys(doc, opencodeServer, map[string]any{
			"type": "local", "command": s.serverCommand(), "enabled": true, "timeout": tools.Longest.Milliseconds(),
		})
	})
}

func uninstallOpencode(s *Setup, p *plan.Plan) {
	p.Remove(opencodeEntry(s))
	removePlugin(p, opencodeDir(s))
	p.Remove(skillFile(opencodeDir(s)))
	for _, file := range opencodeSettings(s) {
		p.EditJSONC(file, func(doc *edit.JSON) { doc.Delete(opencodeServer) })
	}
}

func inspectOpencode(s *Setup) (m Mount) {
	entry := opencodeEntry(s)
	const name = guardName + ".js"
	for _, copied := range s.workspaceFiles(entry, ".opencode/plugins/"+name, ".opencode/plugin/"+name) {
		m.Rivals = append(m.Rivals, Rival{copied, "remove that file"})
	}
	if !exists(entry) {
		return m
	}
	commands, intact := readOpencodeEntry(entry)
	if !intact {
		const broken = "%s is not as install wrote it, and OpenCode skips a broken plugin silently"
		m.Report(Reinstall("opencode"), broken, entry)
		return m
	}
	m.Hooks = []Hook{{File: entry, Argv: commands.Hook}}
	m.Module = &Module{fileURL(pluginFile(opencodeDir(s))), commands}
	m.checkPlugin("opencode", opencodeDir(s), assets.OpenCodePlugin)
	m.checkCopy("opencode", skillFile(opencodeDir(s)), assets.Skill)
	m.checkOpencodeServer(s)
	if pure := strings.ToLower(os.Getenv("OPENCODE_PURE")); pure == "1" || pure == "true" {
		m.Report("unset that variable", "OPENCODE_PURE makes OpenCode run without plugins, the guard among them")
	}
	return m
}

func readOpencodeEntry(entry string) (commands PluginCommands, intact bool) {
	text, _ := plan.ReadText(entry)
	text, hasHead := strings.CutPrefix(strings.ReplaceAll(text, "\r\n", "\n"), entryHead)
	text, hasTail := strings.CutSuffix(text, entryTail)
	intact = hasHead && hasTail && json.Unmarshal([]byte(text), &commands) == nil && len(commands.Hook) > 0
	return commands, intact
}

func (m *Mount) checkOpencodeServer(s *Setup) {
	file, doc := m.opencodeServerFile(s)
	server := doc.Get(opencodeServer)
	for _, word := range server.Get("command").Array() {
		m.Server = append(m.Server, word.String())
	}
	switch enabled := server.Get("enabled"); {
	case len(m.Server) == 0:
		m.Report(Reinstall("opencode"), noServer)
	case enabled.Exists() && !enabled.Bool():
		m.Report(Reinstall("opencode"), "the MCP server is switched off in %s", file)
	case server.Get("timeout").Int() < tools.Longest.Milliseconds():
		m.Report(Reinstall("opencode"), "the MCP server's timeout in %s is too short for codex_run", file)
	}
}
