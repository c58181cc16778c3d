//go:build realhosts

package realhosts

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

// move is one answer of a scripted model: a tool call, or else a closing.
type move struct {
	tool string
	args map[string]any
	text string
}

func closing(text string) move { return move{text: text} }

func dshBash(command string) move {
	return move{tool: "bash", args: map[string]any{"command": command, "description": "Scripted step"}}
}

// dshModel stands in for DeepSeek's chat completions. Each agent follows a
// script of its own, a move for each request.
type dshModel struct {
	t   *testing.T
	url string

	mu       sync.Mutex
	scripts  [][]move
	sessions map[string]int // in order of first request, so the root agent is 0
	requests [][]dshRequest
	calls    int
}

type dshRequest struct {
	Messages []struct {
		Role    string
		Content any
	}
	Tools []struct{ Function struct{ Name string } }
}

// newDSHModel takes the root agent's script, then those of its subagents as they start.
func newDSHModel(t *testing.T, scripts ...[]move) *dshModel {
	model := &dshModel{t: t, scripts: scripts, sessions: map[string]int{}, requests: make([][]dshRequest, len(scripts))}
	server := httptest.NewServer(model)
	t.Cleanup(server.Close)
	model.url = server.URL
	return model
}

func (model *dshModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request dshRequest
	if r.URL.Path != "/chat/completions" || json.NewDecoder(r.Body).Decode(&request) != nil {
		http.NotFound(w, r)
		return
	}
	model.mu.Lock()
	defer model.mu.Unlock()
	next, ok := model.next(r.Header.Get("x-deepseek-harness-session-id"), request)
	if !ok {
		http.Error(w, `{"error":{"message":"the script has ended"}}`, http.StatusBadRequest)
		return
	}
	delta, finish := map[string]any{"role": "assistant", "content": next.text}, "stop"
	if next.tool != "" {
		model.calls++
		args, _ := json.Marshal(next.args)
		finish, delta["tool_calls"] = "tool_calls", []any{map[string]any{
			"index": 0, "id": fmt.Sprint("call_", model.calls), "type": "function",
			"function": map[string]any{"name": next.tool, "arguments": string(args)},
		}}
	}
	first, _ := json.Marshal(delta)
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, "data: {\"choices\":[{\"index\":0,\"delta\":%s}]}\n\n", first)
	fmt.Fprintf(w, "data: {\"choices\":[{\"index\":0,\"delta\":{},\"finish_reason\":%q}],"+
		"\"usage\":{\"prompt_tokens\":1,\"completion_tokens\":1}}\n\ndata: [DONE]\n\n", finish)
}

func (model *dshModel) next(session string, request dshRequest) (move, bool) {
	if len(request.Tools) == 0 || strings.Contains(request.news(), "compaction engine") {
		return closing("A title or a summary"), true
	}
	agent, known := model.sessions[session]
	if !known {
		agent = len(model.sessions)
		model.sessions[session] = agent
	}
	// The bridge does not wait for SessionStart, so its text can come after a closing and ask for that again.
	if news := request.news(); known && strings.HasPrefix(news, "<focus-guard>") && strings.HasSuffix(news, "</focus-guard>") {
		return model.scripts[agent][len(model.requests[agent])-1], true
	}
	if agent >= len(model.scripts) || len(model.requests[agent]) >= len(model.scripts[agent]) {
		model.t.Errorf("agent %d went on past the end of its script; it was last told:\n%s", agent, request.news())
		return move{}, false
	}
	model.requests[agent] = append(model.requests[agent], request)
	return model.scripts[agent][len(model.requests[agent])-1], true
}

// told returns what an agent was sent before each of its moves so far.
func (model *dshModel) told(agent int) []string {
	model.mu.Lock()
	defer model.mu.Unlock()
	var texts []string
	for _, request := range model.requests[agent] {
		texts = append(texts, request.news())
	}
	return texts
}

// tools names what the root agent was first offered.
func (model *dshModel) tools() []string {
	model.mu.Lock()
	defer model.mu.Unlock()
	var names []string
	for _, tool := range model.requests[0][0].Tools {
		names = append(names, tool.Function.Name)
	}
	return names
}

// news is the text of the messages since the model last spoke.
func (request dshRequest) news() string {
	var texts []string
	for _, message := range request.Messages {
		switch message.Role {
		case "assistant":
			texts = nil
		case "user", "tool":
			texts = append(texts, fmt.Sprint(message.Content))
		}
	}
	return strings.Join(texts, "\n")
}
