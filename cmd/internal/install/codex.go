package install

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/tidwall/gjson"

	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
	"github.com/focus-guard/focus-guard/cmd/internal/tools"
	"github.com/focus-guard/focus-guard/internal/codex"
)

func codexHost() host {
	return host{
		name: "codex", install: installCodex, uninstall: uninstallCodex, inspect: inspectCodex, dir: codexDir,
		nextStep: "Start a new Codex session.",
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
func codexDir(s *setup) string {
	dir := s.hostDir("CODEX_HOME", ".codex")
	if resolved, err := filepath.EvalSymlinks(dir); err == nil && os.Getenv("CODEX_HOME") != "" {
		return resolved
	}
	return dir
}

func codexHooksFile(s *setup) string { return filepath.Join(codexDir(s), "hooks.json") }
func codexConfig(s *setup) string    { return filepath.Join(codexDir(s), "config.toml") }

func trustTable(h hook) toml.Key {
	return toml.Key{"hooks", "state", codex.TrustKey(h.file, h.event, h.group, h.index)}
}

func trustHash(h hook) string {
	return codex.TrustHash(h.event, h.line, cmp.Or(int(h.entry.Get("timeout").Int()), codexDefaultTimeout))
}

// installCodex trusts the guard's hooks and no others. Codex skips an untrusted hook without a word.
func installCodex(s *setup, p *plan) {
	var added []hook
	p.editJSON(codexHooksFile(s), func(doc *edit.JSON) {
		codexHooks().add(doc, shellHandler(s.hookCommand("codex", "settings")))
		added = codexHooks().find(doc, codexHooksFile(s))
	})
	set := func(key toml.Key, values map[string]any) {
		p.edit(codexConfig(s), func(text string) (string, error) { return edit.SetTable(text, key, values) })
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
	p.write(skillFile(codexDir(s)), skill)
}

func uninstallCodex(s *setup, p *plan) {
	tables := []toml.Key{{"mcp_servers", guardName}}
	p.editJSON(codexHooksFile(s), func(doc *edit.JSON) {
		for _, h := range codexHooks().find(doc, codexHooksFile(s)) {
			tables = append(tables, trustTable(h))
		}
		codexHooks().remove(doc)
	})
	for _, key := range tables {
		p.edit(codexConfig(s), func(text string) (string, error) { return edit.DeleteTable(text, key) })
	}
	p.remove(skillFile(codexDir(s)))
}

func inspectCodex(s *setup) (m mount) {
	m.hooks = codexHooks().find(m.readJSON(codexHooksFile(s)), codexHooksFile(s))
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
	if !m.installed() {
		return m
	}
	if switchedOffIn != "" {
		m.report("remove that line", "features.hooks = false in %s switches the guard off", switchedOffIn)
	}
	m.checkHooks("codex", codexHooks())
	m.checkTrust(config.Get("hooks.state").Map())
	server := config.Get("mcp_servers." + guardName)
	m.checkServer("codex", server, 1000*server.Get("tool_timeout_sec").Int())
	m.checkCopy("codex", skillFile(codexDir(s)), skill)
	return m
}

func (m *mount) checkTrust(states map[string]gjson.Result) {
	var skipped []string
	for _, h := range m.hooks {
		state := states[codex.TrustKey(h.file, h.event, h.group, h.index)]
		if state.Get("trusted_hash").Str != trustHash(h) || state.Get("enabled").Type == gjson.False {
			skipped = append(skipped, h.event)
		}
	}
	if len(skipped) > 0 {
		events := strings.Join(skipped, ", ")
		m.report(reinstall("codex"), "Codex skips these hooks as untrusted or disabled: %s", events)
	}
}

// readTOML reads a TOML file as the JSON that means the same.
func (m *mount) readTOML(path string) *edit.JSON {
	values := map[string]any{}
	text, err := readText(path)
	if err == nil {
		_, err = toml.Decode(text, &values)
	}
	if err != nil {
		m.report(mendFile, "%s: %v", path, err)
	}
	data, _ := json.Marshal(values) // only nan and inf fail, and then the file reads as empty
	doc, _ := edit.ParseJSON(string(data))
	return doc
}
