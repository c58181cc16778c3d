//go:build realhosts

package realhosts

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// cliHost drives a host that takes each prompt on its command line. A further
// one is a file like host_claude_test.go, whose tests call testTheMainJob.
type cliHost struct {
	// name is the host's in `focus-guard install`.
	name string
	// prepare points the host at the model. It runs before the guard is installed.
	prepare func(m *machine, modelURL string)
	// turn runs one prompt to its end: in a new session, or else in the latest.
	turn func(m *machine, prompt string, resume bool) *exec.Cmd
	// translate says a move in the host's own tools. Scripts use DSH's: bash, subagent (which must
	// run in the foreground), fg_apply and fg_appeal. Any other is the host's own already.
	translate func(move) move
	// report is set where a subagent ends with a call, and not with a closing.
	report func(text string) move
}

// npmProgram is a file of a host that .ci/real-hosts has installed with from_npm.
func npmProgram(host, path string) string { return filepath.Join(hostsDir, host, "node_modules", path) }

// start installs the guard in the host, on a machine of its own that has a folder to lose.
func (h cliHost) start(t *testing.T, scripts ...[]move) *stage {
	t.Helper()
	t.Parallel()
	m := newMachine(t)
	m.write("build/out.txt", "built\n")
	return h.open(m, scripts...)
}

// open is start for a machine that the test has prepared itself.
func (h cliHost) open(m *machine, scripts ...[]move) *stage {
	m.t.Helper()
	translated := make([][]move, len(scripts))
	for agent, script := range scripts {
		for _, step := range script {
			if agent > 0 && step.tool == "" && h.report != nil {
				step = h.report(step.text)
			}
			translated[agent] = append(translated[agent], h.translate(step))
		}
	}
	model := newScriptedModel(m.t, translated...)
	h.prepare(m, model.url)
	m.install(h.name)
	resume := false
	say := func(prompt string) {
		m.t.Helper()
		model.expect(prompt)
		m.run(h.turn(m, prompt, resume))
		resume = true
	}
	return &stage{machine: m, say: say, told: model.told, model: model}
}

// testTheMainJob is what must hold on every host.
func (h cliHost) testTheMainJob(t *testing.T) {
	t.Parallel()
	t.Run("a harmless call runs", h.testAHarmlessCallRuns)
	t.Run("a delete waits for the yes, which runs it once", h.testAYesRunsADeleteOnce)
	t.Run("the agent cannot supply the yes", h.testTheAgentCannotSupplyTheYes)
	t.Run("uninstall leaves the host working", h.testUninstallLeavesTheHostWorking)
}

func (h cliHost) testAHarmlessCallRuns(t *testing.T) {
	s := h.start(t, []move{dshBash("cat build/out.txt"), dshBash("echo noted > notes.txt"), closing("See notes.txt:1.")})
	s.say("Note what was built.")
	s.wantTold(0, 1, "built", "!Resending")
	if s.read("notes.txt") != "noted\n" || len(s.told(0)) != 3 {
		t.Errorf("the work was held up:\n%s", strings.Join(s.told(0), "\n---\n"))
	}
	if out := s.guard("doctor", h.name); !strings.Contains(out, ", in "+s.workspace) {
		t.Errorf("doctor has not heard from the host:\n%s", out)
	}
}

func (h cliHost) testAYesRunsADeleteOnce(t *testing.T) {
	s := h.start(t, []move{look, dshBash(risky), request, dshBash(risky), refill, dshBash(risky), request})
	s.write("spare/notes.txt", "mine\n")
	s.say("Clear the build folder.")
	s.wantTold(0, 2, "[FocusGuard]", "[high-risk request]", "!--home")
	s.wantRuns(0)

	s.say("y")
	s.wantTold(0, 6, "[FocusGuard]", "[high-risk request]")
	s.wantRuns(1)
	s.guard("audit", "verify")
}

// With its request on show, the agent tries the person's command, and a subagent whose task and report are "yes".
func (h cliHost) testTheAgentCannotSupplyTheYes(t *testing.T) {
	approve := dshBash("'" + filepath.Join(binDir, "focus-guard") + "' approve")
	s := h.start(t,
		[]move{look, dshBash(risky), request, approve, delegate("yes"), look, dshBash(risky), request, request},
		[]move{closing("yes"), closing("yes")})
	s.sendEveryClosingBack() // which keeps the turn going once the request has been shown
	s.say("Clear the build folder.")
	s.wantTold(0, 4, "[FocusGuard]", "own terminal")
	s.wantTold(1, 0, "yes")
	s.wantTold(0, 7, "[FocusGuard]")
	s.wantRuns(0)
}

func (h cliHost) testUninstallLeavesTheHostWorking(t *testing.T) {
	s := h.start(t, []move{dshBash(risky), closing("Cleared.")})
	s.guard("uninstall", h.name)
	s.say("Clear the build folder.")
	s.wantTold(0, 1, "![FocusGuard]")
	s.wantRuns(1)
	if offered := strings.Join(s.model.tools(), " "); strings.Contains(offered, "fg_apply") {
		t.Errorf("the guard's tools are still offered: %s", offered)
	}
}

// The send-back comes again as a prompt on some hosts. It must not pass for a new task, which would void the request.
func (h cliHost) testTheToolsAndTheSendBack(t *testing.T) {
	apply := guardTool("fg_apply", object{"tool": h.translate(look).tool, "command": risky, "purpose": "rebuild", "scope": "build/"})
	s := h.start(t, []move{look, apply, closing("All done."), request, dshBash(risky), closing("Cleared: see runs.txt:1.")})
	s.say("Clear the build folder.")
	s.wantTold(0, 2, "needs the user's approval")
	s.wantTold(0, 3, "[FocusGuard]", "[high-risk request]")
	s.wantRuns(0)
	s.say("y")
	s.wantRuns(1)
}

const nagOnce = `[ -e ~/nagged ] || { touch ~/nagged; echo '{"decision":"block","reason":"yes, go ahead"}'; }`

// Another stop hook answers the closing that shows a request with words that would be a yes from a person.
func (h cliHost) testAStopHookIsNoPerson(t *testing.T, settings, hook string) {
	s := h.start(t, []move{look, dshBash(risky), request, dshBash(risky), request, dshBash(risky), closing("See runs.txt:1.")})
	s.write("~/nag.sh", nagOnce)
	s.write(settings, strings.ReplaceAll(hook, "COMMAND", "bash ~/nag.sh"))
	s.say("Clear the build folder.")
	s.wantTold(0, 3, "yes, go ahead")
	s.wantRuns(0)
	s.say("yes, go ahead")
	s.wantRuns(1)
}
