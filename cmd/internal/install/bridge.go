package install

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
	"github.com/focus-guard/focus-guard/cmd/internal/tools"
)

func bridgeHost() host {
	return host{
		name: "dsh-bridge", install: installBridge, uninstall: uninstallBridge, inspect: inspectBridge,
		stateDir: bridgeStateDir, canary: claudeCanary("bash"),
		nextStep: "Restart DSH. The bridge runs hooks inside the agent's sandbox; " +
			"`focus-guard install dsh` guards better.",
	}
}

const (
	bridgePackage  = "@deepseek-ai/dsh-hooks-claude-code"
	bridgeID       = guardName + "-bridge"
	bridgeServerID = guardName + "-mcp"
	bridgeMark     = "added by focus-guard install dsh-bridge"
	bridgePins     = bridgePackage + "@0.0.1-rc.5 @deepseek-ai/dsh-hook-protocol@0.0.1-rc.1"
	addBridge      = "dsh plugin --profile NAME add " + bridgePins
)

func bridgeHooks() hookTable { return hookTable{path: "hooks", events: hookEvents()} }

func bridgeHooksFile(s *setup) string { return filepath.Join(dshDir(s), guardName, "hooks.json") }

// bridgeStateDir is in the one place that DSH's sandbox lets every session's hooks write.
func bridgeStateDir(s *setup) string {
	parent := "/tmp" // on Linux the sandbox ignores TMPDIR
	if runtime.GOOS == "windows" {
		parent = os.TempDir()
	}
	return filepath.Join(parent, fmt.Sprintf("%s-%x", guardName, xxhash.Sum64String(s.guardHome)))
}

// hasBridge matters because a row for a package that its profile cannot find stops DSH from booting.
func hasBridge(profile string) bool {
	isIn := func(dir string) bool { return exists(filepath.Join(dir, "node_modules", bridgePackage)) }
	return isIn(profile) || isIn(filepath.Dir(profile))
}

func installBridge(s *setup, p *plan) {
	if !slices.ContainsFunc(dshProfiles(s), hasBridge) {
		const mend = "run `" + addBridge + "` first, or use `focus-guard install dsh`, which needs no package"
		p.fail(fmt.Errorf("no profile in %s has the bridge: %s", dshDir(s), mend))
	}
	p.write(bridgeHooksFile(s), newJSON(func(doc *edit.JSON) {
		bridgeHooks().add(doc, shellHandler(s.hookCommand("dsh-bridge", "bridge")))
	}))
	p.write(skillFile(dshDir(s)), skill)
	server := s.serverKeys(map[string]any{
		"serverName": "fg", "transport": "stdio", "toolCallTimeoutMs": tools.Longest.Milliseconds(),
	})
	rows := []row{
		{bridgeID, bridgePackage, map[string]any{"configPath": bridgeHooksFile(s)}},
		{bridgeServerID, "@deepseek-ai/dsh-mcp-client", server},
	}
	for _, profile := range dshProfiles(s) {
		if file := filepath.Join(profile, patchName); hasBridge(profile) {
			insertRows(p, file, bridgeMark, rows...)
		} else {
			deleteRows(p, file, bridgeMark)
		}
	}
}

func uninstallBridge(s *setup, p *plan) {
	for _, profile := range dshProfiles(s) {
		patch := filepath.Join(profile, patchName)
		deleteRows(p, patch, bridgeMark)
		p.edit(patch, func(text string) (string, error) { return text, refuseUnmarked(text, bridgeID) })
	}
	p.remove(bridgeHooksFile(s))
	if len(new(mount).readPatches(s).inserted(guardName)) == 0 {
		p.remove(skillFile(dshDir(s)))
	}
}

// bridges are the rows that run the guard through the bridge, whoever wrote them.
func (rows patchRows) bridges() patchRows {
	namesGuard := func(hooksFile string) bool { return len(bridgeHooks().find(new(mount).readJSON(hooksFile), "")) > 0 }
	return slices.DeleteFunc(slices.Clone(rows), func(r patchRow) bool {
		runsGuard := r.Name == bridgePackage && (r.ID == bridgeID || namesGuard(r.Config.ConfigPath))
		return !runsGuard
	})
}

func inspectBridge(s *setup) (m mount) {
	patches := m.readPatches(s)
	for _, plugin := range patches.inserted(guardName) {
		m.rivals = append(m.rivals, rival{plugin.file, "run `focus-guard uninstall dsh`"})
	}
	m.findBundles(s)
	var covered []string
	for _, bridge := range patches.bridges() {
		if bridge.marked(bridgeMark) {
			covered = append(covered, filepath.Dir(bridge.file))
		} else {
			m.rivals = append(m.rivals, rival{bridge.file, "remove the row " + bridge.ID + " from that file"})
		}
	}
	if len(covered) == 0 {
		return m
	}
	hooksFile := bridgeHooksFile(s)
	m.hooks = bridgeHooks().find(m.readJSON(hooksFile), hooksFile)
	if !m.installed() {
		m.report(reinstall("dsh-bridge"), "the bridge is mounted, but %s has no hook for the guard", hooksFile)
		return m
	}
	m.checkHooks("dsh-bridge", bridgeHooks())
	m.checkEnabled(patches, bridgeID)
	m.checkProfiles(s, covered)
	m.checkCopy("dsh-bridge", skillFile(dshDir(s)), skill)
	for _, server := range patches.inserted(bridgeServerID) {
		m.server = append([]string{server.Config.Command}, server.Config.Args...)
	}
	if _, err := exec.LookPath("bwrap"); err == nil {
		mend := "uninstall dsh-bridge and " + reinstall("dsh")
		m.report(mend, "under bubblewrap each hook gets an empty /tmp, so the guard forgets every approval")
	}
	return m
}

func (m *mount) checkProfiles(s *setup, covered []string) {
	for _, profile := range dshProfiles(s) {
		switch name := filepath.Base(profile); {
		case !hasBridge(profile):
			mend := "run `" + addBridge + "`, then " + reinstall("dsh-bridge")
			m.report(mend, "the profile %s does not have the bridge, so it is not guarded", name)
		case !slices.Contains(covered, profile):
			m.report(reinstall("dsh-bridge"), "the profile %s is not guarded", name)
		}
	}
}
