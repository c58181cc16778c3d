package hosts

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/focus-guard/focus-guard/cmd/internal/install/assets"
	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
	"github.com/focus-guard/focus-guard/cmd/internal/install/plan"
	"github.com/focus-guard/focus-guard/cmd/internal/tools"
)

func cursorHost() Host {
	return Host{
		Name: "cursor", Install: installCursor, Uninstall: uninstallCursor, Inspect: inspectCursor, dir: cursorDir,
		Canary: cursorCanary,
		Denial: func(got Answer) string { return reasonIf(got, "permission", "deny", "user_message") },
		NextStep: "Start a new Cursor chat. This host is supported from its documentation only, " +
			"so check afterwards that `focus-guard doctor` has heard from it.",
	}
}

func cursorCanary(cwd, command string) map[string]any {
	return map[string]any{
		"hook_event_name": "preToolUse", "conversation_id": canarySession, "workspace_roots": []string{cwd}, "cwd": cwd,
		"tool_name": "Shell", "tool_input": map[string]any{"command": command}, "tool_use_id": "canary",
	}
}

func cursorHooks() flatHooks {
	return flatHooks{lineKeys: []string{"command"}, events: []string{
		"sessionStart", "beforeSubmitPrompt", "preToolUse", "postToolUse", "postToolUseFailure", "afterAgentResponse",
		"stop", "subagentStop", "preCompact",
	}}
}

func cursorDir(s *Setup) string       { return filepath.Join(s.userHome, ".cursor") }
func cursorHooksFile(s *Setup) string { return filepath.Join(cursorDir(s), "hooks.json") }
func cursorServers(s *Setup) string   { return filepath.Join(cursorDir(s), "mcp.json") }

func cursorFiles(s *Setup) flatFiles {
	return flatFiles{table: cursorHooks(), hooks: cursorHooksFile(s), servers: cursorServers(s), dir: cursorDir(s)}
}

// installCursor sets no failClosed, with which the guard's silence would block the call.
func installCursor(s *Setup, p *plan.Plan) {
	entry := shellHandler(s.hookCommand("cursor", "settings"))
	cursorFiles(s).install(p, map[string]any{"command": entry.Command, "timeout": entry.Timeout}, s.serverKeys(nil))
}

func uninstallCursor(s *Setup, p *plan.Plan) { cursorFiles(s).uninstall(p) }

func inspectCursor(s *Setup) (m Mount) {
	user := cursorHooksFile(s)
	doc := m.readJSON(user)
	m.Hooks = cursorHooks().find(doc, user)
	for _, file := range s.workspaceFiles(user, ".cursor/hooks.json") {
		cursorHooks().findRival(&m, file)
	}
	if !m.Installed() {
		return m
	}
	m.checkHooks("cursor", hookTable{events: cursorHooks().events})
	m.checkCursorLoads(user, doc)
	if slices.ContainsFunc(m.Hooks, func(h Hook) bool { return h.entry.Get("failClosed").Bool() }) {
		m.Report(Reinstall("cursor"), "with failClosed, Cursor blocks the calls to which the guard has no objection")
	}
	// Cursor's entry has no timeout to check.
	m.checkServer("cursor", m.readJSONC(cursorServers(s)).Get(serverEntry), tools.Longest.Milliseconds())
	m.checkCopy("cursor", skillFile(cursorDir(s)), assets.Skill)
	return m
}

// checkCursorLoads reports what makes Cursor skip the whole file without a word.
func (m *Mount) checkCursorLoads(file string, doc *edit.JSON) {
	if info, err := os.Lstat(file); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		m.Report("put the file itself there", "%s is a symbolic link, which Cursor is reported not to load", file)
	}
	for event, entries := range doc.Get("hooks").ForEach {
		if !entries.IsArray() || slices.ContainsFunc(entries.Array(), isMalformedCursorHook) {
			m.Report("correct that entry", "a malformed %s hook makes Cursor drop all of %s", event.Str, file)
		}
	}
}

func isMalformedCursorHook(entry gjson.Result) bool {
	matcher := entry.Get("matcher")
	hasOddMatcher := matcher.Exists() && matcher.Type != gjson.String
	runsNothing := entry.Get("command").Str == "" && entry.Get("prompt").Str == ""
	return hasOddMatcher || runsNothing
}
