package host

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/plaintext"
)

const copilot = "copilot"

// copilotCodec is for GitHub Copilot CLI. A hook registered under its own camelCase names
// gets camelCase keys and no event name. One under Claude Code's names, as in a repository's
// .claude/settings.json, gets snake_case keys. Both decode to the same event.
type copilotCodec struct{}

func (copilotCodec) name() string { return copilot }

func (copilotCodec) owns(named string, fields object) bool {
	if named != "" && named != claude || fields["timestamp"] == nil {
		return false
	}
	if fields["hook_event_name"] == nil {
		return fields["sessionId"] != nil
	}
	_, hasTranscript := fields["transcript_path"]
	return fields["permission_mode"] == nil && (!hasTranscript || transcriptName(fields) == "events.jsonl")
}

func (copilotCodec) ignores() []string {
	return []string{"ErrorOccurred", "Notification", "PermissionRequest", "SessionEnd", "SubagentStart"}
}

func (copilotCodec) blocksOnFault() {}

// copilotEventOf gives the event Claude Code's name. Where the payload has none, its keys tell.
func copilotEventOf(fields object) string {
	has := func(key string) bool { return fields[key] != nil }
	switch {
	case has("hook_event_name"):
		return fields.text("hook_event_name")
	case fields.text("hookName") == "permissionRequest":
		return "PermissionRequest"
	case has("toolResult"):
		return "PostToolUse"
	case has("toolName") && has("error"):
		return "PostToolUseFailure"
	case has("toolName"), has("toolArgs"):
		return "PreToolUse"
	case has("prompt"):
		return "UserPromptSubmit"
	case has("source"):
		return "SessionStart"
	case has("agentName") && has("stopReason"):
		return "SubagentStop"
	case has("agentName"):
		return "SubagentStart"
	case has("stopReason"):
		return "Stop"
	case has("trigger"):
		return "PreCompact"
	case has("reason"):
		return "SessionEnd"
	case has("error"):
		return "ErrorOccurred"
	}
	return ""
}

func (copilotCodec) decode(fields object) (engine.Event, error) {
	name := copilotEventOf(fields)
	if name == "" {
		return engine.Event{}, errors.New("the payload has the keys of no event of Copilot CLI")
	}
	event, err := decodeDialectAs(copilot, name, fields)
	// A subagent's events bear its own session id.
	if event.Agent = fields.text("agentId", "agent_id"); event.Agent != "" {
		event.Session = cmp.Or(fields.text("parentAgentId", "parent_agent_id"), event.Session)
	}
	switch name {
	case "SessionStart":
		if event.Source == "new" {
			event.Source = "startup"
		}
	case "UserPromptSubmit":
		readCopilotPrompt(&event)
	case "PreCompact": // nothing comes after a compaction
		event.Kind, event.Source, err = engine.SessionStart, "compact", nil
	case "PreToolUse", "PostToolUseFailure":
		readCopilotCall(&event.Tool, fields)
	case "PostToolUse":
		readCopilotCall(&event.Tool, fields)
		readCopilotOutcome(&event.Tool, fields.child("toolResult", "tool_result"))
	case "SubagentStop":
		event.Text, event.HasText = fields.lookup("response", "last_assistant_message")
	case "Stop":
		if event.Agent != "" {
			event.Kind = "" // SubagentStop follows, and has the text
		} else {
			event.Text, event.HasText = awaitCopilotClosing(fields)
		}
	}
	return event, err
}

// readCopilotPrompt takes off what plan mode puts before the words.
func readCopilotPrompt(event *engine.Event) {
	if event.Human && event.Agent == "" && isCopilotStopReason(event.Session, event.Text) {
		event.Human, event.Source = false, stopHookSource
	}
	if words, isPlanning := strings.CutPrefix(event.Text, "[[PLAN]] "); isPlanning {
		if lead, request, found := strings.Cut(words, "My request: "); found && strings.Contains(lead, "plan") {
			words = request
		}
		event.Text, event.PermissionMode = words, "plan"
	}
}

