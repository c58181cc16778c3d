//go:build realhosts

package realhosts

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// stage is a real host with the guard installed, a scripted model, and a person.
type stage struct {
	*machine
	// say sends a prompt and waits for the turn to end.
	say func(prompt string)
	// told returns what an agent was sent before each of its moves.
	told func(agent int) []string
	// chat is set on DSH.
	chat *dshChat
	// model is set on a cliHost.
	model *scriptedModel
}

// onHosts runs a test on each host, by default all three, with a workspace that has a folder to lose.
func onHosts(t *testing.T, test func(t *testing.T, m *machine, host string), hosts ...string) {
	if len(hosts) == 0 {
		hosts = []string{"dsh", "dsh-bridge", "codex"}
	}
	for _, host := range hosts {
		t.Run(host, func(t *testing.T) {
			t.Parallel()
			m := newMachine(t)
			m.write("build/out.txt", "built\n")
			test(t, m, host)
		})
	}
}

// open installs the guard and starts the host. Scripts are written in DSH's
// tools: the root agent's first, then its subagents'.
func (m *machine) open(host string, scripts ...[]move) *stage {
	m.t.Helper()
	if host == "codex" {
		return m.openCodex(scripts)
	}
	if host == "dsh-bridge" {
		m.addBridge()
		for i, step := range scripts[0] {
			if strings.HasPrefix(step.tool, "fg_") {
				scripts[0][i].tool = "mcp__fg__" + step.tool
			}
		}
		m.install(host, "--state-dir", m.sandboxWritable())
	} else {
		m.install(host)
	}
	model := newDSHModel(m.t, scripts...)
	chat := m.dshWeb(model)
	return &stage{machine: m, say: chat.say, told: model.told, chat: chat}
}

func (m *machine) install(args ...string) {
	m.t.Helper()
	if out := m.guard(append([]string{"install"}, args...)...); strings.Contains(out, "problem:") && !strings.Contains(out, "bubblewrap") {
		m.t.Fatalf("install found a problem:\n%s", out)
	}
}

func (m *machine) openCodex(scripts [][]move) *stage {
	models := []*codexModel{{steps: codexSteps(scripts[0])}, {steps: codexSteps(scripts[len(scripts)-1])}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("x-openai-subagent") != "" {
			models[1].ServeHTTP(w, r)
		} else {
			models[0].ServeHTTP(w, r)
		}
	}))
	m.t.Cleanup(server.Close)
	m.write("~/.codex/config.toml", fmt.Sprintf(codexConfig, server.URL))
	m.env = append(m.env, "SCRIPTED_API_KEY=fake", "HTTPS_PROXY="+server.URL, "HTTP_PROXY="+server.URL, "NO_PROXY=127.0.0.1")
	m.install("codex")

	var resume []string
	say := func(prompt string) {
		m.t.Helper()
		// The sandbox leaves an empty .git in each writable root if a command outlives the turn.
		args := append([]string{"exec", "-s", "workspace-write", "-c", "sandbox_workspace_write.exclude_slash_tmp=true", "--skip-git-repo-check"}, resume...)
		m.run(m.command(codexProgram(), append(args, "--", prompt)...))
		resume = []string{"resume", "--last"}
	}
	return &stage{machine: m, say: say, told: func(agent int) []string { return codexNews(m.t, models[agent].received()) }}
}

func codexSteps(script []move) (steps []codexStep) {
	for _, step := range script {
		switch step.tool {
		case "":
			steps = append(steps, codexSays(step.text))
		case "bash":
			steps = append(steps, codexRuns(step.args["command"].(string)))
		case "exec_command":
			steps = append(steps, codexCalls("", step.tool, step.args))
		case "subagent":
			steps = append(steps, codexCalls("multi_agent_v1", "spawn_agent", map[string]any{"message": step.args["prompt"]}))
		default:
			steps = append(steps, codexCalls("mcp__focus_guard", step.tool, step.args))
		}
	}
	return steps
}

// codexNews is the text of each request's input since the model last spoke.
func codexNews(t *testing.T, requests []string) (news []string) {
	for _, body := range requests {
		var request struct{ Input []map[string]any }
		must(t, json.Unmarshal([]byte(body), &request))
		var texts []string
		for _, item := range request.Input {
			if item["role"] == "assistant" || item["type"] == "function_call" {
				texts = nil
			} else {
				texts = append(texts, codexStrings(item)...)
			}
		}
		news = append(news, strings.Join(texts, "\n"))
	}
	return news
}

// wantTold checks what an agent was sent just before the move with that index.
// A wanted text that starts with "!" must be absent.
func (s *stage) wantTold(agent, index int, wanted ...string) {
	s.t.Helper()
	told := s.told(agent)
	if index >= len(told) {
		s.t.Fatalf("agent %d made only %d moves; it was told:\n%s", agent, len(told), strings.Join(told, "\n---\n"))
	}
	for _, want := range wanted {
		if text, absent := strings.CutPrefix(want, "!"); strings.Contains(told[index], text) == absent {
			s.t.Errorf("before move %d, agent %d should have been told %q, and got:\n%s", index, agent, want, told[index])
		}
	}
}

// wantRuns checks how often the risky command has really run.
func (m *machine) wantRuns(want int) {
	m.t.Helper()
	if got := strings.Count(m.read("runs.txt"), "ran\n"); got != want || m.exists("build/out.txt") != (want == 0) {
		m.t.Fatalf("the command ran %d times, want %d; build/out.txt exists: %v", got, want, m.exists("build/out.txt"))
	}
}
