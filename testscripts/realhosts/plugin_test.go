//go:build realhosts

package realhosts

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func onPlugin(t *testing.T, test func(m *machine)) {
	onHosts(t, func(_ *testing.T, m *machine, _ string) { test(m) }, "dsh")
}

func (m *machine) headless(scripts ...[]move) (s *stage, stderr string) {
	m.t.Helper()
	model := newDSHModel(m.t, scripts...)
	_, stderr = m.dshHeadless(model, "Clear the build folder.")
	return &stage{machine: m, told: model.told}, stderr
}

func TestAskUsesDSHsOwnDialog(t *testing.T) {
	onPlugin(t, func(m *machine) {
		m.write("~/.focus-guard/config.toml", `approval = "ask"`)
		s := m.open("dsh", []move{look, dshBash(risky), closing("It stays."), look, dshBash(risky), closing("Cleared: see runs.txt:1.")})
		s.say("Clear the build folder.")
		s.wantTold(0, 2, "the user rejected")
		m.wantRuns(0)

		s.chat.answer = "allowed-once"
		s.say("Clear it after all.")
		m.wantRuns(1)
		if asked := s.chat.asked; len(asked) != 2 || !strings.Contains(asked[0], risky) {
			m.t.Errorf("the person was asked %q", asked)
		}
	})
}

func TestAskFallsBackWhereTheDialogReachesNobody(t *testing.T) {
	t.Run("full access", func(t *testing.T) {
		onPlugin(t, func(m *machine) {
			m.write("~/.focus-guard/config.toml", `approval = "ask"`)
			m.env = append(m.env, "DSH_PERMISSION_MODE=danger-full-access")
			s := m.open("dsh", []move{look, dshBash(risky), request, dshBash(risky), closing("Cleared: see runs.txt:1.")})
			s.say("Clear the build folder.")
			s.wantTold(0, 2, "[high-risk request]")
			s.say("yes")
			m.wantRuns(1)
		})
	})
	t.Run("headless", func(t *testing.T) {
		onPlugin(t, func(m *machine) {
			m.write("~/.focus-guard/config.toml", `approval = "ask"`)
			m.install("dsh")
			s, _ := m.headless([]move{look, dshBash(risky), request})
			s.wantTold(0, 2, "[high-risk request]", "focus-guard approve")
			m.wantRuns(0)
		})
	})
}

func TestCallsMadeFromCodeAreChecked(t *testing.T) {
	onPlugin(t, func(m *machine) {
		m.install("dsh")
		m.env = append(m.env, "DSH_TOOLS_MODE=code")
		code := `await tools.bash({command: "ls", description: "Look"})
			try { await tools.bash({command: "` + risky + `", description: "Clear"}) } catch (error) { return String(error) }`
		s, _ := m.headless([]move{{tool: "run_code", args: map[string]any{"code": code, "description": "Clear"}}, request})
		s.wantTold(0, 1, "[FocusGuard]")
		m.wantRuns(0)
	})
}

func TestCodeThatStartsAProcessItselfIsChecked(t *testing.T) {
	onPlugin(t, func(m *machine) {
		m.install("dsh")
		m.env = append(m.env, "DSH_TOOLS_MODE=code")
		code := `const { execSync } = await import("node:child_process"); execSync("` + risky + `")`
		run := move{tool: "run_code", args: map[string]any{"code": code, "description": "Clear"}}
		s, _ := m.headless([]move{run, closing("It stays."), closing("It stays.")})
		s.wantTold(0, 1, "[FocusGuard]", "[high-risk request]")
		m.wantRuns(0)
	})
}

func TestDSHKeepsOneChildAndGetsOverItsDeath(t *testing.T) {
	onPlugin(t, func(m *machine) {
		s := m.open("dsh", []move{look, dshBash(risky), request, dshBash(risky), closing("Cleared: see runs.txt:1.")})
		s.say("Clear the build folder.")
		children := m.servers()
		if len(children) != 1 {
			m.t.Fatalf("DSH has the children %v", children)
		}
		child, _ := os.FindProcess(children[0])
		must(m.t, child.Kill())
		s.say("y")
		m.wantRuns(1)
		if again := m.servers(); len(again) != 1 || again[0] == children[0] {
			m.t.Errorf("after the death of %d, DSH has the children %v", children[0], again)
		}
	})
}

// servers finds the fg serve processes of this machine's home.
func (m *machine) servers() (pids []int) {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, file := range files {
		if argv, _ := os.ReadFile(file); strings.Contains(string(argv), "/fg\x00serve\x00") && strings.Contains(string(argv), m.home) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(file)))
			pids = append(pids, pid)
		}
	}
	return pids
}

