package recording

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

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
		"api-request", "api-request-blob", "api-request-shape", "tools-used", "atis-latch", "cost-state",
		"bridge-session", "file-history-delta", "frame-link", "fork-context-ref":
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
		if isHostsOwn(strings.TrimPrefix(filepath.Base(path), "agent-")) {
			continue
		}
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

// isHostsOwn reports whether the agent is one that the host runs for itself, to suggest a prompt or to compact.
func isHostsOwn(agent string) bool { return startsWithAny(agent, "aprompt_suggestion-", "acompact-") }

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
	// ended is set once the transcript shows that the closing ended its turn, and marksEnds once it has shown a Stop.
	ended, marksEnds bool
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
	if repeated || isHostsOwn(agent.name) {
		return nil
	}
	if !isMessage && line["subtype"].Str != "compact_boundary" {
		t.readAside(agent, line)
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

func (t *transcript) readAside(agent *claudeAgent, line object) {
	switch cmp.Or(line["subtype"].Str, line["attachment"].Get("type").Str) {
	case "stop_hook_summary":
		agent.ended, agent.marksEnds = true, true
	case "turn_duration":
		agent.ended = true
	case "plan_mode_exit":
		t.followMode("ExitPlanMode")
	}
}

// followMode is needed because only a prompt's line says what the mode is.
func (t *transcript) followMode(tool any) {
	if tool == "EnterPlanMode" {
		t.mode = "plan"
	} else if tool == "ExitPlanMode" && t.mode == "plan" {
		t.mode = "default"
	}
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
		agent.dropIfUnended() // The host wrote it, as for an error of the API.
		return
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
		agent.ended = false
	}
	switch message["stop_reason"].Str {
	case "":
	case "end_turn", "stop_sequence":
		agent.ended = true
	default:
		agent.closing = ""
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
		agent.ended = true
		t.endTurn(agent)
		agent.resumed = true
	case strings.HasPrefix(text, "[Request interrupted by user"):
		agent.dropIfUnended() // No Stop follows an interruption.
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

func (a *claudeAgent) dropIfUnended() {
	if !a.ended {
		a.closing = ""
	}
}

// endTurn plays the calls that never got a result, and the closing.
func (t *transcript) endTurn(agent *claudeAgent) {
	for _, call := range agent.open {
		t.begin(agent, call)
	}
	// A turn was cut off if it lacks the mark that others have, or stops at the words that lead into a call.
	if words := strings.TrimSpace(agent.closing); agent.marksEnds || strings.TrimRight(words, ":：") != words {
		agent.dropIfUnended()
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
