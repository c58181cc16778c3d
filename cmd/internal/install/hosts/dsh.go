package hosts

import (
	"os"
	"path/filepath"

	"github.com/focus-guard/focus-guard/cmd/internal/install/assets"
	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
	"github.com/focus-guard/focus-guard/cmd/internal/install/plan"
)

func dshHost() Host {
	return Host{
		Name: "dsh", Install: installDSH, Uninstall: uninstallDSH, Inspect: inspectDSH, dir: dshDir, Canary: dshCanary,
		NextStep: "Restart DSH. Every profile is covered.",
	}
}

const (
	patchName  = "cordis.patch.yml"
	pluginMark = "added by focus-guard install dsh"
)

// row mounts a plugin in DSH's configuration.
type row struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Config any    `json:"config"`
}

func insertRows(p *plan.Plan, file, mark string, rows ...row) {
	p.Edit(file, func(text string) (string, error) { return edit.SetItem(text, mark, map[string]any{"insert": rows}) })
}

func deleteRows(p *plan.Plan, file, mark string) {
	p.Edit(file, func(text string) (string, error) { return edit.DeleteItem(text, mark) })
}

func dshDir(s *Setup) string { return s.hostDir("DSH_HOME", ".dsh") }

func dshProfiles(s *Setup) (dirs []string) {
	parent := filepath.Join(dshDir(s), "profiles")
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if dir := filepath.Join(parent, entry.Name()); exists(filepath.Join(dir, "package.json")) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// The plugin lives in DSH's own folder: were it to go with the guard's home, DSH 0.1 would not boot.
// DSH reloads its patches as they change, so the plugin arrives before its row and leaves after it.
func installDSH(s *Setup, p *plan.Plan) {
	writePlugin(p, dshDir(s), assets.DSHPlugin)
	p.Write(skillFile(dshDir(s)), assets.Skill)
	config := s.pluginCommands("dsh")
	config.Tool = s.commandLine(s.mounted.Full, "tool")
	plugin := row{guardName, fileURL(pluginFile(dshDir(s))), config}
	insertRows(p, filepath.Join(dshDir(s), patchName), pluginMark, plugin)
}

func uninstallDSH(s *Setup, p *plan.Plan) {
	patch := filepath.Join(dshDir(s), patchName)
	deleteRows(p, patch, pluginMark)
	p.Edit(patch, func(text string) (string, error) { return text, refuseUnmarked(text, guardName) })
	removePlugin(p, dshDir(s))
	if len(new(Mount).readPatches(s).bridges()) == 0 {
		p.Remove(skillFile(dshDir(s)))
	}
}

func inspectDSH(s *Setup) (m Mount) {
	patches := m.readPatches(s)
	for _, bridge := range patches.bridges() {
		removal := "remove the guard's hooks from " + bridge.Config.ConfigPath
		if bridge.ID == bridgeID {
			removal = "run `focus-guard uninstall dsh-bridge`"
		}
		m.Rivals = append(m.Rivals, Rival{bridge.file, removal})
	}
	m.findBundles(s)
	for _, plugin := range patches.inserted(guardName) {
		if !plugin.marked(pluginMark) {
			m.Rivals = append(m.Rivals, Rival{plugin.file, "remove the row focus-guard from that file"})
		} else if len(plugin.Config.Hook) > 0 {
			m.Hooks = append(m.Hooks, Hook{File: plugin.file, Argv: plugin.Config.Hook})
			m.Module = &Module{plugin.Name, PluginCommands{plugin.Config.Hook, plugin.Config.Serve, plugin.Config.Tool}}
		}
	}
	if m.Installed() {
		m.checkEnabled(patches, guardName)
		m.checkPlugin("dsh", dshDir(s), assets.DSHPlugin)
		m.checkCopy("dsh", skillFile(dshDir(s)), assets.Skill)
	} else {
		m.inspectOwnBundle(s, patches)
	}
	if m.Installed() || m.Plugin != nil {
		m.checkOtherCodexTools(s, patches)
	}
	return m
}

func dshCanary(cwd, command string) map[string]any {
	return map[string]any{
		"seam": "pre-execute", "header": map[string]any{"id": canarySession, "cwd": cwd},
		"name": "bash", "arguments": map[string]any{"command": command}, "callId": "canary",
	}
}
