package hosts

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tidwall/gjson"

	"github.com/focus-guard/focus-guard/cmd/internal/install/assets"
	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
	"github.com/focus-guard/focus-guard/cmd/internal/install/plan"
	"github.com/focus-guard/focus-guard/cmd/internal/tools"
)

func zcodeHost() Host {
	return Host{
		Name: "zcode", Install: installZCode, Uninstall: uninstallZCode, Inspect: inspectZCode,
		NextStep: "Start a new ZCode session. " +
			"Do not also install the plugin from the marketplace: that is the other way in (--plugin).",
	}
}

const zcodeServer = "mcp.servers." + guardName

// One event that ZCode does not know would void the user's whole file.
func zcodeHooks() hookTable {
	return hookTable{path: "hooks.events", events: hookEvents("PostToolUseFailure")}
}

func zcodePluginHooks() hookTable { return hookTable{path: "hooks", events: zcodeHooks().events} }

func zcodeDir(s *Setup) string       { return filepath.Join(s.userHome, ".zcode") }
func zcodeConfig(s *Setup) string    { return filepath.Join(zcodeDir(s), "cli", "config.json") }
func marketplaceDir(s *Setup) string { return filepath.Join(s.GuardHome, "zcode-marketplace") }

func zcodeHandler(s *Setup, tag string) handler {
	argv := s.hookCommand("zcode", tag)
	return handler{Type: "process", Command: argv[0], Args: argv[1:], TimeoutMs: int(HookTimeout.Milliseconds())}
}

func zcodeServerEntry(s *Setup) map[string]any {
	return s.serverKeys(map[string]any{"type": "stdio", "timeoutMs": tools.Longest.Milliseconds(), "alwaysLoad": true})
}

func installZCode(s *Setup, p *plan.Plan) {
	p.EditJSON(zcodeConfig(s), func(doc *edit.JSON) {
		refuseFlawed(p, s.flaws(zcodeConfig(s), doc), zcodeConfig(s))
		all := len(doc.Get("hooks.events.@values.@flatten.#.hooks|@flatten").Array())
		if !doc.Get("hooks.enabled").Bool() && all > len(zcodeHooks().find(doc, "")) {
			const mend = "set hooks.enabled yourself, or use --plugin"
			p.Refuse(zcodeConfig(s), errors.New("switching hooks on would also start your other hooks: "+mend))
		}
		doc.Set("hooks.enabled", true)
		zcodeHooks().add(doc, zcodeHandler(s, "settings"))
		setKeys(doc, zcodeServer, zcodeServerEntry(s))
	})
	p.Write(skillFile(zcodeDir(s)), assets.Skill)
	writeMarketplace(s, p)
}

func uninstallZCode(s *Setup, p *plan.Plan) {
	p.EditJSON(zcodeConfig(s), func(doc *edit.JSON) {
		doc.Delete(zcodeServer)
		if len(zcodeHooks().find(doc, "")) == 0 {
			return
		}
		zcodeHooks().remove(doc)
		if !doc.Get("hooks.events").Exists() {
			doc.Delete("hooks.enabled")
		}
	})
	p.Remove(skillFile(zcodeDir(s)))
	for _, file := range marketplace(s) {
		p.Remove(file.path)
	}
}

func inspectZCode(s *Setup) (m Mount) {
	config := m.readJSON(zcodeConfig(s))
	m.Hooks = zcodeHooks().find(config, zcodeConfig(s))
	if copied := zcodePluginCopy(s); len(copied) > 0 {
		m.Rivals = append(m.Rivals, Rival{copied[0].File, "uninstall the focus-guard plugin in ZCode"})
		if !m.Installed() {
			m.Plugin, m.Renew = copied, Reinstall("zcode --plugin")
			m.checkFlaws(s.flaws(zcodeConfig(s), config), zcodeConfig(s))
			m.checkZCodePlugin(config, zcodeConfig(s), true)
		}
	}
	for _, file := range s.workspaceFiles(zcodeConfig(s), ".zcode/config.json", "zcode.json") {
		doc := m.readJSON(file)
		m.findRival(zcodeHooks(), doc, file)
		if len(m.Plugin) > 0 {
			m.checkZCodePlugin(doc, file, false)
		} else if m.Installed() && doc.Get("hooks.enabled").Type == gjson.False {
			m.Report("remove that setting", "hooks are switched off in %s", file)
		}
	}
	if !m.Installed() {
		return m
	}
	if !config.Get("hooks.enabled").Bool() {
		m.Report("set hooks.enabled to true", "hooks are switched off in %s", zcodeConfig(s))
	}
	m.checkFlaws(s.flaws(zcodeConfig(s), config), zcodeConfig(s))
	m.checkHooks("zcode", zcodeHooks())
	m.checkZCodeServer(config.Get(zcodeServer))
	m.checkCopy("zcode", skillFile(zcodeDir(s)), assets.Skill)
	return m
}

// zcodePluginCopy finds the hooks in the copy that ZCode makes of an installed plugin.
func zcodePluginCopy(s *Setup) (hooks []Hook) {
	cache := filepath.Join(zcodeDir(s), "cli", "plugins", "cache")
	names, _ := doublestar.Glob(os.DirFS(cache), "**/hooks/hooks.json", doublestar.WithNoFollow())
	for _, name := range names {
		file := filepath.Join(cache, name)
		hooks = append(hooks, zcodePluginHooks().find(new(Mount).readJSON(file), file)...)
	}
	return hooks
}
