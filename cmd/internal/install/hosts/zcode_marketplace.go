package hosts

import (
	"fmt"
	"path/filepath"

	"github.com/focus-guard/focus-guard/cmd/internal/install/assets"
	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
	"github.com/focus-guard/focus-guard/cmd/internal/install/plan"
	"github.com/focus-guard/focus-guard/cmd/internal/shellline"
	"github.com/focus-guard/focus-guard/engine"
)

// ZCodePlugin is the other way in: the marketplace alone, for ZCode to install from.
func ZCodePlugin(s *Setup) Host {
	add := shellline.Join([]string{"zcode", "plugins", "marketplace", "add", marketplaceDir(s), "--scope", "user"})
	return Host{
		Name: "zcode", Install: writeMarketplace,
		Inspect: func(s *Setup) (m Mount) {
			m.findRival(zcodeHooks(), m.readJSON(zcodeConfig(s)), zcodeConfig(s))
			for i := range m.Rivals {
				m.Rivals[i].Removal = "run `focus-guard uninstall zcode`"
			}
			return m
		},
		NextStep: fmt.Sprintf("Now run:\n  %s\n  zcode plugins install %[2]s@%[2]s\n  zcode plugins enable %[2]s@%[2]s",
			add, guardName),
	}
}

type generated struct{ path, content string }

func marketplace(s *Setup) []generated {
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
		{skillFile(plugin), assets.Skill},
	}
}

func writeMarketplace(s *Setup, p *plan.Plan) {
	for _, file := range marketplace(s) {
		p.Write(file.path, file.content)
	}
}
