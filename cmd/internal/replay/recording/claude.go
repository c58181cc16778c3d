package recording

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/focus-guard/focus-guard/engine"
)

// claudeCode is a transcript: PROJECT/SESSION.jsonl. A subagent's lines are in
// PROJECT/SESSION/subagents/, or in older versions beside or inside that file.
type claudeCode struct{}

const subagentsFolder = "subagents"

// claudeAside reports whether lines of this type say nothing that a hook would hear.
func claudeAside(kind string) bool {
	switch kind {
	case "summary", "system", "attachment", "progress", "file-history-snapshot", "queue-operation", "permission-mode",
		"last-prompt", "custom-title", "ai-title", "agent-name", "agent-setting", "tag", "mode", "pr-link",
		"api-request", "api-request-blob", "api-request-shape", "tools-used", "atis-latch", "cost-state":
		return true
	}
	return false
}

func (claudeCode) identify(path string, line object) (owner, bool) {
	if kind := line["type"].Str; kind != "user" && kind != "assistant" || !line["message"].IsObject() {
		return owner{}, false
	}
	name := strings.TrimSuffix(filepath.Base(path), ".jsonl")
	project, session := filepath.Dir(path), cmp.Or(line["sessionId"].Str, name)
	above, _, nested := strings.Cut(filepath.ToSlash(path), "/"+subagentsFolder+"/")
	if nested && line["isSidechain"].Bool() {
		project = filepath.Dir(filepath.FromSlash(above))
	}
	if line["isSidechain"].Bool() {
		return owner{scope: project, id: name, parent: session}, true
	}
	return owner{scope: project, id: session}, true
}

func (claudeCode) read(source Source, counts *Counts, visit func(Session) error) error {
	t := transcript{builder: builder{Counts: counts}, id: source.id, agentOf: map[string]string{}}
	for _, path := range source.files {
		t.agents = map[string]*claudeAgent{}
		if err := eachLine(path, t.readLine); err != nil {
			return err
		}
		for _, name := range slices.Sorted(maps.Keys(t.agents)) {
			t.endTurn(t.agents[name])
		}
	}
	return visit(t.session(source.id))
}

type transcript struct {
	builder
	id, cwd, mode string
	started       bool
	agents        map[string]*claudeAgent
	// agentOf holds the lines that were read, by uuid.
	agentOf map[string]string
}

// claudeAgent is where one agent's turn stands.
type claudeAgent struct {
	name, model string
	open        []claudeCall
	// closing is the text since the last call, of the message closingID.
	closing, closingID string
	closedAt           time.Time
	closedIn           Place
	// command is a slash command, which is a prompt only if the model answers it.
	command string
	resumed bool
}

type claudeCall struct {
	id, cwd string
	payload fields
	at      time.Time
	place   Place
}

func (t *transcript) readLine(place Place, text string) error {
	line := parse(text)
	kind := line["type"].Str
	t.mode = cmp.Or(line["permissionMode"].Str, t.mode)
	isMessage := (kind == "user" || kind == "assistant") && line["message"].IsObject()
	if !isMessage && !claudeAside(kind) {
		t.skip(place)
		return nil
	}
	agent, repeated := t.speaker(line)
	if repeated || !isMessage && line["subtype"].Str != "compact_boundary" {
		return nil
	}
	t.advance(place, line["timestamp"].Time())
	t.cwd = cmp.Or(line["cwd"].Str, t.cwd)
	if !t.started {
		t.started = true
		t.emit(&claudeAgent{}, "SessionStart", fields{"source": "startup"})
	}
	switch kind {
	case "assistant":
		t.readAssistant(agent, line["message"].Map())
	case "user":
		t.readUser(agent, line)
	default:
		t.emit(agent, "SessionStart", fields{"source": "compact"})
	}
	return nil
}

// speaker follows the line's parents where an old version does not name its subagent.
func (t *transcript) speaker(line object) (agent *claudeAgent, repeated bool) {
	uuid, name := line["uuid"].Str, ""
	if line["isSidechain"].Bool() {
		name = cmp.Or(line["agentId"].Str, t.agentOf[line["parentUuid"].Str], uuid, "subagent")
	}
	if _, repeated = t.agentOf[uuid]; uuid != "" {
		t.agentOf[strings.Clone(uuid)] = name
	}
	if t.agents[name] == nil {
		t.agents[name] = &claudeAgent{name: name}
	}
	return t.agents[name], repeated
}

func (t *transcript) emit(agent *claudeAgent, event string, more fields) *Step {
	payload := fields{
		"hook_event_name": event, "session_id": t.id, "cwd": t.cwd, "permission_mode": t.mode, "model": agent.model,
	}
	if agent.name != "" {
		payload["agent_id"] = agent.name
	}
	maps.Copy(payload, more)
	return t.add("claude", payload)
}

