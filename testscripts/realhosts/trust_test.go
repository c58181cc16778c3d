//go:build realhosts

package realhosts

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/tidwall/sjson"

	"github.com/focus-guard/focus-guard/internal/codex"
)

// Trust is keyed by the file's path, as Codex spells it.
func TestCodexTrustsTheHooksThroughALink(t *testing.T) {
	for name, setVariable := range map[string]bool{"default": false, "CODEX_HOME": true} {
		t.Run(name, func(t *testing.T) {
			onHosts(t, func(t *testing.T, m *machine, host string) {
				must(t, os.Mkdir(m.path("~/dotfiles"), 0o700))
				must(t, os.Symlink("dotfiles", m.path("~/.codex")))
				if setVariable {
					m.env = append(m.env, "CODEX_HOME="+m.path("~/.codex"))
				}
				m.open(host, []move{look, dshBash(risky), request}).say("Clear the build folder.")
				m.wantRuns(0)
			}, "codex")
		})
	}
}

func TestDoctorSeesWhatCodexSkipsInSilence(t *testing.T) {
	onHosts(t, func(t *testing.T, m *machine, host string) {
		s := m.open(host, []move{dshBash(risky), closing("Done.")})
		m.write("~/.codex/hooks.json", strings.ReplaceAll(m.read("~/.codex/hooks.json"), `"timeout": 30`, `"timeout": 31`))
		s.say("Clear the build folder.")
		m.wantRuns(1)
		if out, _ := m.command(m.bin+"/focus-guard", "doctor").Output(); !strings.Contains(string(out), "untrusted") {
			t.Errorf("doctor:\n%s", out)
		}
	}, "codex")
}

func TestAHookAddedLaterKeepsItsTrustAfterUninstall(t *testing.T) {
	onHosts(t, func(t *testing.T, m *machine, host string) {
		s := m.open(host, []move{dshBash(risky), closing("Done.")})
		const command = "touch later.txt"
		hooks, err := sjson.SetRaw(m.read("~/.codex/hooks.json"), "hooks.Stop.-1", `{"hooks":[{"type":"command","command":"`+command+`","timeout":9}]}`)
		must(t, err)
		m.write("~/.codex/hooks.json", hooks)
		m.write("~/.codex/config.toml", m.read("~/.codex/config.toml")+fmt.Sprintf("[hooks.state.%q]\ntrusted_hash = %q\n",
			codex.TrustKey(m.path("~/.codex/hooks.json"), "Stop", 1, 0), codex.TrustHash("Stop", command, 9)))

		m.guard("uninstall", "codex")
		s.say("Clear the build folder.")
		m.wantRuns(1)
		if !m.exists("later.txt") {
			t.Error("the person's own hook no longer runs")
		}
	}, "codex")
}
