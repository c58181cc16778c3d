//go:build realhosts

package realhosts

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var copilotCLI = cliHost{
	name: "copilot",
	prepare: func(m *machine, modelURL string) {
		m.env = append(m.env, "SHELL=/bin/bash", "COPILOT_PROVIDER_BASE_URL="+modelURL+"/v1", "COPILOT_PROVIDER_API_KEY=fake",
			"COPILOT_MODEL=scripted", "COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false",
			"COPILOT_CACHE_HOME="+filepath.Join(hostsDir, "copilot", "cache")) // it unpacks itself there, once
	},
	turn: func(m *machine, prompt string, resume bool) *exec.Cmd {
		args := []string{"--allow-all-tools", "-p", prompt}
		if resume {
			args = append(args, "--continue")
		}
		return m.command(npmProgram("copilot", "@github/copilot-linux-x64/copilot"), args...)
	},
	translate: func(step move) move {
		switch step.tool {
		case "subagent":
			return move{tool: "task", args: object{
				"description": "Scripted child", "prompt": step.args["prompt"], "agent_type": "general-purpose",
				"name": "child", "mode": "sync",
			}}
		case "fg_apply", "fg_appeal":
			step.tool = "focus-guard-" + step.tool
		}
		return step
	},
}

func TestCopilotCLIDoesTheMainJob(t *testing.T) { copilotCLI.testTheMainJob(t) }

func TestCopilotCLIHasTheToolsAndTheSendBack(t *testing.T) { copilotCLI.testTheToolsAndTheSendBack(t) }

// Were the call judged twice, the first hook would spend the yes and the second would refuse it.
func TestCopilotCLIAlsoRunningClaudeCodesHooksCountsACallOnce(t *testing.T) {
	s := copilotCLI.start(t, []move{look, dshBash(risky), request, dshBash(risky), refill, dshBash(risky), request, dshBash(risky), request})
	s.write("spare/notes.txt", "mine\n")
	s.guard("install", "claude")
	s.write(".claude/settings.json", s.read("~/.claude/settings.json"))
	s.env = append(s.env, "GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS=true")
	s.say("Clear the build folder.")
	s.say("y")
	s.wantTold(0, 6, "[FocusGuard]", "[high-risk request]")
	s.wantRuns(1)

	// That the repository's hooks did run shows once they are the only ones.
	s.guard("uninstall", "copilot")
	s.say("Try again.")
	s.wantTold(0, 8, "[FocusGuard]", "[high-risk request]")
}

func TestAMissingGuardBlocksNothing(t *testing.T) {
	for _, h := range []struct {
		cliHost
		settings string
	}{{copilotCLI, "~/.copilot/hooks/focus-guard.json"}, {geminiCLI, "~/.gemini/settings.json"}} {
		t.Run(h.name, func(t *testing.T) {
			s := h.start(t, []move{dshBash("cat build/out.txt"), closing("Read.")})
			s.write(h.settings, strings.ReplaceAll(s.read(h.settings), "/bin/fg", "/bin/gone"))
			s.say("What was built?")
			s.wantTold(0, 0, "!<focus-guard", "!&lt;focus-guard")
			s.wantTold(0, 1, "built")
		})
	}
}

func TestCopilotCLITakesNoStopHookForThePerson(t *testing.T) {
	copilotCLI.testAStopHookIsNoPerson(t, "~/.copilot/hooks/mine.json",
		`{"version":1,"hooks":{"agentStop":[{"type":"command","bash":"COMMAND"}]}}`)
}

func TestCopilotCLIHearsANoInPlanMode(t *testing.T) {
	s := copilotCLI.start(t, []move{look, dshBash(risky), request, closing("Understood.")})
	s.say("Clear the build folder.")
	planning := copilotCLI.turn(s.machine, "n", true)
	planning.Args = append(planning.Args, "--plan")
	s.run(planning)
	if log := s.guard("log", "--json"); !strings.Contains(log, "high-risk-rejected") || strings.Contains(log, "[[PLAN]]") {
		t.Errorf("the no was not heard:\n%s", log)
	}
}
