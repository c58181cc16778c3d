//go:build realhosts

package realhosts

import (
	"encoding/json"
	"strings"
	"testing"
)

const escape, enter = "\x1b", "\r"

// skipOnboarding answers what Claude Code asks at its first start in a terminal.
func (m *machine) skipOnboarding() {
	state := object{}
	must(m.t, json.Unmarshal([]byte(m.read("~/.claude.json")), &state))
	state["hasCompletedOnboarding"], state["theme"] = true, "dark"
	state["customApiKeyResponses"] = object{"approved": []string{"fake"}}
	state["projects"] = object{m.workspace: object{"hasTrustDialogAccepted": true}}
	data, err := json.Marshal(state)
	must(m.t, err)
	m.write("~/.claude.json", string(data))
}

// After Escape the host sends no result for the call, and no stop. The older one sends nothing at all.
func TestUndoOnClaudeCodeSparesWhatThePersonDidAfterEscape(t *testing.T) {
	for name, c := range map[string]struct {
		version string
		running bool
	}{
		"in the dialog":        {"claude-newer", false},
		"while a command runs": {"claude-newer", true},
		"on an older version":  {"claude", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := newRepository(t)
			script := toolAndShellWork(
				move{tool: "Read", args: object{"file_path": m.path("a.txt")}},
				move{tool: "Edit", args: object{"file_path": m.path("a.txt"), "old_string": "one", "new_string": "ONE"}})
			s := claudeHost(c.version).open(m, append(script,
				dshBash(`python3 -c 'import os, time; open(os.environ["HOME"] + "/started", "w"); time.sleep(200)'`),
				dshBash("cat c.txt"), closing("See c.txt:1.")))
			s.skipOnboarding()
			s.model.expect("Rework the files.")
			term := s.inTerminal(s.command(claudeProgram(c.version),
				"Rework the files.", "--permission-mode", "default", "--allowedTools", "Edit", "Bash",
				"--settings", `{"permissions": {"ask": ["Bash(python3:*)"]}}`))
			term.until("the last call", func() bool { return len(s.told(0)) > len(script) })
			term.await("Do you want to proceed")
			if c.running {
				term.press(enter)
				term.until("the command", func() bool { return s.exists("~/started") })
			}
			term.press(escape)
			term.await("Interrupted")
			term.press("") // A person takes a moment to reach their editor.
			s.wantOnlyTheAgentsPartUndone(func() {
				term.press("What is in c.txt?", enter)
				term.await("See c.txt:1.")
			})
		})
	}
}

func TestTheDiffGoesThroughThePagerInColour(t *testing.T) {
	t.Parallel()
	s := claudeCode.open(newRepository(t), []move{dshBash("cat a.txt"), dshBash("sed -i s/one/ONE/ a.txt"), closing("See a.txt:1.")})
	s.say("Shout.")
	s.env = append(s.env, `PAGER=cat > "$HOME/paged"`)
	term := s.inTerminal(s.command(s.bin+"/focus-guard", "undo", "--diff"))
	term.await("revert a.txt +1 -1 Undo this task?")
	if paged := s.read("~/paged"); !strings.Contains(paged, "\x1b[31m-ONE\x1b[m\n\x1b[32m+one\x1b[m\n") {
		t.Errorf("the pager got %q", paged)
	}
	term.press("y", enter)
	term.await("Took back 1 file")
}
