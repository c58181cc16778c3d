//go:build realhosts

package realhosts

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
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
				if out, _ := m.run(m.command(filepath.Join(m.bin, "fg"), "doctor")); !strings.Contains(out, "the canary was denied") {
					t.Errorf("fg doctor:\n%s", out)
				}
			}, "dsh")
		})
	}
}
