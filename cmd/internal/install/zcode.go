package install

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tidwall/gjson"

	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
	"github.com/focus-guard/focus-guard/cmd/internal/tools"
)

func zcodeHost() host {
	return host{
		name: "zcode", install: installZCode, uninstall: uninstallZCode, inspect: inspectZCode,
		nextStep: "Start a new ZCode session. " +
			"Do not also install the plugin from the marketplace: that is the other way in (--plugin).",
	}
}

const zcodeServer = "mcp.servers." + guardName

// One event that ZCode does not know would void the user's whole file.
func zcodeHooks() hookTable {
	return hookTable{path: "hooks.events", events: hookEvents("PostToolUseFailure")}
}

func zcodePluginHooks() hookTable { return hookTable{path: "hooks", events: zcodeHooks().events} }

func zcodeDir(s *setup) string       { return filepath.Join(s.userHome, ".zcode") }
func zcodeConfig(s *setup) string    { return filepath.Join(zcodeDir(s), "cli", "config.json") }
func marketplaceDir(s *setup) string { return filepath.Join(s.guardHome, "zcode-marketplace") }

func zcodeHandler(s *setup, tag string) handler {
	argv := s.hookCommand("zcode", tag)
	return handler{Type: "process", Command: argv[0], Args: argv[1:], TimeoutMs: int(hookTimeout.Milliseconds())}
}

func zcodeServerEntry(s *setup) map[string]any {
	return s.serverKeys(map[string]any{"type": "stdio", "timeoutMs": tools.Longest.Milliseconds(), "alwaysLoad": true})
}

func installZCode(s *setup, p *plan) {
	p.editJSON(zcodeConfig(s), func(doc *edit.JSON) {
		if flaws := zcodeFlaws(doc); len(flaws) > 0 {
			cause := fmt.Errorf("ZCode does not know %s, so it drops the whole file: remove that", flaws[0])
			p.refuse(zcodeConfig(s), cause)
		}
		all := len(doc.Get("hooks.events.@values.@flatten.#.hooks|@flatten").Array())
		if !doc.Get("hooks.enabled").Bool() && all > len(zcodeHooks().find(doc, "")) {
			const mend = "set hooks.enabled yourself, or use --plugin"
			p.refuse(zcodeConfig(s), errors.New("switching hooks on would also start your other hooks: "+mend))
		}
		doc.Set("hooks.enabled", true)
		zcodeHooks().add(doc, zcodeHandler(s, "settings"))
		setKeys(doc, zcodeServer, zcodeServerEntry(s))
	})
	p.write(skillFile(zcodeDir(s)), skill)
	writeMarketplace(s, p)
}

func uninstallZCode(s *setup, p *plan) {
	p.editJSON(zcodeConfig(s), func(doc *edit.JSON) {
		doc.Delete(zcodeServer)
		if len(zcodeHooks().find(doc, "")) == 0 {
			return
		}
		zcodeHooks().remove(doc)
		if !doc.Get("hooks.events").Exists() {
			doc.Delete("hooks.enabled")
		}
	})
	p.remove(skillFile(zcodeDir(s)))
	for _, file := range marketplace(s) {
		p.remove(file.path)
	}
}

func inspectZCode(s *setup) (m mount) {
	config := m.readJSON(zcodeConfig(s))
	m.hooks = zcodeHooks().find(config, zcodeConfig(s))
	if copied := zcodePluginCopy(s); len(copied) > 0 {
		m.rivals = append(m.rivals, rival{copied[0].file, "uninstall the focus-guard plugin in ZCode"})
		if !m.installed() {
			m.plugin = copied
			m.checkZCodeSchema(config, zcodeConfig(s))
			m.checkZCodePlugin(config, zcodeConfig(s), true)
		}
	}
	for _, file := range s.workspaceFiles(zcodeConfig(s), ".zcode/config.json", "zcode.json") {
		doc := m.readJSON(file)
		m.findRival(zcodeHooks(), doc, file)
		if len(m.plugin) > 0 {
			m.checkZCodePlugin(doc, file, false)
		} else if m.installed() && doc.Get("hooks.enabled").Type == gjson.False {
			m.report("remove that setting", "hooks are switched off in %s", file)
		}
	}
	if !m.installed() {
		return m
	}
	if !config.Get("hooks.enabled").Bool() {
		m.report("set hooks.enabled to true", "hooks are switched off in %s", zcodeConfig(s))
	}
	m.checkZCodeSchema(config, zcodeConfig(s))
	m.checkHooks("zcode", zcodeHooks())
	m.checkZCodeServer(config.Get(zcodeServer))
	m.checkCopy("zcode", skillFile(zcodeDir(s)), skill)
	return m
}

// zcodePluginCopy finds the hooks in the copy that ZCode makes of an installed plugin.
func zcodePluginCopy(s *setup) (hooks []hook) {
	cache := filepath.Join(zcodeDir(s), "cli", "plugins", "cache")
	names, _ := doublestar.Glob(os.DirFS(cache), "**/hooks/hooks.json", doublestar.WithNoFollow())
	for _, name := range names {
		file := filepath.Join(cache, name)
		hooks = append(hooks, zcodePluginHooks().find(new(mount).readJSON(file), file)...)
	}
	return hooks
}
