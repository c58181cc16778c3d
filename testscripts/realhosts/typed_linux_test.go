//go:build realhosts

package realhosts

import (
	"strings"
	"testing"
)

// At their own screens these hosts keep other records of a prompt than when they run headless.

func (term *terminal) enter(prompt string, s *stage) {
	term.t.Helper()
	s.model.expect(prompt)
	term.press(prompt, "\r")
}

func TestGeminiCLITellsATypedYesFromAStopHooks(t *testing.T) {
	asksAgain := closing("Still waiting. " + request.text)
	s := geminiCLI.start(t, []move{look, dshBash(risky), request, dshBash(risky), asksAgain, dshBash(risky), closing("Gone.")})
	s.write("~/nag.sh", nagOnce)
	s.write(".gemini/settings.json", strings.ReplaceAll(geminiStopHook, "COMMAND", "bash ~/nag.sh"))
	term := s.inTerminal(s.command(npmProgram("gemini", ".bin/gemini"), "--yolo"))
	term.await("Type your message")
	term.enter("Clear the build folder.", s)
	term.await("Still waiting.")
	s.wantRuns(0)
	term.press("", "")
	term.enter("yes, go ahead", s)
	term.await("Gone.")
	s.wantRuns(1)
}

func TestCopilotCLIHearsATypedStopInPlanMode(t *testing.T) {
	s := copilotCLI.start(t, []move{closing("Halted.")})
	s.env = append(s.env, "COPILOT_ALLOW_ALL=true")
	term := s.inTerminal(s.command(npmProgram("copilot", "@github/copilot-linux-x64/copilot"), "--plan"))
	term.await("commands")
	term.press("", "")
	term.enter("stop", s)
	term.until("the model's turn", func() bool { return len(s.told(0)) > 0 })
	if status := s.guard("status"); !strings.Contains(status, "An agent may change nothing more") {
		t.Errorf("the stop was not heard:\n%s\n%s", status, s.guard("log"))
	}
}
