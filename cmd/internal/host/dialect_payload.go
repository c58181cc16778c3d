package host

import (
	"errors"
	"fmt"
	"strings"

	"github.com/focus-guard/focus-guard/engine"
)

// decodeDialect reads what the dialects of Claude Code's payload share. A codec
// then corrects the event where its host differs. The camelCase keys are ZCode's.
func decodeDialect(host string, fields object) (engine.Event, error) {
	name := fields.text("hook_event_name", "hookEventName")
	if name == "" {
		return engine.Event{}, errors.New("the payload has no hook_event_name")
	}
	return decodeDialectAs(host, name, fields)
}

// decodeDialectAs is for a host that has its own names for the events. name is Claude Code's.
func decodeDialectAs(host, name string, fields object) (engine.Event, error) {
	event := engine.Event{
		Host:           host,
		Session:        fields.text("session_id", "sessionId"),
		Agent:          fields.text("agent_id"),
		Cwd:            fields.text("cwd"),
		Model:          fields.text("model"),
		PermissionMode: fields.text("permission_mode", "mode"),
	}
	var err error
	switch name {
	case "SessionStart":
		event.Kind, event.Source = engine.SessionStart, fields.text("source")
	case "UserPromptSubmit":
		err = readPrompt(&event, fields)
	case "PreToolUse":
		event.Kind = engine.PreTool
		event.Tool, err = readTool(name, fields)
	case "PostToolUse", "PostToolUseFailure":
		event.Kind = engine.PostTool
		event.Tool, err = readTool(name, fields)
		readOutcome(&event.Tool, name == "PostToolUseFailure", fields)
	case "Stop":
		readStop(&event, engine.Stop, fields)
	case "SubagentStop":
		readStop(&event, engine.SubagentStop, fields)
	case "Interrupt":
		event.Kind, event.Source = engine.Interrupt, fields.text("reason")
	default:
		err = &UnknownEventError{name}
	}
	return event, err
}

func readPrompt(event *engine.Event, fields object) error {
	event.Kind = engine.Prompt
	if event.Text, event.HasText = fields.lookup("prompt"); !event.HasText {
		return errors.New("the UserPromptSubmit payload has no prompt")
	}
	// "sdk" is whoever started the host, as in `claude -c -p y`. A source that is new to us is no person's.
	switch source := fields.text("source"); source {
	case "", "user", "sdk":
		event.Human = true
	default:
		event.Source = source
	}
	return nil
}

func readTool(eventName string, fields object) (engine.Tool, error) {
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

func readStop(event *engine.Event, kind engine.Kind, fields object) {
	event.Kind = kind
	event.Resumed = fields.flag("stop_hook_active", "stopHookActive")
	event.Text, event.HasText = fields.lookup("last_assistant_message", "responseText", "responsePreview")
	crons, _ := fields.value("session_crons", "crons").([]any)
	for _, cron := range crons {
		if prompt := asObject(cron).text("prompt"); prompt != "" {
			event.Scheduled = append(event.Scheduled, prompt)
		}
	}
}

// transcriptName is the last part of the transcript's path, whichever system wrote it.
func transcriptName(fields object) string {
	path := fields.text("transcript_path")
	return path[strings.LastIndexAny(path, `/\`)+1:]
}
