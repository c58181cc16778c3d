//go:build realhosts

package realhosts

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestClaudeCodePlansWithoutATraceInTheProject(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	plan := filepath.Join(m.home, ".claude", "plans", "owl.md")
	script := []move{{tool: "Write", args: object{"file_path": plan, "content": "# Plan\n"}}}
	for _, name := range []string{"a.py", "b.py", "c.py", "d.py", "e.py"} {
		m.write(name, "RATE = 2\n")
		script = append(script, move{tool: "Read", args: object{"file_path": m.path(name)}})
	}
	s := claudeCode.open(m, append(script, closing("The problem is the rounding. A table of rates replaces it.")))
	s.model.expect("Plan the discounts.")
	// The host ends with an error, because its own check of the Write needs the provider's server.
	s.claude("claude", "-p", "Plan the discounts.", "--permission-mode", "plan").Run()
	if told := s.told(0); len(told) != 7 || strings.Contains(strings.Join(told[1:], "\n"), "[FocusGuard]") {
		t.Errorf("the guard interfered:\n%s", strings.Join(told, "\n---\n"))
	}
	if s.exists(".ai") || s.exists(".focus-guard") {
		t.Error("the guard made a folder in the project")
	}
}

// Only the shell is allowed, so the host denies each Write after the hook has passed it.
func TestClaudeCodeIsFusedForACallThatItKeepsDenying(t *testing.T) {
	write := move{tool: "Write", args: object{"file_path": "new.txt", "content": "x"}}
	s := claudeCode.start(t, append(slices.Repeat([]move{write}, 6), closing("Stuck."), closing("Stuck.")))
	s.say("Make a new file.")
	s.wantTold(0, 4, "keeps turning this call down")
	s.wantTold(0, 6, "The fuse has tripped")
	if replayed := s.guard("replay"); !strings.Contains(replayed, "circles: 1 fused") {
		t.Errorf("the replay missed the loop:\n%s", replayed)
	}
}
