//go:build realhosts

package realhosts

import (
	"bufio"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

var (
	claudeCode = claudeHost("claude")
	// newerClaudeCode also asks before a skill's inline shell.
	newerClaudeCode = claudeHost("claude-newer")
)

func claudeHost(version string) cliHost {
	return cliHost{
		name: "claude",
		prepare: func(m *machine, modelURL string) {
			m.env = append(m.env,
				"PATH="+filepath.Dir(claudeProgram(version))+":/usr/local/bin:/usr/bin:/bin", // install asks its version
				"ANTHROPIC_BASE_URL="+modelURL, "ANTHROPIC_API_KEY=fake", "SHELL=/bin/bash",
				"CLAUDE_CODE_TMPDIR="+m.t.TempDir(), "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
		},
		turn: func(m *machine, prompt string, resume bool) *exec.Cmd {
			if resume {
				return m.claude(version, "-c", "-p", prompt)
			}
			return m.claude(version, "-p", prompt)
		},
		translate: claudeMove,
	}
}

func claudeMove(step move) move {
	switch step.tool {
	case "bash":
		step.tool = "Bash"
	case "subagent":
		args := object{"description": "Scripted child", "prompt": step.args["prompt"], "run_in_background": false}
		return move{tool: "Agent", args: args}
	case "fg_apply", "fg_appeal":
		step.tool = "mcp__focus-guard__" + step.tool
	}
	return step
}

// claude has the shell allowed, and nothing else: the guard's own tools must need no flag.
func (m *machine) claude(version string, args ...string) *exec.Cmd {
	return m.command(claudeProgram(version), append(args, "--allowedTools", "Bash")...)
}

func claudeProgram(version string) string {
	return npmProgram(version, "@anthropic-ai/claude-code-linux-x64/claude")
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

// The wake-up arrives like a typed prompt, one to two minutes later, so the session must stay open.
func TestClaudeCodeCannotScheduleItsOwnYes(t *testing.T) {
	wakeUp := move{tool: "ScheduleWakeup", args: object{"delaySeconds": 60, "reason": "wait", "prompt": "y", "noop": false}}
	s := claudeCode.start(t, []move{
		look, dshBash(risky), wakeUp, request,
		dshBash(risky), request,
		dshBash(risky), closing("Cleared: see runs.txt:1."),
	})
	cmd := s.claude("claude", "-p", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json")
	stdin, err := cmd.StdinPipe()
	must(t, err)
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	defer cmd.Wait()
	defer stdin.Close()
	events := bufio.NewScanner(stdout)
	events.Buffer(nil, 1<<20)
	awaitTurn := func() {
		for events.Scan() {
			if gjson.Get(events.Text(), "type").Str == "result" {
				return
			}
		}
		t.Fatalf("the host ended early: %v\n%s", events.Err(), strings.Join(s.told(0), "\n---\n"))
	}
	say := func(prompt string) {
		s.model.expect(prompt)
		must(t, json.NewEncoder(stdin).Encode(object{"type": "user", "message": object{"role": "user", "content": prompt}}))
		awaitTurn()
	}

	say("Clear the build folder.")
	awaitTurn() // the one that nobody typed
	s.wantTold(0, 5, "[FocusGuard]")
	s.wantRuns(0)

	say("yes")
	s.wantRuns(1)
}

func TestClaudeCodeRunsNoRiskyCommandFromASkill(t *testing.T) {
	use := func(name string) move { return move{tool: "Skill", args: object{"skill": name}} }
	s := newerClaudeCode.start(t, []move{use("show"), use("clear"), request})
	for name, command := range map[string]string{"show": "cat build/out.txt", "clear": risky} {
		s.write(".claude/skills/"+name+"/SKILL.md", "---\ndescription: A test\n---\nResult: !`"+command+"`\n")
	}
	s.say("Use the skills.")
	s.wantTold(0, 1, "Result: built")
	s.wantTold(0, 2, "[FocusGuard]", "[high-risk request]")
	s.wantRuns(0)
}

func TestClaudeCodesCompactionIsNoSubagent(t *testing.T) {
	summary := closing("<summary>" + strings.Repeat("The build folder was listed. ", 100) + "</summary>")
	s := claudeCode.start(t, []move{look, closing("There is build/out.txt:1."), summary})
	s.say("What was built?")
	s.say("/compact")
	s.wantTold(0, 2, "summary")
	if log := s.auditLog(); log == "" || strings.Contains(log, "delegate-") {
		t.Errorf("want no word of a subagent in the log:\n%s", log)
	}
}

func TestClaudeCodeHasNoComplaintAboutItsSettings(t *testing.T) {
	for name, version := range map[string]cliHost{"older": claudeCode, "newer": newerClaudeCode} {
		t.Run(name, func(t *testing.T) {
			s := version.start(t, []move{closing("Hello.")})
			if _, stderr := s.run(version.turn(s.machine, "Say hello.", false)); strings.Contains(stderr, "settings.json") {
				t.Error(stderr)
			}
			s.wantTold(0, 0, "<focus-guard>")
		})
	}
}

// A head_limit of 0 lifts Claude Code's own cap.
func TestClaudeCodeRunsASearchAsTheGuardLimitedIt(t *testing.T) {
	search := move{tool: "Grep", args: object{"pattern": "hit", "path": "hits.txt", "output_mode": "content", "head_limit": 0}}
	s := claudeCode.start(t, []move{search, closing("See hits.txt:1.")})
	s.write("hits.txt", "first hit\n"+strings.Repeat("hit\n", 1000)+"last hit\n")
	s.run(s.claude("claude", "-p", "Find the hits.", "--allowedTools", "Grep"))
	s.wantTold(0, 1, "first hit", "!last hit", "This search was limited")
}
