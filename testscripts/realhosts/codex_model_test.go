//go:build realhosts

package realhosts

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"
)

// codexStep is one answer of the scripted model: an output item of the
// Responses API, or an HTTP error.
type codexStep struct {
	item   map[string]any
	status int
	body   string
}

// codexSays ends the turn with text.
func codexSays(text string) codexStep {
	return codexStep{item: map[string]any{
		"type": "message", "role": "assistant", "phase": "final_answer",
		"content": []any{map[string]any{"type": "output_text", "text": text}},
	}}
}

// codexRuns runs a shell command, and waits up to 30 s for it.
func codexRuns(command string) codexStep {
	return codexCalls("", "exec_command", map[string]any{"cmd": command, "yield_time_ms": 30000})
}

// codexCalls calls a function. That of an MCP server has the namespace "mcp__SERVER".
func codexCalls(namespace, name string, args map[string]any) codexStep {
	encoded, _ := json.Marshal(args)
	item := map[string]any{"type": "function_call", "name": name, "arguments": string(encoded)}
	if namespace != "" {
		item["namespace"] = namespace
	}
	return codexStep{item: item}
}

// codexPatches applies the patch whose lines, between its Begin and End, are given.
func codexPatches(lines ...string) codexStep {
	patch := "*** Begin Patch\n" + strings.Join(lines, "\n") + "\n*** End Patch\n"
	return codexStep{item: map[string]any{"type": "custom_tool_call", "name": "apply_patch", "input": patch}}
}

// codexFails answers with an HTTP error.
func codexFails(status int, message string) codexStep {
	body, _ := json.Marshal(map[string]any{"error": map[string]any{"message": message}})
	return codexStep{status: status, body: string(body)}
}

// codexModel is a Responses endpoint on loopback. Each request takes the next
// step, and the last step repeats. Every answer costs 100 + 10 tokens.
type codexModel struct {
	server *httptest.Server

	mu       sync.Mutex
	steps    []codexStep
	requests []string
}

func newCodexModel(t *testing.T, steps ...codexStep) *codexModel {
	model := &codexModel{steps: steps}
	model.server = httptest.NewServer(model)
	t.Cleanup(model.server.Close)
	return model
}

// script replaces the remaining steps and forgets the requests so far.
func (m *codexModel) script(steps ...codexStep) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.steps, m.requests = steps, nil
}

// received returns the body of each request so far.
func (m *codexModel) received() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

// heard returns every string of the latest request's input, a line each: the
// prompts, notes and tool results that the model has been given.
func (m *codexModel) heard() string {
	requests := m.received()
	if len(requests) == 0 {
		return ""
	}
	var request struct{ Input any }
	if err := json.Unmarshal([]byte(requests[len(requests)-1]), &request); err != nil {
		return err.Error()
	}
	return strings.Join(codexStrings(request.Input), "\n")
}

func codexStrings(value any) (found []string) {
	switch value := value.(type) {
	case string:
		return []string{value}
	case []any:
		for _, element := range value {
			found = append(found, codexStrings(element)...)
		}
	case map[string]any:
		for _, element := range value {
			found = append(found, codexStrings(element)...)
		}
	}
	return found
}

func (m *codexModel) next(request string) (codexStep, int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.requests = append(m.requests, request)
	return m.steps[min(len(m.requests), len(m.steps))-1], len(m.requests)
}

func (m *codexModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost || r.URL.Path != "/v1/responses" {
		http.NotFound(w, r)
		return
	}
	request, _ := io.ReadAll(r.Body)
	// The terminal interface names its thread on the side.
	if gjson.GetBytes(request, "text.format.schema.properties.title").Exists() {
		http.Error(w, "no title", http.StatusBadRequest)
		return
	}
	step, n := m.next(string(request))
	if step.status != 0 {
		http.Error(w, step.body, step.status)
		return
	}
	item := map[string]any{"call_id": fmt.Sprint("call_", n)}
	for key, value := range step.item {
		item[key] = value
	}
	id := fmt.Sprint("resp_", n)
	usage := map[string]any{"input_tokens": 100, "output_tokens": 10, "total_tokens": 110}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range []map[string]any{
		{"type": "response.created", "response": map[string]any{"id": id}},
		{"type": "response.output_item.done", "item": item},
		{"type": "response.completed", "response": map[string]any{"id": id, "usage": usage}},
	} {
		data, _ := json.Marshal(event)
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], data)
	}
}