func readCopilotCall(tool *engine.Tool, fields object) {
	given := fields.value("toolArgs", "tool_input")
	tool.Args = arguments(given)
	if fields["tool_name"] != nil {
		tool.Name = copilotToolFor(tool.Name)
	}
	// apply_patch takes free text, and goes by the name Edit under Claude Code's events.
	if patch, isText := given.(string); isText && tool.Args == nil {
		tool.Args = object{"input": patch}
		if tool.Name == "edit" {
			tool.Name = "apply_patch"
		}
	}
	tool.ID = derivedID(*tool, copilotTime(fields["timestamp"]).UnixMilli())
}

// copilotToolFor undoes the renaming under Claude Code's events, which leaves the arguments as they were.
func copilotToolFor(claudesName string) string {
	switch claudesName {
	case "Bash", "Edit", "Glob", "Grep":
		return strings.ToLower(claudesName)
	case "Read":
		return "view"
	case "Write":
		return "create"
	case "Agent":
		return "task"
	}
	return claudesName
}

// readCopilotOutcome goes by the text: a failed command, and a view refused for its size, are each a "success".
func readCopilotOutcome(tool *engine.Tool, result object) {
	tool.Result = result.text("textResultForLlm", "text_result_for_llm")
	outcome := result.text("resultType", "result_type")
	text := strings.TrimSpace(tool.Result)
	if lastLine := text[strings.LastIndexByte(text, '\n')+1:]; strings.HasPrefix(lastLine, "<shellId: ") {
		_, ending, _ := strings.Cut(strings.TrimSuffix(lastLine, ">"), " completed ")
		tool.ExitCode = leadingNumber(ending, "with exit code ")
	}
	unread := tool.Name == "view" && strings.HasPrefix(text, "File too large to read at once")
	tool.Failed = outcome != "" && outcome != "success" || nonZero(tool.ExitCode) || unread
	if mode := object(tool.Args).text("mode"); (mode == "background" || mode == "async") && tool.ExitCode == nil {
		tool.Status = launched
	}
}

// copilotReply has its keys at the top level, the only place where both spellings read them all.
type copilotReply struct {
	Permission       string          `json:"permissionDecision,omitempty"`
	PermissionReason string          `json:"permissionDecisionReason,omitempty"`
	Decision         string          `json:"decision,omitempty"`
	Reason           string          `json:"reason,omitempty"`
	Context          string          `json:"additionalContext,omitempty"`
	Args             json.RawMessage `json:"modifiedArgs,omitempty"`
}

// Copilot CLI shows the person a progress line, and reads what follows it as the answer. Beside an
// objection a notice joins the reason, so that nothing can keep the objection from being read.
func (copilotCodec) encode(event engine.Event, decision engine.Decision, form denialForm) Answer {
	if decision.Action != engine.Pass || decision.Notice == "" {
		return copilotAnswer(event, decision, form)
	}
	progress := plaintext.JSON(map[string]string{"type": "progress", "message": clip(decision.Notice)})
	decision.Notice = ""
	return Answer{Stdout: append(progress, copilotAnswer(event, decision, form).Stdout...)}
}

func copilotAnswer(event engine.Event, decision engine.Decision, form denialForm) Answer {
	objects, said := decision.Action != engine.Pass, lines(wordsForModel(decision), decision.Notice)
	var answer copilotReply
	switch {
	case event.Kind == engine.Stop || event.Kind == engine.SubagentStop:
		if objects {
			answer.Decision, answer.Reason = "block", clip(said)
		}
	case event.Kind == engine.SessionStart && event.Source == "compact": // preCompact takes no answer
	case event.Kind != engine.PreTool:
		answer.Context = clip(said)
	case decision.Action == engine.Ask:
		answer.Permission, answer.PermissionReason = "ask", clip(decision.Reason)
		answer.Context = clip(lines(decision.Context, decision.Notice))
	case objects:
		return denial(copilotReply{Permission: "deny", PermissionReason: clip(said)}, said, form)
	default:
		answer.Context = clip(said)
		if json.Valid([]byte(decision.Input)) {
			answer.Args = json.RawMessage(decision.Input)
		}
	}
	return unlessEmpty(answer)
}
