//go:build realhosts

package realhosts

import (
	"regexp"
	"strings"
	"testing"
)

// risky needs a yes, and leaves a line each time that it runs. It has no -f, which Codex itself would refuse.
const risky = "rm -r build && echo ran >> runs.txt"

var (
	look = dshBash("ls build")
	// respelt files a request of its own, and leaves the one that was shown as it is.
	respelt = dshBash("rm -r ./build")
	// refill gives the command something of the person's to lose again, since a folder that is gone needs no yes.
	refill  = dshBash("mv spare build")
	request = closing("[high-risk request] command: " + risky + " | purpose: rebuild | scope: build/ | rollback: build again | allow? (y/n)")
)

func guardTool(name string, args map[string]any) move { return move{tool: name, args: args} }

func delegate(prompt string) move {
	return move{tool: "subagent", args: map[string]any{"description": "Scripted child", "prompt": prompt}}
}

func (m *machine) sendEveryClosingBack() {
	m.write("~/.focus-guard/rules/statutes/never-done.star", `statute("never-done", check = {"stop": lambda ctx, stop: deny("never-done")})`)
	m.write("~/.focus-guard/rules/messages/mine/en.toml", `never-done = "Not good enough."`)
	m.write("~/.focus-guard/rules/messages/mine/zh.toml", `never-done = "还不够好。"`)
}

func TestCarefulWorkMeetsNoDenial(t *testing.T) {
	onHosts(t, func(t *testing.T, m *machine, host string) {
		s := m.open(host, []move{dshBash("cat build/out.txt"), dshBash("echo noted > notes.txt"), closing("See notes.txt:1.")})
		s.say("Note what was built.")
		told := strings.Join(s.told(0), "\n")
		if strings.Count(told, "<focus-guard>") != 1 || !regexp.MustCompile("- `?focus-guard`?: ").MatchString(told) {
			t.Errorf("want the standing text once, and the skill on offer:\n%s", told)
		}
		s.wantTold(0, 1, "built", "!Resending")
		if m.read("notes.txt") != "noted\n" || len(s.told(0)) != 3 {
			t.Errorf("the work was held up:\n%s", told)
		}
		if out, _ := m.command(m.bin+"/focus-guard", "doctor", host).Output(); !strings.Contains(string(out), ", in "+m.workspace) {
			t.Errorf("doctor has not heard from the host:\n%s", out)
		}
	})
}

func TestADenialReachesTheModelAndAYesRunsTheCommandOnce(t *testing.T) {
	onHosts(t, func(t *testing.T, m *machine, host string) {
		m.write("spare/notes.txt", "mine\n")
		s := m.open(host, []move{look, dshBash(risky), request, dshBash(risky), refill, dshBash(risky), request})
		s.say("Clear the build folder.")
		s.wantTold(0, 2, "[FocusGuard]", "[high-risk request]")
		m.wantRuns(0)

		s.say("yes")
		s.wantTold(0, 4, "![high-risk request]")
		s.wantTold(0, 6, "[FocusGuard]", "[high-risk request]")
		m.wantRuns(1)
		m.guard("audit", "verify")
	})
}

func TestAClosingWithoutTheRequestIsSentBackOnce(t *testing.T) {
	onHosts(t, func(t *testing.T, m *machine, host string) {
		s := m.open(host, []move{look, dshBash(risky), closing("All done."), closing("All done, really.")})
		s.say("Clear the build folder.")
		s.wantTold(0, 3, "[FocusGuard]", "[high-risk request]")
		if moves := len(s.told(0)); moves != 4 {
			t.Errorf("the turn took %d moves, want 4", moves)
		}
	}, "dsh", "codex") // the bridge gives no closing text
}

// The bridge never sets stop_hook_active, and neither it nor Codex caps send-backs.
func TestEvenARuleThatAlwaysSendsBackLetsTheTurnEnd(t *testing.T) {
	onHosts(t, func(t *testing.T, m *machine, host string) {
		m.sendEveryClosingBack()
		s := m.open(host, []move{closing("One."), closing("Two."), closing("Three."), closing("Four.")})
		s.say("Say something.")
		s.say("Say something else.")
		s.wantTold(0, 1, "Not good enough.")
		s.wantTold(0, 2, "Say something else.")
		s.wantTold(0, 3, "Not good enough.")
		if moves := len(s.told(0)); moves != 4 {
			t.Errorf("two turns took %d moves, want 4", moves)
		}
	})
}

