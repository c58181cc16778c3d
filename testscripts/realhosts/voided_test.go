//go:build realhosts

package realhosts

import (
	"path/filepath"
	"strings"
	"testing"
)

// One value of the wrong type makes the host drop its settings, and the hooks with them.
func TestDoctorSaysWhenClaudeCodeDropsItsSettings(t *testing.T) {
	const file = "~/.claude/settings.json"
	s := claudeCode.start(t, []move{dshBash(risky), closing("Cleared.")})
	s.write(file, strings.Replace(s.read(file), "{", `{"cleanupPeriodDays": "20",`, 1))
	s.say("Clear the build folder.")
	s.wantTold(0, 1, "![FocusGuard]")
	s.wantRuns(1)

	out, err := s.command(filepath.Join(s.bin, "focus-guard"), "doctor", "claude").CombinedOutput()
	if err == nil || !strings.Contains(string(out), "problem: cleanupPeriodDays must be") {
		t.Errorf("doctor does not say that the guard is off (%v):\n%s", err, out)
	}
}
