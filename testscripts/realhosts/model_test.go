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

// scriptedModel plays a model for any host that speaks one of the APIs in
// model_apis_test.go. Each agent follows a script of its own, a move for each request.
type scriptedModel struct {
	t   *testing.T
	url string

	mu      sync.Mutex
	scripts [][]move
	// task is the person's first prompt. A conversation that does not open with it is a subagent's.
	task     string
	openings []string // of the subagents, in the order that they started
	news     [][]string
	offered  []string
	replies  int
}

// newScriptedModel takes the root agent's script, then those of its subagents as they start.
func newScriptedModel(t *testing.T, scripts ...[]move) *scriptedModel {
	model := &scriptedModel{t: t, scripts: scripts, news: make([][]string, len(scripts))}
	server := httptest.NewServer(model)
	t.Cleanup(server.Close)
	model.url = server.URL
	return model
}

func (model *scriptedModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	request := gjson.ParseBytes(body)
	w.Header().Set("Content-Type", "application/json")
	api := apiAt(r.URL.Path)
	switch {
	case strings.Contains(strings.ToLower(r.URL.Path), "count"):
		fmt.Fprint(w, `{"input_tokens": 100, "totalTokens": 100}`)
		return
	case api == nil || r.Method != http.MethodPost:
		fmt.Fprint(w, `{"data": []}`)
		return
	}
	next, id := model.next(request)
	whole, events := api(next, id, request.Get("model").Str)
	if !request.Get("stream").Bool() && !strings.Contains(r.URL.Path, "stream") {
		json.NewEncoder(w).Encode(whole)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		if name, named := event["type"]; named {
			fmt.Fprintf(w, "event: %s\n", name)
		}
		data, _ := json.Marshal(event)
		fmt.Fprintf(w, "data: %s\n\n", data)
	}
	if strings.Contains(r.URL.Path, "/chat/") {
		fmt.Fprint(w, "data: [DONE]\n\n")
	}
}

func (model *scriptedModel) next(request gjson.Result) (next move, id string) {
	model.mu.Lock()
	defer model.mu.Unlock()
	model.replies++
	id = fmt.Sprint("scripted_", model.replies)
	tools := toolNames(request)
	if len(tools) == 0 {
		return closing("<summary><state_snapshot>A title or a summary</state_snapshot></summary>"), id
	}
	opening, news, spoken := conversation(request)
	agent := model.agentOf(opening, spoken)
	if agent >= len(model.scripts) || len(model.news[agent]) >= len(model.scripts[agent]) {
		model.t.Errorf("agent %d went on past the end of its script; it was last told:\n%s", agent, news)
		return closing("The script has ended."), id
	}
	if model.offered == nil {
		model.offered = tools
	}
	model.news[agent] = append(model.news[agent], news)
	return model.scripts[agent][len(model.news[agent])-1], id
}

func (model *scriptedModel) agentOf(opening string, spoken bool) int {
	// A subagent is first met before it has spoken. Gemini CLI resumes a session without its first prompt.
	if strings.Contains(opening, model.task) || spoken && !slices.Contains(model.openings, opening) {
		return 0
	}
	if !slices.Contains(model.openings, opening) {
		model.openings = append(model.openings, opening)
	}
	return 1 + slices.Index(model.openings, opening)
}

// expect must hear of each prompt before the host does.
func (model *scriptedModel) expect(prompt string) {
	model.mu.Lock()
	defer model.mu.Unlock()
	if model.task == "" {
		model.task = prompt
	}
}

// told returns what an agent was sent before each of its moves so far.
func (model *scriptedModel) told(agent int) []string {
	model.mu.Lock()
	defer model.mu.Unlock()
	return slices.Clone(model.news[agent])
}

// tools names what the root agent was first offered.
func (model *scriptedModel) tools() []string {
	model.mu.Lock()
	defer model.mu.Unlock()
	return model.offered
}

func toolNames(request gjson.Result) (names []string) {
	for _, path := range []string{"tools.#.name", "tools.#.function.name", "tools.#.functionDeclarations.#.name|@flatten"} {
		for _, name := range request.Get(path).Array() {
			names = append(names, name.Str)
		}
	}
	return names
}

// conversation returns the user's text before the model first spoke, and all text since it last did.
func conversation(request gjson.Result) (opening, news string, spoken bool) {
	for _, message := range slices.Concat(request.Get("messages").Array(), request.Get("contents").Array()) {
		role := message.Get("role").Str
		if role == "assistant" || role == "model" {
			spoken, news = true, ""
			continue
		}
		text := textIn(message.Get("content")) + textIn(message.Get("parts"))
		news += text
		if !spoken && role == "user" {
			opening += text
		}
	}
	return opening, news, spoken
}

// textIn joins the strings in a message's content, however the API nests them.
func textIn(value gjson.Result) (text string) {
	if value.Type == gjson.String {
		return value.Str + "\n"
	}
	if value.Type != gjson.JSON {
		return ""
	}
	for key, inner := range value.ForEach {
		if key.Str != "type" && key.Str != "cache_control" {
			text += textIn(inner)
		}
	}
	return text
}
