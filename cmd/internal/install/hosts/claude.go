package hosts

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/focus-guard/focus-guard/cmd/internal/install/assets"
	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
	"github.com/focus-guard/focus-guard/cmd/internal/install/plan"
	"github.com/focus-guard/focus-guard/cmd/internal/tools"
)

func claudeHost() Host {
	return Host{
		Name: "claude", Install: installClaude, Uninstall: uninstallClaude, Inspect: inspectClaude, dir: claudeDir,
		NextStep: "Start a new Claude Code session.",
	}
}

const claudeUsualName = "/.claude/settings.json"

const claudeServer = "mcpServers." + guardName

// claudeNewEvents are those that an older Claude Code does not know.
var claudeNewEvents = []string{"PreSkillShellCommand", "Interrupt"}

func claudeHooks() hookTable {
	return hookTable{path: "hooks", events: hookEvents("PostToolUseFailure", "SubagentStop")}
}

// claudeHooksHere adds the new events, where the host knows them.
func claudeHooksHere() hookTable {
	table := claudeHooks()
	if !claudePredatesNewEvents() {
		table.events = append(table.events, claudeNewEvents...)
	}
	return table
}

// claudePermissions are the guard's tools that need no prompt, since `claude -p` would refuse
// them. They only file a request or read. Those that start or switch Codex keep their prompt.
func claudePermissions() []string {
	const prefix = "mcp__" + guardName + "__"
	return []string{prefix + "fg_apply", prefix + "fg_appeal", prefix + "codex_status"}
}

func claudeRuleIndex(doc *edit.JSON, rule string) int {
	return slices.IndexFunc(doc.Get("permissions.allow").Array(), func(r gjson.Result) bool { return r.Str == rule })
}

func claudeDir(s *Setup) string      { return s.hostDir("CLAUDE_CONFIG_DIR", ".claude") }
func claudeSettings(s *Setup) string { return filepath.Join(claudeDir(s), "settings.json") }

// claudeServers is the file with the user's MCP servers, which by default is beside the folder.
func claudeServers(s *Setup) string {
	return filepath.Join(s.hostDir("CLAUDE_CONFIG_DIR", ""), ".claude.json")
}

func installClaude(s *Setup, p *plan.Plan) {
	// Older versions ignore args, but on Windows there is no telling which shell would get a string.
	argv := s.hookCommand("claude", "settings")
	entry := shellHandler(argv)
	if runtime.GOOS == "windows" {
		entry.Command, entry.Args = argv[0], denyingInJSON(argv[1:])
	}
	p.EditJSON(claudeSettings(s), func(doc *edit.JSON) {
		refuseFlawed(p, s.flaws(claudeUsualName, doc), claudeSettings(s))
		table := claudeHooksHere()
		for _, event := range claudeNewEvents {
			if !slices.Contains(table.events, event) {
				table.removeAll(doc, onEvent(table.find(doc, ""), event))
			}
		}
		table.add(doc, entry)
		for _, rule := range claudePermissions() {
			if claudeRuleIndex(doc, rule) < 0 {
				doc.Append("permissions.allow", rule)
			}
		}
	})
	p.EditJSON(claudeServers(s), func(doc *edit.JSON) {
		server := s.serverKeys(map[string]any{"type": "stdio", "timeout": tools.Longest.Milliseconds()})
		setKeys(doc, claudeServer, server)
	})
	p.Write(skillFile(claudeDir(s)), assets.Skill)
}

func uninstallClaude(s *Setup, p *plan.Plan) {
	p.EditJSON(claudeSettings(s), func(doc *edit.JSON) {
		claudeHooks().remove(doc)
		for _, rule := range slices.Backward(claudePermissions()) {
			if i := claudeRuleIndex(doc, rule); i >= 0 {
				doc.Delete(fmt.Sprint("permissions.allow.", i))
			}
		}
	})
	p.EditJSON(claudeServers(s), func(doc *edit.JSON) { doc.Delete(claudeServer) })
	p.Remove(skillFile(claudeDir(s)))
}

func inspectClaude(s *Setup) (m Mount) {
	user := claudeSettings(s)
	docs := map[string]*edit.JSON{user: m.readJSON(user)}
	m.Hooks = claudeHooks().find(docs[user], user)
	others := s.workspaceFiles(user, ".claude/settings.json", ".claude/settings.local.json")
	for _, file := range others {
		docs[file] = m.readJSON(file)
		m.findRival(claudeHooks(), docs[file], file)
	}
	if !m.Installed() {
		return m
	}
	m.checkClaudeSwitches(append([]string{user}, others...), docs)
	m.checkClaudeEvents(user)
	m.checkFlaws(s.flaws(claudeUsualName, docs[user]), user)
	for _, rule := range claudePermissions() {
		if claudeRuleIndex(docs[user], rule) < 0 {
			m.Report(Reinstall("claude"), "%s is not pre-approved, so `claude -p` refuses it", rule)
			break
		}
	}
	server := m.readJSON(claudeServers(s)).Get(claudeServer)
	m.checkServer("claude", server, server.Get("timeout").Int())
	m.checkCopy("claude", skillFile(claudeDir(s)), assets.Skill)
	return m
}
