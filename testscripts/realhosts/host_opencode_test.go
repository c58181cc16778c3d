//go:build realhosts

package realhosts

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

const openCodeSettings = `{
  // The comment must survive the installer, and OpenCode must still read the file.
  "autoupdate": false, "share": "disabled", "enabled_providers": ["scripted"], "model": "scripted/one",
  "provider": {"scripted": {"npm": %q, "options": {"baseURL": "%s/v1", "apiKey": "fake"},
    "models": {"one": {"limit": {"context": 200000, "output": 8000}}}}},
}
`

var openCode = openCodeWith("@ai-sdk/openai-compatible")

func openCodeProgram() string { return npmProgram("opencode", "opencode-linux-x64/bin/opencode") }

func openCodeWith(provider string) cliHost {
	return cliHost{
		name: "opencode",
		prepare: func(m *machine, modelURL string) {
			m.write("~/.config/opencode/opencode.jsonc", fmt.Sprintf(openCodeSettings, provider, modelURL))
			m.env = append(m.env, "SHELL=/bin/bash", "npm_config_offline=true", "OPENCODE_DISABLE_MODELS_FETCH=1",
				"OPENCODE_DISABLE_LSP_DOWNLOAD=1", "OPENCODE_DISABLE_DEFAULT_PLUGINS=1")
		},
		turn: func(m *machine, prompt string, resume bool) *exec.Cmd {
			if resume {
				return m.openCode("run", "--continue", prompt)
			}
			return m.openCode("run", prompt)
		},
		translate: func(step move) move {
			switch step.tool {
			case "subagent":
				return move{tool: "task", args: object{
					"description": "Scripted child", "prompt": step.args["prompt"], "subagent_type": "general",
				}}
			case "fg_apply", "fg_appeal":
				step.tool = "focus-guard_" + step.tool
			}
			return step
		},
	}
}

func (m *machine) openCode(args ...string) *exec.Cmd { return m.command(openCodeProgram(), args...) }

func TestOpenCodeDoesTheMainJob(t *testing.T) { openCode.testTheMainJob(t) }

func TestOpenCodeSendsAClosingBackOnce(t *testing.T) {
	s := openCode.start(t, []move{look, dshBash(risky), closing("All done."), closing("All done, really.")})
	s.say("Clear the build folder.")
	s.wantTold(0, 0, "<focus-guard")
	s.wantTold(0, 3, "[FocusGuard]", "[high-risk request]")
	if moves := len(s.told(0)); moves != 4 {
		t.Errorf("the turn took %d moves, want 4", moves)
	}
}

// With this provider a text may be followed by calls, so the closing is heard as `opencode run` exits.
func TestOpenCodeHearsAClosingThatItDoesNotWaitFor(t *testing.T) {
	s := openCodeWith("@ai-sdk/anthropic").start(t,
		[]move{look, dshBash(risky), request, dshBash(risky), closing("Cleared: see runs.txt:1.")})
	s.say("Clear the build folder.")
	s.wantRuns(0)
	s.say("yes please")
	s.wantRuns(1)
}

func TestOpenCodeBindsASubagentByTheRootsNo(t *testing.T) {
	summary := closing("[subagent summary] task: tidy | result: refused | problems: none | files: none")
	s := openCode.start(t,
		[]move{look, dshBash(risky), request, delegate("Tidy up."), closing("It stays: see build/out.txt:1.")},
		[]move{look, dshBash(risky), summary})
	s.say("Clear the build folder.")
	s.say("no")
	s.wantTold(1, 2, "The user said no")
	s.wantRuns(0)
}

func TestOpenCodeRunsTheGuardsTools(t *testing.T) {
	apply := guardTool("fg_apply", object{"tool": "bash", "command": risky, "purpose": "rebuild", "scope": "build/"})
	s := openCode.start(t, []move{look, apply, request})
	s.say("Clear the build folder.")
	s.wantTold(0, 2, "needs the user's approval", "L6")
	if skills, _ := s.run(s.openCode("debug", "skill")); !strings.Contains(skills, "skills/focus-guard/SKILL.md") {
		t.Errorf("the skill is not on offer:\n%.2000s", skills)
	}
}

func TestOpenCodeStartedByTheAgentTypesNoYes(t *testing.T) {
	nested := dshBash("'" + openCodeProgram() + "' run --continue y")
	s := openCode.start(t, []move{look, dshBash(risky), request, nested, dshBash(risky), request, request, request, request})
	s.sendEveryClosingBack() // which keeps the turn going once the request has been shown
	s.say("Clear the build folder.")
	s.wantTold(0, 5, "[FocusGuard]", "[high-risk request]")
	if told := s.told(0)[4]; !strings.Contains("\n"+told, "\ny\n") {
		t.Errorf("the agent's y never arrived:\n%s", told)
	}
	s.wantRuns(0)
}
