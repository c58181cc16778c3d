package host

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/focus-guard/focus-guard/engine"
)

const cursor = "cursor"

// cursorCodec follows Cursor's documentation: no payload of it has been captured.
type cursorCodec struct{}

func (cursorCodec) name() string { return cursor }

// Cursor can also run the hooks in Claude Code's settings, and sends them its own payloads.
func (cursorCodec) owns(named string, fields object) bool {
	isCursors := fields["cursor_version"] != nil || fields["conversation_id"] != nil && fields["workspace_roots"] != nil
	return isCursors && (named == "" || named == claude)
}

func (cursorCodec) ignores() []string {
	return []string{
		"afterAgentThought", "afterFileEdit", "afterMCPExecution", "afterShellExecution", "afterTabFileEdit",
		"beforeTabFileRead", "sessionEnd", "subagentStart",
	}
}

func (cursorCodec) decode(fields object) (engine.Event, error) {
	event := engine.Event{
		Host:    cursor,
		Session: fields.text("conversation_id", "session_id"),
		Cwd:     cmp.Or(fields.text("cwd"), firstWorkspaceRoot(fields)),
		Model:   fields.text("model"),
	}
	if parent := fields.text("parent_conversation_id"); parent != "" && parent != event.Session {
		event.Session, event.Agent = parent, event.Session
	}
	var err error
	switch name := fields.text("hook_event_name"); name {
	case "":
		err = errors.New("the payload has no hook_event_name")
	case "sessionStart":
		event.Kind, event.Source = engine.SessionStart, "startup"
	case "preCompact": // nothing comes after a compaction
		event.Kind, event.Source = engine.SessionStart, "compact"
	case "beforeSubmitPrompt":
		err = readPrompt(&event, fields)
		if event.Human && cursorHasOtherStopHook(firstWorkspaceRoot(fields)) {
			event.Source = doubtfulSource
		}
		if fields.text("composer_mode") == planMode {
			event.PermissionMode = planMode
		}
	case "preToolUse", "beforeShellExecution", "beforeMCPExecution", "beforeReadFile":
		event.Kind = engine.PreTool
		event.Tool, err = cursorTool(name, fields)
	case "postToolUse", "postToolUseFailure":
		event.Kind = engine.PostTool
		event.Tool, err = cursorTool(name, fields)
		readCursorOutcome(&event.Tool, name == "postToolUseFailure", fields)
		if fields.text("failure_type") == "permission_denied" {
			event.Kind = "" // it never ran
		}
	case "afterAgentResponse":
		event.Kind = engine.Reply
		event.Text, event.HasText = fields.lookup("text")
	case "stop":
		event.Kind, event.Resumed = engine.Stop, nonZero(fields.integer("loop_count"))
		if wasCutShort(fields) {
			// An empty reply drops the kept one. A send-back would restart a turn that the person ended.
			event.Kind, event.HasText = engine.Reply, true
		}
	case "subagentStop":
		if !wasCutShort(fields) {
			event.Kind, event.Resumed = engine.SubagentStop, nonZero(fields.integer("loop_count"))
			event.Agent = cmp.Or(event.Agent, fields.text("subagent_id", "subagent_type"), "subagent")
			event.Text, event.HasText = fields.lookup("summary")
		}
	default:
		err = &UnknownEventError{name}
	}
	return event, err
}

func wasCutShort(fields object) bool {
	return fields.text("status") == "aborted" || fields.text("status") == "error"
}

// firstWorkspaceRoot stands in for cwd: a user's hook starts in ~/.cursor, and most events name no folder.
func firstWorkspaceRoot(fields object) string {
	roots, _ := fields["workspace_roots"].([]any)
	if len(roots) == 0 {
		return ""
	}
	root, _ := roots[0].(string)
	return root
}

// cursorTool also reads the narrower events, which install does not register, for a hook written by hand.
func cursorTool(eventName string, fields object) (engine.Tool, error) {
	tool := engine.Tool{Name: fields.text("tool_name"), ID: fields.text("tool_use_id")}
	tool.Args = arguments(fields["tool_input"])
	switch eventName {
	case "beforeShellExecution":
		tool.Name, tool.Args = "Shell", object{"command": fields.text("command")}
	case "beforeReadFile":
		tool.Name, tool.Args = "Read", object{"file_path": fields.text("file_path")}
	case "beforeMCPExecution":
		tool.Name = "MCP:" + strings.TrimPrefix(tool.Name, "MCP:")
	}
	if tool.Name == "" {
		return tool, fmt.Errorf("the %s payload has no tool_name", eventName)
	}
	tool.ID = cmp.Or(tool.ID, derivedID(tool, fields.text("generation_id")))
	return tool, nil
}

func readCursorOutcome(tool *engine.Tool, failureEvent bool, fields object) {
	if failureEvent {
		tool.Failed, tool.Result = true, fields.text("error_message")
		if fields.flag("is_interrupt") {
			tool.Status = "interrupted"
		}
		return
	}
	output := arguments(fields["tool_output"])
	text, isStructured := structuredText(output)
	if !isStructured {
		text = cmp.Or(output.text("output"), responseText(fields["tool_output"]))
	}
	tool.Result, tool.ExitCode = text, output.integer("exitCode")
	tool.Failed = nonZero(tool.ExitCode) || output.flag("isError")
}

type cursorReply struct {
	Permission   string `json:"permission,omitempty"`
	AgentMessage string `json:"agent_message,omitempty"`
	UserMessage  string `json:"user_message,omitempty"`
	Context      string `json:"additional_context,omitempty"`
	Followup     string `json:"followup_message,omitempty"`
}

// Cursor does not enforce "ask" before a tool, so that is a denial too. Its editor gives
// the model agent_message, and its CLI user_message, so the reason is in both.
func (cursorCodec) encode(event engine.Event, decision engine.Decision, form denialForm) Answer {
	objects, said := decision.Action != engine.Pass, lines(wordsForModel(decision), decision.Notice)
	var answer cursorReply
	switch {
	case event.Kind == engine.PreTool && objects:
		return denial(cursorReply{Permission: "deny", AgentMessage: clip(said), UserMessage: clip(said)}, said, form)
	case event.Kind == engine.PostTool, event.Kind == engine.SessionStart && event.Source != "compact":
		answer.Context = clip(said)
	case objects && (event.Kind == engine.Stop || event.Kind == engine.SubagentStop):
		answer.Followup = clip(said)
	}
	return unlessEmpty(answer)
}
