package hosts

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/tidwall/gjson"

	"github.com/focus-guard/focus-guard/cmd/internal/install/assets"
	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
	"github.com/focus-guard/focus-guard/cmd/internal/install/plan"
	"github.com/focus-guard/focus-guard/cmd/internal/tools"
	"github.com/focus-guard/focus-guard/internal/codex"
)

func codexHost() Host {
	return Host{
		Name: "codex", Install: installCodex, Uninstall: uninstallCodex, Inspect: inspectCodex, dir: codexDir,
		NextStep: "Start a new Codex session.",
	}
}

// codexDefaultTimeout goes into the trust hash of a hook that sets none, in seconds.
const codexDefaultTimeout = 600

// codexInterruptTimeout is the most that Codex gives that hook, in seconds. It warns of more, and hashes this.
const codexInterruptTimeout = 3

func codexHooks() hookTable {
	return hookTable{
		path: "hooks", events: hookEvents("SubagentStop", "Interrupt"), positional: true,
		timeouts: map[string]int{"Interrupt": codexInterruptTimeout},
	}
}

// codexDir is spelled as Codex spells it in a trust key: it resolves the links in CODEX_HOME only.
func codexDir(s *Setup) string {
	dir := s.hostDir("CODEX_HOME", ".codex")
	if resolved, err := filepath.EvalSymlinks(dir); err == nil && os.Getenv("CODEX_HOME") != "" {
		return resolved
	}
	return dir
}

func codexHooksFile(s *Setup) string { return filepath.Join(codexDir(s), "hooks.json") }
func codexConfig(s *Setup) string    { return filepath.Join(codexDir(s), "config.toml") }

func trustTable(h Hook) toml.Key {
	return toml.Key{"hooks", "state", codex.TrustKey(h.File, h.event, h.group, h.index)}
}

func trustHash(h Hook) string {
	return codex.TrustHash(h.event, h.Line, cmp.Or(int(h.entry.Get("timeout").Int()), codexDefaultTimeout))
}

// installCodex trusts the guard's hooks and no others. Codex skips an untrusted hook without a word.
func installCodex(s *Setup, p *plan.Plan) {
	var added []Hook
	p.EditJSON(codexHooksFile(s), func(doc *edit.JSON) {
		codexHooks().add(doc, shellHandler(s.hookCommand("codex", "settings")))
		added = codexHooks().find(doc, codexHooksFile(s))
	})
	set := func(key toml.Key, values map[string]any) {
		p.Edit(codexConfig(s), func(text string) (string, error) { return edit.SetTable(text, key, values) })
	}
	set(toml.Key{"mcp_servers", guardName}, s.serverKeys(map[string]any{
		"tool_timeout_sec": int(tools.Longest.Seconds()),
		"env_vars":         tools.Environment(),
		// Otherwise `codex exec` cancels the calls. The guard's own hook still judges each.
		"default_tools_approval_mode": "approve",
	}))
	for _, h := range added {
		set(trustTable(h), map[string]any{"trusted_hash": trustHash(h), "enabled": true})
	}
	p.Write(skillFile(codexDir(s)), assets.Skill)
}

func uninstallCodex(s *Setup, p *plan.Plan) {
	tables := []toml.Key{{"mcp_servers", guardName}}
	p.EditJSON(codexHooksFile(s), func(doc *edit.JSON) {
		for _, h := range codexHooks().find(doc, codexHooksFile(s)) {
			tables = append(tables, trustTable(h))
		}
		codexHooks().remove(doc)
	})
	for _, key := range tables {
		p.Edit(codexConfig(s), func(text string) (string, error) { return edit.DeleteTable(text, key) })
	}
	p.Remove(skillFile(codexDir(s)))
}

func inspectCodex(s *Setup) (m Mount) {
	m.Hooks = codexHooks().find(m.readJSON(codexHooksFile(s)), codexHooksFile(s))
	config := m.readTOML(codexConfig(s))
	m.findRival(codexHooks(), config, codexConfig(s))
	for _, file := range s.workspaceFiles(codexHooksFile(s), ".codex/hooks.json") {
		m.findRival(codexHooks(), m.readJSON(file), file)
	}
	switchedOffIn := ""
	if config.Get("features.hooks").Type == gjson.False {
		switchedOffIn = codexConfig(s)
	}
	for _, file := range s.workspaceFiles(codexConfig(s), ".codex/config.toml") {
		doc := m.readTOML(file)
		m.findRival(codexHooks(), doc, file)
		if doc.Get("features.hooks").Type == gjson.False {
			switchedOffIn = file
		}
	}
	if !m.Installed() {
		return m
	}
	if switchedOffIn != "" {
		m.Report("remove that line", "features.hooks = false in %s switches the guard off", switchedOffIn)
	}
	m.checkHooks("codex", codexHooks())
	m.checkTrust(config.Get("hooks.state").Map())
	server := config.Get("mcp_servers." + guardName)
	m.checkServer("codex", server, 1000*server.Get("tool_timeout_sec").Int())
	m.checkCopy("codex", skillFile(codexDir(s)), assets.Skill)
	return m
}

func (m *Mount) checkTrust(states map[string]gjson.Result) {
	var skipped []string
	for _, h := range m.Hooks {
		state := states[codex.TrustKey(h.File, h.event, h.group, h.index)]
		if state.Get("trusted_hash").Str != trustHash(h) || state.Get("enabled").Type == gjson.False {
			skipped = append(skipped, h.event)
		}
	}
	if len(skipped) > 0 {
		events := strings.Join(skipped, ", ")
		m.Report(Reinstall("codex"), "Codex skips these hooks as untrusted or disabled: %s", events)
	}
}

// readTOML reads a TOML file as the JSON that means the same.
func (m *Mount) readTOML(path string) *edit.JSON {
	values := map[string]any{}
	text, err := plan.ReadText(path)
	if err == nil {
		_, err = toml.Decode(text, &values)
	}
	if err != nil {
		m.Report(mendFile, "%s: %v", path, err)
	}
	data, _ := json.Marshal(values) // only nan and inf fail, and then the file reads as empty
	doc, _ := edit.ParseJSON(string(data))
	return doc
}