func (t *transcript) readAssistant(agent *claudeAgent, message object) {
	if message["model"].Str == "<synthetic>" {
		return // The host wrote it, as for an error of the API.
	}
	agent.model = message["model"].Str
	if agent.command != "" {
		t.emit(agent, "UserPromptSubmit", fields{"prompt": agent.command})
		agent.command = ""
	}
	if text := textOf(message["content"]); text != "" {
		if id := message["id"].Str; id != "" && id == agent.closingID && agent.closing != "" {
			text = agent.closing + "\n" + text
		}
		agent.closing, agent.closingID, agent.closedAt, agent.closedIn = text, message["id"].Str, t.at, t.place
	}
	for _, block := range message["content"].Array() {
		if use := block.Map(); use["type"].Str == "tool_use" {
			id := use["id"].Str
			payload := fields{"tool_name": use["name"].Str, "tool_input": raw(use["input"]), "tool_use_id": id}
			agent.open, agent.closing = append(agent.open, claudeCall{id, t.cwd, payload, t.at, t.place}), ""
		}
	}
}

func (t *transcript) readUser(agent *claudeAgent, line object) {
	content, hasResult := line["message"].Get("content"), false
	for _, block := range content.Array() {
		if result := block.Map(); result["type"].Str == "tool_result" {
			hasResult = true
			t.readResult(agent, result, line["toolUseResult"])
		}
	}
	if hasResult || line["isCompactSummary"].Bool() {
		return
	}
	switch text := textOf(content); {
	case strings.HasPrefix(text, "Stop hook feedback:"):
		t.endTurn(agent)
		agent.resumed = true
	case strings.HasPrefix(text, "[Request interrupted by user"):
		agent.closing = "" // No Stop follows an interruption.
	case startsWithAny(text, "<command-name>", "<command-message>"):
		t.endTurn(agent)
		agent.command = strings.TrimSpace(tagged(text, "command-name") + " " + tagged(text, "command-args"))
	case startsWithAny(text, "<local-command-std", "<bash-input>", "<bash-std"):
		agent.command = ""
	case line["isMeta"].Bool():
	default:
		t.endTurn(agent)
		t.readPrompt(agent, text, line["turnOrigin"].Str)
	}
}

func (t *transcript) readPrompt(agent *claudeAgent, text, origin string) {
	if agent.command = ""; agent.name != "" {
		return // A subagent's task reaches no hook.
	}
	step := t.emit(agent, "UserPromptSubmit", fields{"prompt": text})
	if origin != "" && origin != "human" && origin != "sdk" {
		step.Human, step.Source = false, origin
	}
}

func tagged(text, tag string) string {
	_, rest, _ := strings.Cut(text, "<"+tag+">")
	inside, _, _ := strings.Cut(rest, "</"+tag+">")
	return inside
}

// readResult plays a call when its result comes, because the host runs the calls of one message in turn.
func (t *transcript) readResult(agent *claudeAgent, result object, details gjson.Result) {
	index := slices.IndexFunc(agent.open, func(call claudeCall) bool { return call.id == result["tool_use_id"].Str })
	if index < 0 {
		return
	}
	call, text, failed := agent.open[index], textOf(result["content"]), result["is_error"].Bool()
	agent.open = slices.Delete(agent.open, index, index+1)
	if failed && startsWithAny(text, "The user doesn't want to", "[Request interrupted by user", "<tool_use_error>") {
		t.Rejected++
		return
	}
	if began := t.begin(agent, call); details.Get("agentId").Exists() {
		began.At = call.at // before the subagent's own steps
	}
	switch {
	case failed && lackedPermission(text):
	case failed:
		call.payload["error"] = text
		t.emit(agent, "PostToolUseFailure", call.payload)
	case details.Exists():
		call.payload["tool_response"] = raw(details)
		t.emit(agent, "PostToolUse", call.payload).Before = viewIn(details)
	default:
		call.payload["tool_response"] = text
		t.emit(agent, "PostToolUse", call.payload)
	}
}

// lackedPermission reports whether the host's own rules, or a hook, stopped a call that a hook had seen.
func lackedPermission(result string) bool {
	return startsWithAny(result, "Claude requested permissions", "Permission to use ", "This command requires approval",
		"This Bash command contains multiple operations", "PreToolUse:")
}

func (t *transcript) begin(agent *claudeAgent, call claudeCall) *Step {
	step := t.emit(agent, "PreToolUse", call.payload)
	step.Place, step.Cwd = call.place, call.cwd
	return step
}

// endTurn plays the calls that never got a result, and the closing.
func (t *transcript) endTurn(agent *claudeAgent) {
	for _, call := range agent.open {
		t.begin(agent, call)
	}
	if agent.closing != "" {
		closing := fields{"last_assistant_message": agent.closing, "stop_hook_active": agent.resumed}
		step := t.emit(agent, "Stop", closing)
		if step.Place = agent.closedIn; step.Kind == engine.SubagentStop {
			step.At = agent.closedAt // before its parent gets the result
		}
	}
	agent.open, agent.closing, agent.resumed = nil, "", false
}
