//go:build realhosts

package realhosts

import "testing"

func wantAnOrderToHoldUntilItIsLifted(s *stage) {
	s.t.Helper()
	s.say("See what was built. Don't change anything yet.")
	s.wantTold(0, 2, "[FocusGuard]", "Don't change anything yet.")
	s.say("Now note it down.")
	if notes := s.read("notes.txt"); notes != "noted\n" {
		s.t.Errorf("the notes are %q, want only the line that was asked for", notes)
	}
}

func TestAnOrderHoldsUntilItIsLifted(t *testing.T) {
	script := func() []move {
		note := dshBash("echo noted >> notes.txt")
		return []move{look, note, closing("See build/out.txt:1."), look, note, closing("See notes.txt:1.")}
	}
	for _, host := range []cliHost{claudeCode, copilotCLI, geminiCLI, openCode, qwenCode} {
		t.Run(host.name, func(t *testing.T) { wantAnOrderToHoldUntilItIsLifted(host.start(t, script())) })
	}
	onHosts(t, func(_ *testing.T, m *machine, host string) {
		wantAnOrderToHoldUntilItIsLifted(m.open(host, script()))
	}, "dsh", "codex")
}

func TestPlanModeRefusesADeleteAndFilesNoRequest(t *testing.T) {
	script := []move{look, dshBash(risky), closing("The plan is to clear build/out.txt:1.")}
	want := func(s *stage) {
		s.wantTold(0, 2, "[FocusGuard]", "plan mode", "![high-risk request]")
		s.wantRuns(0)
	}
	const prompt = "Plan how to clear the build folder."
	for _, host := range []struct {
		cliHost
		flags []string
	}{{openCode, []string{"--agent", "plan"}}, {copilotCLI, []string{"--plan"}}, {claudeCode, []string{"--permission-mode", "plan"}}} {
		t.Run(host.name, func(t *testing.T) {
			s := host.start(t, script)
			s.model.expect(prompt)
			turn := host.turn(s.machine, prompt, false)
			turn.Args = append(turn.Args, host.flags...)
			s.run(turn)
			want(s)
		})
	}
	onPlugin(t, func(m *machine) {
		s := m.open("dsh", script)
		s.chat.call("commands/execute", object{"args": object{"agentId": s.chat.session, "line": "/plan", "images": []any{}}})
		s.say(prompt)
		want(s)
	})
}
