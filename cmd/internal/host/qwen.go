package host

import "github.com/focus-guard/focus-guard/engine"

const qwen = "qwen"

// qwenCodec is for Qwen Code, which has Claude Code's events and answers, and Gemini CLI's results.
type qwenCodec struct{}

func (qwenCodec) name() string { return qwen }

func (qwenCodec) owns(named string, fields object) bool {
	return named == "" && fields["timestamp"] != nil && fields["permission_mode"] != nil
}

func (qwenCodec) ignores() []string {
	return []string{
		"Notification", "PermissionRequest", "PostCompact", "PreCompact", "SessionEnd", "StopFailure", "SubagentStart",
		"TodoCompleted", "TodoCreated",
	}
}

func (qwenCodec) decode(fields object) (engine.Event, error) {
	event, err := decodeDialect(qwen, fields)
	switch {
	case err != nil:
	case event.Kind == engine.Prompt:
		readQwenPrompt(&event, fields)
	case event.Kind == engine.PostTool:
		readQwenOutcome(&event.Tool, fields.child("tool_response"))
	}
	return event, err
}

// readQwenPrompt takes only submitted_prompt for a person's words. The event
// also comes with a stop's reason, and with no text after every tool result.
func readQwenPrompt(event *engine.Event, fields object) {
	switch typed := fields.text("submitted_prompt"); {
	case typed != "":
		event.Text = typed
	case event.Text == "":
		event.Kind = ""
	default:
		event.Human, event.Source = false, "unsubmitted"
	}
}

// readQwenOutcome leaves Failed alone: it is set for the failure event, whose name the answer must bear.
func readQwenOutcome(tool *engine.Tool, response object) {
	if response["llmContent"] != nil {
		tool.Result = modelContent(response)
	}
	if tool.Name == geminiShell {
		readShellTrailer(tool)
	}
	if response.child("returnDisplay").text("status") == "background" {
		tool.Status = launched
	}
}

// Qwen Code ignores updatedInput, whatever its manual says.
func (qwenCodec) encode(event engine.Event, decision engine.Decision, form denialForm) Answer {
	return replyDialect{asks: true, failureEvent: true}.encode(event, decision, form)
}
