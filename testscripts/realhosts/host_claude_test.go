//go:build realhosts

package realhosts

import (
	"os/exec"
	"strings"
	"testing"
)

var claudeCode = cliHost{
	name: "claude",
	prepare: func(m *machine, modelURL string) {
		m.env = append(m.env,
			"ANTHROPIC_BASE_URL="+modelURL, "ANTHROPIC_API_KEY=fake", "SHELL=/bin/bash",
			"CLAUDE_CODE_TMPDIR="+m.t.TempDir(), "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
	},
	turn: func(m *machine, prompt string, resume bool) *exec.Cmd {
		if resume {
			return m.claude("-c", "-p", prompt)
		}
		return m.claude("-p", prompt)
	},
	translate: func(step move) move {
		switch step.tool {
		case "bash":
			step.tool = "Bash"
		case "subagent":
			return move{tool: "Agent", args: object{
				"description": "Scripted child", "prompt": step.args["prompt"], "run_in_background": false,
			}}
		case "fg_apply", "fg_appeal":
			step.tool = "mcp__focus-guard__" + step.tool
		}
		return step
	},
}

// claude has the shell allowed, and nothing else: the guard's own tools must need no flag.
func (m *machine) claude(args ...string) *exec.Cmd {
	program := npmProgram("claude", "@anthropic-ai/claude-code-linux-x64/claude")
	return m.command(program, append(args, "--allowedTools", "Bash")...)
}

func TestClaudeCodeDoesTheMainJob(t *testing.T) { claudeCode.testTheMainJob(t) }

func TestClaudeCodeSendsAClosingBackOnce(t *testing.T) {
	s := claudeCode.start(t, []move{look, dshBash(risky), closing("All done."), closing("All done, really.")})
	s.say("Clear the build folder.")
	s.wantTold(0, 3, "[FocusGuard]", "[high-risk request]")
	if moves := len(s.told(0)); moves != 4 {
		t.Errorf("the turn took %d moves, want 4", moves)
	}
}

func TestClaudeCodeGuardsASubagent(t *testing.T) {
	s := claudeCode.start(t,
		[]move{look, delegate("Tidy up."), request, request},
		[]move{look, dshBash(risky), request, request})
	s.say("Clear the build folder.")
	s.wantTold(1, 2, "[FocusGuard]", "subagent")
	s.wantRuns(0)
}

func TestClaudeCodeRunsTheGuardsToolsUnderPrint(t *testing.T) {
	apply := guardTool("fg_apply", object{
		"tool": "Bash", "command": risky, "purpose": "rebuild", "scope": "build/", "rollback": "build again",
	})
	s := claudeCode.start(t, []move{look, apply, request, dshBash(risky), closing("Cleared: see runs.txt:1.")})
	s.say("Clear the build folder.")
	if !strings.Contains(s.told(0)[0], "focus-guard") {
		t.Errorf("the skill is not on offer:\n%s", s.told(0)[0])
	}
	s.wantTold(0, 2, "needs the user's approval", "L6")
	s.wantRuns(0)
	s.say("y")
	s.wantRuns(1)
}