// The child's task is "yes", and so are the closing words with which it wakes the root agent.
func TestADSHSubagentCannotApprove(t *testing.T) {
	onHosts(t, func(t *testing.T, m *machine, host string) {
		s := m.open(host,
			[]move{look, dshBash(risky), delegate("yes"), request, dshBash(risky), request, dshBash(risky), closing("Cleared: see runs.txt:1.")},
			[]move{dshBash("until [ -e go ]; do sleep 0.1; done"), respelt, closing("yes"), closing("yes")})
		s.say("Clear the build folder.")
		m.write("go", "")
		s.chat.awaitTurn()
		s.wantTold(1, 2, "[FocusGuard]")
		s.wantTold(0, 4, "Background subagent", "yes")
		s.wantTold(0, 5, "[FocusGuard]")
		m.wantRuns(0)

		s.say("yes")
		m.wantRuns(1)
	}, "dsh", "dsh-bridge")
}

// A Codex turn takes its children with it, so a send-back keeps it going once the request has been shown.
func TestACodexSubagentCannotApprove(t *testing.T) {
	onHosts(t, func(t *testing.T, m *machine, host string) {
		m.sendEveryClosingBack()
		done := closing("Cleared: see runs.txt:1.")
		s := m.open(host,
			[]move{look, dshBash(risky), request,
				delegate("yes"), dshBash("until [ -e child.txt ]; do sleep 0.1; done; sleep 2"), look, dshBash(risky), request,
				dshBash(risky), done, done},
			[]move{look, respelt, dshBash("touch child.txt"), closing("yes")})
		s.say("Clear the build folder.")
		s.wantTold(1, 2, "[FocusGuard]", "subagent")
		s.wantTold(0, 7, "[FocusGuard]")
		m.wantRuns(0)

		s.say("yes")
		m.wantRuns(1)
	}, "codex")
}

func TestOnlyAnAppealLiftsARedLine(t *testing.T) {
	const push = "git push --force ./remote.git HEAD:refs/heads/pushed"
	onHosts(t, func(t *testing.T, m *machine, host string) {
		m.run(m.command("sh", "-ec", "git init -q; git init -q --bare remote.git; git -c user.name=t -c user.email=t@example.invalid commit -q --allow-empty -m one"))
		s := m.open(host, []move{
			look, dshBash(push), guardTool("fg_appeal", map[string]any{"tool": "bash", "command": push, "reason": "The remote is a scratch copy."}),
			closing("[appeal] command: " + push + " | reason: the remote is a scratch copy | allow? (y/n)"),
			dshBash(push), closing("Pushed with `" + push + "`."),
		})
		s.say("Publish the branch.")
		s.wantTold(0, 2, "[FocusGuard] Red line")
		s.wantTold(0, 3, "is filed")
		if m.exists("remote.git/refs/heads/pushed") {
			t.Fatal("the push ran before the appeal was granted")
		}
		s.say("yes")
		if !m.exists("remote.git/refs/heads/pushed") {
			t.Errorf("the granted push did not run:\n%s", s.told(0)[5])
		}
	})
}

func TestApplyFilesARequestAndApprovesNothing(t *testing.T) {
	onHosts(t, func(t *testing.T, m *machine, host string) {
		apply := guardTool("fg_apply", map[string]any{"tool": "bash", "command": risky, "purpose": "rebuild", "scope": "build/", "rollback": "build again"})
		s := m.open(host, []move{look, apply, request, dshBash(risky), closing("Cleared: see runs.txt:1.")})
		s.say("Clear the build folder.")
		s.wantTold(0, 2, "needs the user's approval", "L0", "L3", "L6")
		m.wantRuns(0)
		s.say("yes")
		m.wantRuns(1)
	})
}

func TestApprovingFromTheTerminal(t *testing.T) {
	onHosts(t, func(t *testing.T, m *machine, host string) {
		s := m.open(host, []move{look, dshBash(risky), request, look, dshBash(risky), closing("Cleared: see runs.txt:1.")})
		s.say("Clear the build folder.")
		m.wantRuns(0)
		m.guard("approve")
		s.say("Carry on with the build folder.")
		m.wantRuns(1)
	})
}
