package install

import (
	_ "embed"
	"os"
	"path/filepath"

	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
)

//go:embed assets/dsh-plugin.mjs
var dshPlugin string

func dshHost() host {
	return host{
		name: "dsh", install: installDSH, uninstall: uninstallDSH, inspect: inspectDSH, dir: dshDir, canary: dshCanary,
		nextStep: "Restart DSH. Every profile is covered.",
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

func insertRows(p *plan, file, mark string, rows ...row) {
	p.edit(file, func(text string) (string, error) { return edit.SetItem(text, mark, map[string]any{"insert": rows}) })
}

func deleteRows(p *plan, file, mark string) {
	p.edit(file, func(text string) (string, error) { return edit.DeleteItem(text, mark) })
}

func dshDir(s *setup) string { return s.hostDir("DSH_HOME", ".dsh") }

func dshProfiles(s *setup) (dirs []string) {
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
func installDSH(s *setup, p *plan) {
	p.writePlugin(dshDir(s), dshPlugin)
	p.write(skillFile(dshDir(s)), skill)
	config := s.pluginCommands("dsh")
	config.Tool = s.commandLine(s.fullProgram, "tool")
	plugin := row{guardName, fileURL(pluginFile(dshDir(s))), config}
	insertRows(p, filepath.Join(dshDir(s), patchName), pluginMark, plugin)
}

func uninstallDSH(s *setup, p *plan) {
	patch := filepath.Join(dshDir(s), patchName)
	deleteRows(p, patch, pluginMark)
	p.edit(patch, func(text string) (string, error) { return text, refuseUnmarked(text, guardName) })
	p.removePlugin(dshDir(s))
	if len(new(mount).readPatches(s).bridges()) == 0 {
		p.remove(skillFile(dshDir(s)))
	}
}

func inspectDSH(s *setup) (m mount) {
	patches := m.readPatches(s)
	for _, bridge := range patches.bridges() {
		removal := "remove the guard's hooks from " + bridge.Config.ConfigPath
		if bridge.ID == bridgeID {
			removal = "run `focus-guard uninstall dsh-bridge`"
		}
		m.rivals = append(m.rivals, rival{bridge.file, removal})
	}
	m.findBundles(s)
	for _, plugin := range patches.inserted(guardName) {
		if !plugin.marked(pluginMark) {
			m.rivals = append(m.rivals, rival{plugin.file, "remove the row focus-guard from that file"})
		} else if len(plugin.Config.Hook) > 0 {
			m.hooks = append(m.hooks, hook{file: plugin.file, argv: plugin.Config.Hook})
			m.module = &module{plugin.Name, pluginCommands{plugin.Config.Hook, plugin.Config.Serve, plugin.Config.Tool}}
		}
	}
	if m.installed() {
		m.checkEnabled(patches, guardName)
		m.checkPlugin("dsh", dshDir(s), dshPlugin)
		m.checkCopy("dsh", skillFile(dshDir(s)), skill)
	}
	return m
}

// findBundles notes the profiles that have a guard from the npm package of the same name.
func (m *mount) findBundles(s *setup) {
	for _, profile := range dshProfiles(s) {
		file := filepath.Join(profile, "package.json")
		if m.readJSON(file).Get(`dsh.profile.bundles.#(=="` + guardName + `")`).Exists() {
			removal := "run `dsh plugin --profile " + filepath.Base(profile) + " remove " + guardName + "`"
			m.rivals = append(m.rivals, rival{file, removal})
		}
	}
}
