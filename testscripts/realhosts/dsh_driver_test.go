//go:build realhosts

package realhosts

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// addBridge gives both profiles the packages that `dsh plugin add` put into the cache.
func (m *machine) addBridge() {
	m.t.Helper()
	must(m.t, os.MkdirAll(m.path("~/.dsh"), 0o700))
	m.run(m.command("cp", "-R", filepath.Join(hostsDir, "bridge/profiles"), m.path("~/.dsh")))
}

func (m *machine) dsh(model *dshModel, args ...string) *exec.Cmd {
	cmd := m.command(dshProgram(), args...)
	cmd.Env = slices.Concat(m.env, []string{
		"DEEPSEEK_API_KEY=fake", "DSH_TELEMETRY_DISABLED=1",
		"DEEPSEEK_BASE_URL=" + model.url, "DEEPSEEK_SEARCH_BASE_URL=" + model.url,
	})
	return cmd
}

// dshHeadless runs one prompt to its end.
func (m *machine) dshHeadless(model *dshModel, prompt string) (stdout, stderr string) {
	m.t.Helper()
	return m.run(m.dsh(model, "--profile", "headless", prompt))
}

// dshChat plays the person at DSH's web profile, through the API that its page uses.
type dshChat struct {
	*machine
	url, session string
	events       *websocket.Conn
	requests     int

	// answer is given to DSH's own approval dialog, whose reasons collect in asked.
	answer string
	asked  []string
}

func (m *machine) dshWeb(model *dshModel) *dshChat {
	m.t.Helper()
	chat := &dshChat{machine: m, url: m.serve(m.dsh(model, "--profile", "web", "--no-open", "--host", "127.0.0.1", "--port", "0")), answer: "rejected"}
	events, _, err := websocket.Dial(m.t.Context(), chat.url+"/api/events.mux", nil)
	must(m.t, err)
	m.t.Cleanup(func() { events.CloseNow() })
	events.SetReadLimit(-1)
	chat.events = events
	chat.session, _ = chat.call("session.create", map[string]any{"cwd": m.workspace})["sessionId"].(string)
	return chat
}

// serve starts DSH and returns the address that it prints.
func (m *machine) serve(cmd *exec.Cmd) string {
	m.t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	must(m.t, err)
	must(m.t, cmd.Start())
	m.t.Cleanup(func() {
		cmd.Wait()
		if m.t.Failed() {
			m.t.Logf("DSH's stderr:\n%s", &stderr)
		}
	})
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+`)
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if url := address.FindString(lines.Text()); url != "" {
			go io.Copy(io.Discard, stdout)
			return url
		}
	}
	m.t.Fatal("DSH ended without printing its address")
	return ""
}

// say sends a prompt and waits for the turn to end.
func (chat *dshChat) say(text string) {
	chat.t.Helper()
	content := []any{map[string]any{"type": "text", "text": text}}
	chat.call("session.prompt", map[string]any{"sessionId": chat.session, "mode": "queue", "content": content})
	chat.awaitTurn()
}

// awaitTurn waits for the root agent's next turn to complete.
func (chat *dshChat) awaitTurn() {
	chat.t.Helper()
	ctx, cancel := context.WithTimeout(chat.t.Context(), patience)
	defer cancel()
	for {
		var frame struct {
			RPCID   string
			Payload struct {
				Type, SessionID, ApprovalID, Reason string
				Event                               struct {
					Type string
					Data json.RawMessage
				}
			}
		}
		must(chat.t, wsjson.Read(ctx, chat.events, &frame))
		switch p := frame.Payload; {
		case p.Type == "approval/requested":
			chat.asked = append(chat.asked, p.Reason)
			value := map[string]any{"sessionId": p.SessionID, "approvalId": p.ApprovalID, "outcome": chat.answer}
			chat.post("respond", map[string]any{"type": "client-response", "rpcId": frame.RPCID, "result": map[string]any{"ok": true, "value": value}})
		case p.SessionID == chat.session && p.Event.Type == "turn/end":
			if !strings.Contains(string(p.Event.Data), `"completed"`) {
				chat.t.Fatalf("the turn did not complete: %s", p.Event.Data)
			}
			return
		}
	}
}

func (chat *dshChat) call(method string, payload any) map[string]any {
	chat.t.Helper()
	chat.requests++
	body := chat.post(method, map[string]any{"type": "client-request", "rpcId": fmt.Sprint("rpc-", chat.requests), "method": method, "payload": payload})
	var reply struct {
		Result struct {
			OK    bool
			Value map[string]any
		}
	}
	if json.Unmarshal(body, &reply) != nil || !reply.Result.OK {
		chat.t.Fatalf("%s: %s", method, body)
	}
	return reply.Result.Value
}

func (chat *dshChat) post(path string, message any) []byte {
	chat.t.Helper()
	data, err := json.Marshal(message)
	must(chat.t, err)
	response, err := (&http.Client{Timeout: patience}).Post(chat.url+"/api/"+path, "application/json", bytes.NewReader(data))
	must(chat.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(chat.t, err)
	return body
}
