package hosts

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/focus-guard/focus-guard/cmd/internal/install/assets"
	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
	"github.com/focus-guard/focus-guard/cmd/internal/install/plan"
	"github.com/focus-guard/focus-guard/cmd/internal/tools"
)

func bridgeHost() Host {
	return Host{
		Name: "dsh-bridge", Install: installBridge, Uninstall: uninstallBridge, Inspect: inspectBridge,
		StateDir: bridgeStateDir, Canary: ClaudeCanary("bash"),
		NextStep: "Restart DSH. The bridge runs hooks inside the agent's sandbox; " +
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

func bridgeHooksFile(s *Setup) string { return filepath.Join(dshDir(s), guardName, "hooks.json") }

// bridgeStateDir is in the one place that DSH's sandbox lets every session's hooks write.
func bridgeStateDir(s *Setup) string {
	parent := "/tmp" // on Linux the sandbox ignores TMPDIR
	if runtime.GOOS == "windows" {
		parent = os.TempDir()
	}
	return filepath.Join(parent, fmt.Sprintf("%s-%x", guardName, xxhash.Sum64String(s.GuardHome)))
}

// hasBridge matters because a row for a package that its profile cannot find stops DSH from booting.
func hasBridge(profile string) bool {
	isIn := func(dir string) bool { return exists(filepath.Join(dir, "node_modules", bridgePackage)) }
	return isIn(profile) || isIn(filepath.Dir(profile))
}

func installBridge(s *Setup, p *plan.Plan) {
	if !slices.ContainsFunc(dshProfiles(s), hasBridge) {
		const mend = "run `" + addBridge + "` first, or use `focus-guard install dsh`, which needs no package"
		p.Fail(fmt.Errorf("no profile in %s has the bridge: %s", dshDir(s), mend))
	}
	p.Write(bridgeHooksFile(s), newJSON(func(doc *edit.JSON) {
		bridgeHooks().add(doc, shellHandler(s.hookCommand("dsh-bridge", "bridge")))
	}))
	p.Write(skillFile(dshDir(s)), assets.Skill)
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

func uninstallBridge(s *Setup, p *plan.Plan) {
	for _, profile := range dshProfiles(s) {
		patch := filepath.Join(profile, patchName)
		deleteRows(p, patch, bridgeMark)
		p.Edit(patch, func(text string) (string, error) { return text, refuseUnmarked(text, bridgeID) })
	}
	p.Remove(bridgeHooksFile(s))
	if len(new(Mount).readPatches(s).inserted(guardName)) == 0 {
		p.Remove(skillFile(dshDir(s)))
	}
}

// bridges are the rows that run the guard through the bridge, whoever wrote them.
func (rows patchRows) bridges() patchRows {
	namesGuard := func(hooksFile string) bool { return len(bridgeHooks().find(new(Mount).readJSON(hooksFile), "")) > 0 }
	return slices.DeleteFunc(slices.Clone(rows), func(r patchRow) bool {
		runsGuard := r.Name == bridgePackage && (r.ID == bridgeID || namesGuard(r.Config.ConfigPath))
		return !runsGuard
	})
}

func inspectBridge(s *Setup) (m Mount) {
	patches := m.readPatches(s)
	for _, plugin := range patches.inserted(guardName) {
		m.Rivals = append(m.Rivals, Rival{plugin.file, "run `focus-guard uninstall dsh`"})
	}
	m.findBundles(s)
	var covered []string
	for _, bridge := range patches.bridges() {
		if bridge.marked(bridgeMark) {
			covered = append(covered, filepath.Dir(bridge.file))
		} else {
			m.Rivals = append(m.Rivals, Rival{bridge.file, "remove the row " + bridge.ID + " from that file"})
		}
	}
	if len(covered) == 0 {
		return m
	}
	hooksFile := bridgeHooksFile(s)
	m.Hooks = bridgeHooks().find(m.readJSON(hooksFile), hooksFile)
	if !m.Installed() {
		m.Report(Reinstall("dsh-bridge"), "the bridge is mounted, but %s has no hook for the guard", hooksFile)
		return m
	}
	m.checkHooks("dsh-bridge", bridgeHooks())
	m.checkEnabled(patches, bridgeID)
	m.checkProfiles(s, covered)
	m.checkCopy("dsh-bridge", skillFile(dshDir(s)), assets.Skill)
	for _, server := range patches.inserted(bridgeServerID) {
		m.Server = append([]string{server.Config.Command}, server.Config.Args...)
	}
	if _, err := exec.LookPath("bwrap"); err == nil {
		mend := "uninstall dsh-bridge and " + Reinstall("dsh")
		m.Report(mend, "under bubblewrap each hook gets an empty /tmp, so the guard forgets every approval")
	}
	return m
}

func (m *Mount) checkProfiles(s *Setup, covered []string) {
	for _, profile := range dshProfiles(s) {
		switch name := filepath.Base(profile); {
		case !hasBridge(profile):
			mend := "run `" + addBridge + "`, then " + Reinstall("dsh-bridge")
			m.Report(mend, "the profile %s does not have the bridge, so it is not guarded", name)
		case !slices.Contains(covered, profile):
			m.Report(Reinstall("dsh-bridge"), "the profile %s is not guarded", name)
		}
	}
}
