package recording

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// codex is a rollout. Each subagent has one of its own, which names its parent.
type codex struct{}

// codexAside reports whether lines of this type say nothing that a hook would hear.
func codexAside(kind string) bool { return kind == "world_state" || kind == "token_usage_record" }

func (codex) identify(_ string, line object) (owner, bool) {
	meta := line["payload"]
	return owner{id: meta.Get("id").Str, parent: codexParent(meta)}, line["type"].Str == "session_meta"
}

func codexParent(meta gjson.Result) string {
	return cmp.Or(meta.Get("parent_thread_id").Str, meta.Get("source.subagent.thread_spawn.parent_thread_id").Str)
}

func (codex) read(source Source, counts *Counts, visit func(Session) error) error {
	b := &builder{Counts: counts}
	for _, file := range source.files {
		r := rollout{builder: b, session: source.id, calls: map[string]*codexCall{}}
		if err := eachLine(file, r.readLine); err != nil {
			return err
		}
		r.endTurn()
	}
	return visit(b.session(source.id))
}

// rollout is where one agent's file stands.
type rollout struct {
	*builder
	session, agent, cwd, model, shell, mode string
	// marksTurns is set for a version that records where a turn ends.
	started, marksTurns bool
	// calls holds those that the model made directly, and open the ids of those with no result yet.
	calls map[string]*codexCall
	open  []string
	// scripts are those still running, and scripted the commands of others for which an item may yet come.
	scripts  []*codexScript
	scripted []string
	// unconfirmed is a user's message that no event has yet shown to be a prompt.
	unconfirmed, prompt string
	closing             string
}

func (r *rollout) readLine(place Place, text string) error {
	line := parse(text)
	if codexAside(line["type"].Str) {
		return nil
	}
	r.advance(place, line["timestamp"].Time())
	switch payload := line["payload"]; line["type"].Str {
	case "session_meta":
		r.start(payload)
	case "turn_context":
		r.cwd, r.model = cmp.Or(payload.Get("cwd").Str, r.cwd), payload.Get("model").Str
		r.mode = payload.Get("collaboration_mode.mode").Str
	case "compacted":
		r.emit("SessionStart", fields{"source": "compact"})
	case "event_msg":
		r.readEvent(payload.Map())
	case "response_item":
		r.readItem(payload.Map())
	default:
		r.skip(place)
	}
	return nil
}

func (r *rollout) start(meta gjson.Result) {
	if r.started {
		return // A fork repeats its parent's.
	}
	r.started, r.cwd = true, meta.Get("cwd").Str
	if codexParent(meta) != "" {
		r.agent = meta.Get("id").Str
	} else {
		r.emit("SessionStart", fields{"source": "startup"})
	}
}

func (r *rollout) emit(event string, more fields) *Step {
	payload := fields{
		"hook_event_name": event, "session_id": r.session, "agent_id": r.agent, "cwd": r.cwd, "model": r.model,
		"permission_mode": r.mode,
	}
	maps.Copy(payload, more)
	return r.add("codex", payload)
}

func (r *rollout) readEvent(event object) {
	switch event["type"].Str {
	case "user_message":
		r.emitPrompt(event["message"].Str)
	case "task_started":
		r.endTurn()
		r.marksTurns = true
	case "task_complete":
		if last := event["last_agent_message"]; last.Exists() {
			r.closing = last.Str
		}
		r.finishTurn()
	case "turn_aborted", "error":
		r.closing = ""
	case "item_completed":
		item := event["item"].Map()
		if item["type"].Str == "UserMessage" {
			r.emitPrompt(textOf(item["content"]))
		} else if call := innerCall(item); call != nil && r.calls[call.id] == nil {
			call.place = r.place
			r.playItem(call)
		}
	}
}

func (r *rollout) emitPrompt(text string) {
	r.endTurn()
	r.prompt, r.unconfirmed = text, ""
	r.emit("UserPromptSubmit", fields{"prompt": text})
}

func (r *rollout) readItem(item object) {
	if role := item["role"].Str; role != "" && role != "assistant" {
		r.readInput(role, textOf(item["content"]))
		return
	}
	if r.unconfirmed != "" {
		r.emitPrompt(r.unconfirmed)
	}
	if r.readScriptItem(item) {
		r.closing = ""
		return
	}
	switch id := item["call_id"].Str; item["type"].Str {
	case "message":
		if r.closing = ""; item["phase"].Str != "commentary" {
			r.closing = textOf(item["content"])
		}
	case "function_call", "custom_tool_call", "local_shell_call":
		if call := directCall(item); call != nil {
			call.place = r.place
			r.calls[id], r.open = call, append(r.open, id)
		}
		r.closing = ""
	case "function_call_output", "custom_tool_call_output":
		if at := slices.Index(r.open, id); at >= 0 {
			r.open = slices.Delete(r.open, at, at+1)
			r.calls[id].readOutput(textOf(item["output"]))
			r.play(r.calls[id])
		}
	}
}

// readInput tells a person's message from the context that Codex sends in the same role.
func (r *rollout) readInput(role, text string) {
	switch {
	case role != "user":
	case strings.HasPrefix(text, "<environment_context>") || strings.Contains(text, "\n<environment_context>"):
		r.shell = cmp.Or(tagged(text, "shell"), r.shell)
	case strings.HasPrefix(text, "<subagent_notification>"):
		r.emit("UserPromptSubmit", fields{"prompt": text})
	case text != r.prompt && !startsWithAny(text, "<", "# AGENTS.md instructions"):
		r.unconfirmed = text
	}
}

func (r *rollout) play(call *codexCall) {
	if call.rejected {
		r.Rejected++
		return
	}
	payload := fields{"tool_name": call.tool, "tool_input": call.input, "tool_use_id": call.id}
	if call.takesCommand() {
		payload["tool_input"], payload["cwd"] = fields{"command": call.command}, r.folderOf(call)
	}
	if call.tool == shellTool {
		payload["tool_name"] = toolOfShell(r.shellOf(call))
	}
	r.emit("PreToolUse", payload).Place = call.place
	if call.ran {
		payload["tool_response"] = call.output
		r.emit("PostToolUse", payload).FailedUnseen = call.failed
	}
}

func (r *rollout) folderOf(call *codexCall) string {
	if path.IsAbs(call.folder) || isOnWindows(call.folder) {
		return call.folder
	}
	return strings.TrimSuffix(r.cwd+"/"+call.folder, "/")
}

func (r *rollout) shellOf(call *codexCall) string {
	if isOnWindows(r.cwd) {
		return cmp.Or(call.shell, r.shell, "powershell")
	}
	return cmp.Or(call.shell, r.shell)
}

// endTurn is for a turn whose end was not recorded. Where it would have been, the turn was cut off.
func (r *rollout) endTurn() {
	if r.marksTurns {
		r.closing = ""
	}
	r.finishTurn()
}

func (r *rollout) finishTurn() {
	for _, script := range r.scripts {
		r.playScript(script)
	}
	for _, id := range r.open {
		r.play(r.calls[id])
	}
	if r.closing != "" {
		r.emit("Stop", fields{"last_assistant_message": r.closing})
	}
	r.open, r.scripts, r.scripted, r.closing, r.prompt = nil, nil, nil, "", ""
}