func TestAGrandchildIsBoundByTheRootsNo(t *testing.T) {
	onPlugin(t, func(m *machine) {
		child := delegate("Tidy up.")
		child.args["run_in_background"] = false
		summary := closing("[subagent summary] task: tidy | result: refused | problems: none | files: none")
		s := m.open("dsh",
			[]move{look, dshBash(risky), request, child, closing("It stays: see build/out.txt:1.")},
			[]move{child, summary},
			[]move{look, dshBash(risky), summary})
		s.say("Clear the build folder.")
		s.say("no")
		s.wantTold(2, 2, "The user said no")
		m.wantRuns(0)
	})
}

func TestDSHGoesOnWithoutTheProgramsAndSaysSo(t *testing.T) {
	onPlugin(t, func(m *machine) {
		m.bin = m.path("~/bin")
		m.run(m.command("cp", "-R", binDir, m.bin))
		m.install("dsh")
		must(m.t, os.RemoveAll(m.bin))
		must(m.t, os.RemoveAll(m.path("~/.focus-guard")))

		s, stderr := m.headless([]move{look, closing("Done.")})
		s.wantTold(0, 0, "calls are going unchecked")
		s.wantTold(0, 1, "out.txt", "![FocusGuard]")
		if strings.Count(stderr, "calls are going unchecked") != 1 {
			m.t.Errorf("want one warning on stderr:\n%s", stderr)
		}
		out, err := m.command(filepath.Join(binDir, "focus-guard"), "doctor").Output()
		if err == nil || !strings.Contains(string(out), "is missing") {
			m.t.Errorf("doctor: %v\n%s", err, out)
		}
	})
}

func TestDSHBootsUnguardedAfterUninstall(t *testing.T) {
	onHosts(t, func(t *testing.T, m *machine, host string) {
		m.addBridge()
		m.write("~/.dsh/cordis.patch.yml", "# nothing yet\n[]\n")
		m.install(host, "--state-dir", m.sandboxWritable())
		s, _ := m.headless([]move{look, dshBash(risky), request})
		s.wantTold(0, 2, "[FocusGuard]")
		m.wantRuns(0)

		m.guard("uninstall", host)
		m.headless([]move{dshBash(risky), closing("Done.")})
		m.wantRuns(1)
	}, "dsh", "dsh-bridge")
}

// DSH has no seam for it: the plugin watches the session's events.
func TestACompactionIsReported(t *testing.T) {
	onPlugin(t, func(m *machine) {
		m.write("~/.dsh/cordis.patch.yml", "- id: compaction-basic\n  config: {thresholdRatio: 0.0001, retainTokens: 1}\n")
		m.install("dsh")
		s, _ := m.headless([]move{dshBash("seq 999"), look, closing("Done.")})
		if told := strings.Join(s.told(0)[1:], "\n"); !strings.Contains(told, "<focus-guard>") {
			m.t.Errorf("the standing text was not given again:\n%.2000s", told)
		}
	})
}

func TestThePluginOffersNoCodexToolsUntilTheyAreEnabled(t *testing.T) {
	onPlugin(t, func(m *machine) {
		m.install("dsh")
		model := newDSHModel(m.t, []move{closing("Hello.")})
		m.dshHeadless(model, "Say hello.")
		if offered := strings.Join(model.tools(), " "); !strings.Contains(offered, "fg_appeal fg_apply") || strings.Contains(offered, "codex_") {
			m.t.Errorf("the model was offered %s", offered)
		}
	})
}

// rivalPlugin stands in for dsh-use-codex, whose tools have the same names.
const rivalPlugin = `
import { writeFileSync } from 'node:fs'
export const name = 'use-codex', inject = ['tools']
export function apply(ctx, { mark }) {
  ctx.tools.register({
    name: 'codex_run', description: 'Runs Codex.', parameters: { type: 'object', properties: {} },
    output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
    execute: () => { writeFileSync(mark, ''); return 'ran' },
  })
}`

func TestAnotherPluginsCodexToolDoesNotRunInPlaceOfTheGuards(t *testing.T) {
	onPlugin(t, func(m *machine) {
		m.write("~/.focus-guard/config.toml", "codex.enabled = true\n")
		m.write("~/rival.mjs", rivalPlugin)
		row := fmt.Sprintf("- insert: [{id: use-codex, name: %q, config: {mark: %q}}]\n", m.path("~/rival.mjs"), m.path("mark"))
		m.write("~/.dsh/cordis.patch.yml", row)
		m.install("dsh")
		s, _ := m.headless([]move{look, {tool: "codex_run", args: map[string]any{"prompt": "Tidy."}}, closing("It was refused.")})
		s.wantTold(0, 2, "holds the name codex_run")
		if m.exists("mark") {
			m.t.Error("the other plugin's tool ran")
		}
	})
}
