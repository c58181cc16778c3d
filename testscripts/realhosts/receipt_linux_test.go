//go:build realhosts

package realhosts

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

const receipt = "[FocusGuard] 1 file changed (+1 −0). Tests have not run since the last edit. Undo: focus-guard undo"

func receiptScript() []move {
	return []move{look, dshBash("echo 'x = 1' > calc.py"), closing("See calc.py:1."), closing("Nothing more to do.")}
}

// wantTheReceipt plays two turns on the host's own screen, so that the model is sent all that the first one left.
func (s *stage) wantTheReceipt(host *exec.Cmd, ready string) {
	term := s.inTerminal(host)
	ask := func(prompt string) {
		if s.model != nil {
			s.model.expect(prompt)
		}
		term.press(prompt, enter)
	}
	term.await(ready)
	ask("Write the calculator.")
	term.await(receipt)
	ask("Anything else?")
	term.await("Nothing more to do.")
	if told := strings.Join(s.told(0), "\n"); !strings.Contains(told, "Anything else?") || strings.Contains(told, "file changed") {
		s.t.Errorf("the model should hear the second prompt, and not the receipt:\n%s", told)
	}
}

func TestClaudeCodeShowsTheReceipt(t *testing.T) {
	s := claudeCode.start(t, receiptScript())
	s.skipOnboarding()
	s.wantTheReceipt(s.claude("claude", "--permission-mode", "default"), "Claude Code v")
}

func TestCodexShowsTheReceipt(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.write("build/out.txt", "built\n")
	s := m.open("codex", receiptScript())
	trusted := fmt.Sprintf("\n[projects.%q]\ntrust_level = \"trusted\"\n", m.workspace)
	const noOffer = "\n[notice.model_migrations]\n\"gpt-5.5\" = \"gpt-6-sol\"\n"
	m.write("~/.codex/config.toml", m.read("~/.codex/config.toml")+trusted+noOffer)
	s.wantTheReceipt(m.command(codexProgram(), "--no-alt-screen", "-s", "workspace-write", "-a", "never"), "? for shortcuts")
}

func TestCopilotCLIShowsTheReceipt(t *testing.T) {
	s := copilotCLI.start(t, receiptScript())
	s.write("~/.copilot/config.json", fmt.Sprintf(`{"trustedFolders": [%q]}`, s.workspace))
	s.wantTheReceipt(s.command(npmProgram("copilot", "@github/copilot-linux-x64/copilot"), "--allow-all-tools"), "commands")
}
