//go:build realhosts

package realhosts

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/focus-guard/focus-guard/engine"
)

// Both ways build what is committed, far from the checkout, and then throw the source away.
func TestInstalledFromACloneAndFromAnArchive(t *testing.T) {
	checkout, err := filepath.Abs("../..")
	must(t, err)
	for way, fetch := range map[string]string{
		"clone":   `git clone -q "file://$CHECKOUT" source`,
		"archive": `git -C "$CHECKOUT" archive --format=tar.gz --prefix=source/ HEAD > source.tar.gz; tar -xzf source.tar.gz`,
	} {
		t.Run(way, func(t *testing.T) {
			onHosts(t, func(t *testing.T, m *machine, host string) {
				m.bin = m.path("~/go/bin")
				build := exec.Command("sh", "-ec", fetch+"; cd source; go install ./cmd/fg ./cmd/focus-guard")
				build.Dir, build.Env = t.TempDir(), append(os.Environ(), "CHECKOUT="+checkout, "GOBIN="+m.bin)
				m.run(build)
				must(t, os.RemoveAll(filepath.Join(build.Dir, "source")))

				s := m.open(host, []move{look, dshBash(risky), request, dshBash(risky), closing("Cleared: see runs.txt:1.")})
				s.say("Clear the build folder.")
				m.wantRuns(0)
				s.say("yes")
				m.wantRuns(1)
				if out, _ := m.run(m.command(filepath.Join(m.bin, "fg"), "doctor")); !strings.Contains(out, "a forbidden call was denied") {
					t.Errorf("fg doctor:\n%s", out)
				}
			}, "dsh")
		})
	}
}

// The platform's package would come from the registry, which cannot be reached, so it is added by name first.
func TestDSHLoadsThePluginFromTheNPMPackage(t *testing.T) {
	onHosts(t, func(t *testing.T, m *machine, _ string) {
		packed, system := t.TempDir(), "linux-"+strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
		m.run(exec.Command("bash", "../../.ci/npm-pack", packed, system))
		m.env[0] += ":" + filepath.Join(hostsDir, "pnpm/node_modules/.bin")
		m.env = append(m.env, "npm_config_offline=true", "DSH_TELEMETRY_DISABLED=1")
		for _, name := range []string{system, "cli"} {
			tarball := filepath.Join(packed, "focus-guard-"+name+"-"+engine.Version+".tgz")
			m.run(m.command(dshProgram(), "plugin", "--profile", "web", "add", tarball))
		}
		must(t, os.RemoveAll(packed))

		model := newDSHModel(t, []move{look, dshBash(risky), request, dshBash(risky), closing("Cleared: see runs.txt:1.")})
		chat := m.dshWeb(model)
		chat.say("Clear the build folder.")
		m.wantRuns(0)
		chat.say("yes")
		m.wantRuns(1)
		launcher := m.path("~/.dsh/profiles/web/node_modules/.bin/focus-guard")
		if out, _ := m.run(m.command(launcher, "doctor", "dsh")); !strings.Contains(out, "a forbidden call was denied") {
			t.Errorf("doctor:\n%s", out)
		}
	}, "dsh")
}
