package install

import (
	_ "embed"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
)

//go:embed assets/dsh-plugin.mjs
var dshPlugin string

func dshHost() host {
	return host{
		name: "dsh", install: installDSH, uninstall: uninstallDSH, inspect: inspectDSH,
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

// The plugin lives in DSH's own folder: were it to go with the guard's home, DSH would not boot.
func dshPluginFile(s *setup) string { return filepath.Join(dshDir(s), guardName, "plugin.mjs") }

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

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// fileURL names a module whatever its path holds: a drive letter, a # or a %.
func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// DSH reloads its patches as they change, so the plugin arrives before its row and leaves after it.
func installDSH(s *setup, p *plan) {
	p.write(dshPluginFile(s), dshPlugin)
	p.write(skillFile(dshDir(s)), skill)
	config := map[string]any{"hook": s.hookCommand("dsh", "plugin"), "tool": s.commandLine(s.fullProgram, "tool")}
	insertRows(p, filepath.Join(dshDir(s), patchName), pluginMark, row{guardName, fileURL(dshPluginFile(s)), config})
}

func uninstallDSH(s *setup, p *plan) {
	patch := filepath.Join(dshDir(s), patchName)
	deleteRows(p, patch, pluginMark)
	p.edit(patch, func(text string) (string, error) { return text, refuseUnmarked(text, guardName) })
	p.remove(dshPluginFile(s))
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
	for _, plugin := range patches.inserted(guardName) {
		if !plugin.marked(pluginMark) {
			m.rivals = append(m.rivals, rival{plugin.file, "remove the row focus-guard from that file"})
		} else if len(plugin.Config.Hook) > 0 {
			m.hooks = append(m.hooks, hook{file: plugin.file, argv: plugin.Config.Hook})
		}
	}
	if m.installed() {
		m.checkEnabled(patches, guardName)
		m.checkCopy("dsh", dshPluginFile(s), dshPlugin)
		m.checkCopy("dsh", skillFile(dshDir(s)), skill)
	}
	return m
}

// patchRow is what doctor needs of an entry in a patch file, or of a row that one inserts.
type patchRow struct {
	ID, Name string
	Disabled any
	Insert   []patchRow
	Config   struct {
		Hook, Args []string
		Command    string
		ConfigPath string `yaml:"configPath"`
	}
	file, line string
}

type patchRows []patchRow

func (r patchRow) marked(mark string) bool { return strings.HasSuffix(strings.TrimSpace(r.line), mark) }

// parsePatch returns each entry, followed by the rows that it inserts.
func parsePatch(text, file string) (rows patchRows, err error) {
	var entries []yaml.Node
	if err := yaml.Unmarshal([]byte(text), &entries); err != nil {
		return nil, err
	}
	lines := strings.Split(text, "\n")
	for _, node := range entries {
		var entry patchRow
		_ = node.Decode(&entry) // other plugins' settings need not fit, and the rest is decoded regardless
		for _, r := range append([]patchRow{entry}, entry.Insert...) {
			r.file, r.line = file, lines[min(node.Line, len(lines))-1]
			rows = append(rows, r)
		}
	}
	return rows, nil
}

func (m *mount) readPatches(s *setup) (all patchRows) {
	for _, dir := range append(dshProfiles(s), dshDir(s)) {
		file := filepath.Join(dir, patchName)
		text, err := readText(file)
		var rows patchRows
		if err == nil {
			rows, err = parsePatch(text, file)
		}
		if err != nil {
			m.report(mendFile, "%s: %v", file, err)
		}
		all = append(all, rows...)
	}
	return all
}

// inserted leaves out the entries that only override a row.
func (rows patchRows) inserted(id string) patchRows {
	return slices.DeleteFunc(slices.Clone(rows), func(r patchRow) bool { return r.ID != id || r.Name == "" })
}

func (m *mount) checkEnabled(rows patchRows, id string) {
	for _, r := range rows {
		if r.ID == id && r.Disabled != nil && r.Disabled != false {
			m.report("remove its `disabled`", "the row %s is disabled in %s", id, r.file)
		}
	}
}

// refuseUnmarked stops an uninstall that would leave a row whose files are gone.
func refuseUnmarked(text, id string) error {
	rows, err := parsePatch(text, "")
	if err == nil && len(rows.inserted(id)) > 0 {
		return fmt.Errorf("its row %s is not as install wrote it: remove that row by hand first", id)
	}
	return err
}
