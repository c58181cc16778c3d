package hosts

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/cmd/internal/tools"
)

const (
	// npmPackage is the guard's own. The package named guardName is the original's.
	npmPackage = "@focus-guard/cli"
	// codexPlugin offers tools of the same names as the guard's.
	codexPlugin = "dsh-use-codex"
)

func manifestOf(profile string) string { return filepath.Join(profile, "package.json") }

// profilesWith returns the profiles to which `dsh plugin add` added a package.
func (m *Mount) profilesWith(s *Setup, bundle string) []string {
	return slices.DeleteFunc(dshProfiles(s), func(profile string) bool {
		return !m.readJSON(manifestOf(profile)).Get(`dsh.profile.bundles.#(=="` + bundle + `")`).Exists()
	})
}

func pluginCommand(profile, verb, bundle string) string {
	return "run `dsh plugin --profile " + filepath.Base(profile) + " " + verb + " " + bundle + "`"
}

// findBundles notes the profiles that have a guard from npm.
func (m *Mount) findBundles(s *Setup) {
	for _, bundle := range []string{guardName, npmPackage} {
		for _, profile := range m.profilesWith(s, bundle) {
			m.Rivals = append(m.Rivals, Rival{manifestOf(profile), pluginCommand(profile, "remove", bundle)})
		}
	}
}

// inspectOwnBundle takes the guard's npm package for the mount. It guards only the profiles that have it.
func (m *Mount) inspectOwnBundle(s *Setup, patches patchRows) {
	guarded := m.profilesWith(s, npmPackage)
	for _, profile := range guarded {
		launcher, _ := filepath.EvalSymlinks(filepath.Join(profile, "node_modules", npmPackage))
		own := *s
		own.mounted = programsIn(filepath.Join(filepath.Dir(launcher), npmSystem()))
		commands := own.pluginCommands("dsh")
		commands.Tool = own.commandLine(own.mounted.Full, "tool")
		m.Plugin = append(m.Plugin, Hook{File: manifestOf(profile), Argv: commands.Hook})
		m.Module = &Module{fileURL(filepath.Join(launcher, "dsh.mjs")), commands}
		m.Renew = pluginCommand(profile, "add", npmPackage+"@latest")
	}
	if len(guarded) == 0 {
		return
	}
	m.checkEnabled(patches, guardName)
	for _, profile := range dshProfiles(s) {
		if !slices.Contains(guarded, profile) {
			m.Report(pluginCommand(profile, "add", npmPackage), "the profile %s is not guarded", filepath.Base(profile))
		}
	}
}

// npmSystem names the package of this system's programs, in Node's words.
func npmSystem() string {
	return strings.NewReplacer("windows", "win32", "amd64", "x64").Replace(runtime.GOOS + "-" + runtime.GOARCH)
}

func (m *Mount) checkOtherCodexTools(s *Setup, patches patchRows) {
	var removals []string
	for _, profile := range m.profilesWith(s, codexPlugin) {
		removals = append(removals, pluginCommand(profile, "remove", codexPlugin))
	}
	for _, entry := range patches {
		if slices.ContainsFunc(entry.Insert, func(r patchRow) bool { return r.Name == codexPlugin }) {
			removals = append(removals, "remove its row from "+entry.file)
		}
	}
	offered, _ := tools.List(s.app)
	if !slices.ContainsFunc(offered, func(tool tools.Tool) bool { return tool.Name == "codex_run" }) {
		return
	}
	for _, removal := range removals {
		m.Report(removal, "%s takes the names of the guard's Codex tools, and its own run Codex unguarded", codexPlugin)
	}
}
