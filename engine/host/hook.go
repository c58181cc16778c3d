package host

import (
	"errors"
	"fmt"
	"strings"

	"github.com/focus-guard/focus-guard/engine"
)

// decodeHook reads the dialects of Claude Code's payload. The camelCase keys are ZCode's.
func decodeHook(host string, fields object) (engine.Event, error) {
	name := fields.text("hook_event_name", "hookEventName")
	if name == "" {
		return engine.Event{}, errors.New("the payload has no hook_event_name")
	}
	event := engine.Event{
		Host:           host,
		Session:        fields.text("session_id", "sessionId"),
		Cwd:            fields.text("cwd"),
		Model:          fields.text("model"),
		PermissionMode: fields.text("permission_mode", "mode"),
	}
	event.Agent = hookAgent(host, event.Session, fields)

	var err error
	switch name {
	case "SessionStart":
		event.Kind, event.Source = engine.SessionStart, fields.text("source")
	case "UserPromptSubmit":
		err = hookPrompt(&event, fields)
	case "PreToolUse":
		event.Kind = engine.PreTool
		event.Tool, err = hookTool(name, fields)
	case "PostToolUse", "PostToolUseFailure":
		event.Kind = engine.PostTool
		event.Tool, err = hookTool(name, fields)
		readOutcome(&event.Tool, host, name == "PostToolUseFailure", fields)
	case "Stop":
		hookStop(&event, engine.Stop, fields)
	case "SubagentStop":
		// On the bridge the child's own Stop has already said so, and only that one can send it back.
		if host != dshBridge {
			hookStop(&event, engine.SubagentStop, fields)
		}
	}
	return event, err
}

// hookAgent names the subagent. Where a child is a session of its own, with
// no link to its parent, it is a subagent of that session.
func hookAgent(host, session string, fields object) string {
	if host == dshBridge && isUUID(session) || host == zcode && strings.HasPrefix(session, "sess_subagent_") {
		return session
	}
	return fields.text("agent_id")
}

func hookPrompt(event *engine.Event, fields object) error {
	event.Kind = engine.Prompt
	if event.Text, event.HasText = fields.lookup("prompt"); !event.HasText {
		return errors.New("the UserPromptSubmit payload has no prompt")
	}
	if event.Human = event.Agent == ""; !event.Human {
		event.Source = delegated
	}
	return nil
}

func hookTool(eventName string, fields object) (engine.Tool, error) {
	tool := engine.Tool{
		Name:     fields.text("tool_name", "toolName"),
		ID:       fields.text("tool_use_id", "toolCallId"),
		ParentID: fields.text("parent_tool_use_id"),
		Args:     fields.child("tool_input", "toolInput"),
	}
	if tool.Name == "" {
		return tool, fmt.Errorf("the %s payload has no tool_name", eventName)
	}
	return tool, nil
}

func hookStop(event *engine.Event, kind engine.Kind, fields object) {
	event.Kind = kind
	event.Resumed = fields.flag("stop_hook_active", "stopHookActive")
	event.Text, event.HasText = fields.lookup("last_assistant_message", "responseText", "responsePreview")
}
