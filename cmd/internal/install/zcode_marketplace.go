package install

import (
	"fmt"
	"path/filepath"

	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
	"github.com/focus-guard/focus-guard/cmd/internal/shellline"
	"github.com/focus-guard/focus-guard/engine"
)

// zcodePlugin is the other way in: the marketplace alone, for ZCode to install from.
func zcodePlugin(s *setup) host {
	add := shellline.Join([]string{"zcode", "plugins", "marketplace", "add", marketplaceDir(s), "--scope", "user"})
	return host{
		name: "zcode", install: writeMarketplace,
		inspect: func(s *setup) (m mount) {
			m.findRival(zcodeHooks(), m.readJSON(zcodeConfig(s)), zcodeConfig(s))
			for i := range m.rivals {
				m.rivals[i].removal = "run `focus-guard uninstall zcode`"
			}
			return m
		},
		nextStep: fmt.Sprintf("Now run:\n  %s\n  zcode plugins install %[2]s@%[2]s\n  zcode plugins enable %[2]s@%[2]s",
			add, guardName),
	}
}

type generated struct{ path, content string }

func marketplace(s *setup) []generated {
	const description = "A guard for AI coding agents"
	plugin := filepath.Join(marketplaceDir(s), "plugin")
	listing := map[string]any{
		"name": guardName, "version": engine.Version, "description": description, "source": "./plugin",
	}
	hooks := newJSON(func(doc *edit.JSON) { zcodePluginHooks().add(doc, zcodeHandler(s, "plugin")) })
	servers := newJSON(func(doc *edit.JSON) { doc.Set("mcpServers.fg", zcodeServerEntry(s)) })
	return []generated{
		{filepath.Join(marketplaceDir(s), "marketplace.json"), newJSON(func(doc *edit.JSON) {
			doc.Set("name", guardName)
			doc.Append("plugins", listing)
		})},
		{filepath.Join(plugin, ".zcode-plugin", "plugin.json"), newJSON(func(doc *edit.JSON) {
			doc.Set("name", guardName)
			doc.Set("version", engine.Version)
			doc.Set("description", description)
		})},
		{filepath.Join(plugin, "hooks", "hooks.json"), hooks},
		{filepath.Join(plugin, ".mcp.json"), servers},
		{skillFile(plugin), skill},
	}
}

func writeMarketplace(s *setup, p *plan) {
	for _, file := range marketplace(s) {
		p.write(file.path, file.content)
	}
}
