package host

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/engine"
)

const gemini = "gemini"

// geminiShell is the shell tool of Gemini CLI, and of Qwen Code, which began as a fork of it.
const geminiShell = "run_shell_command"

type geminiCodec struct{}

func (geminiCodec) name() string { return gemini }

func (geminiCodec) owns(named string, fields object) bool {
	if named != "" {
		return false
	}
	if name := fields.text("hook_event_name"); geminiEventAsClaudes(name) != name {
		return true
	}
	_, hasTranscript := fields.lookup("transcript_path")
	return hasTranscript && fields["timestamp"] != nil && fields["permission_mode"] == nil
}

// PreCompress comes before every request to the model, so it says nothing of a compaction.
func (geminiCodec) ignores() []string {
	return []string{"AfterModel", "BeforeModel", "BeforeToolSelection", "Notification", "PreCompress", "SessionEnd"}
}

func geminiEventAsClaudes(name string) string {
	switch name {
	case "BeforeAgent":
		return "UserPromptSubmit"
	case "BeforeTool":
		return "PreToolUse"
	case "AfterTool":
		return "PostToolUse"
	case "AfterAgent":
		return "Stop"
	}
	return name
}

func (geminiCodec) decode(fields object) (engine.Event, error) {
	name := fields.text("hook_event_name")
	if name == "" {
		return engine.Event{}, errors.New("the payload has no hook_event_name")
	}
	event, err := decodeDialectAs(gemini, geminiEventAsClaudes(name), fields)
	switch event.Kind {
	case engine.Prompt:
		event.Text = withoutHookContext(event.Text)
		event.Source = cmp.Or(event.Source, geminiPromptSource(fields.text("transcript_path")))
		if event.Text == "" && err == nil {
			event.Kind = ""
		}
	case engine.PreTool:
		event.Tool.ID = derivedID(event.Tool, fields["timestamp"])
	case engine.PostTool:
		event.Tool.ID = derivedID(event.Tool, fields["timestamp"])
		readGeminiOutcome(&event.Tool, fields.child("tool_response"))
	case engine.Stop:
		event.Text, event.HasText = fields.lookup("prompt_response")
		if event.Resumed {
			event.Text = latestGeminiClosing(event.Text, fields.text("transcript_path"))
		}
	}
	return event, err
}

// withoutHookContext takes off what hooks said at the session's start, which a headless run puts before the prompt.
func withoutHookContext(prompt string) string {
	for strings.HasPrefix(prompt, "<hook_context>") {
		_, rest, _ := strings.Cut(prompt, "</hook_context>")
		prompt = strings.TrimLeft(rest, "\r\n")
	}
	return prompt
}

// latestGeminiClosing picks the last of the closings that the host joins after a send-back.
func latestGeminiClosing(joined, transcript string) string {
	for entry := range newestEntries(transcript) {
		if entry.text("type") != "gemini" {
			continue
		}
		last := strings.TrimSpace(entry.text("content"))
		if last != "" && strings.HasSuffix(strings.TrimSpace(joined), last) {
			return last
		}
		break
	}
	return joined
}

func readGeminiOutcome(tool *engine.Tool, response object) {
	if response == nil {
		return
	}
	tool.Result = unwrapped(modelContent(response), "<untrusted_context>\n", "\n</untrusted_context>")
	switch tool.Name {
	case geminiShell:
		readShellTrailer(tool)
	case "invoke_agent":
		tool.Result = geminiReport(tool.Result)
	}
	tool.Failed = response["error"] != nil || nonZero(tool.ExitCode)
}

// modelContent is a result's llmContent: a text, a part, or a list of parts.
func modelContent(response object) string {
	content := response["llmContent"]
	if part := asObject(content); part != nil {
		return part.text("text")
	}
	return responseText(content)
}

// readShellTrailer reads the labelled lines that follow a command's output.
func readShellTrailer(tool *engine.Tool) {
	if object(tool.Args).flag("is_background") {
		tool.Status = launched
	}
	for _, line := range slices.Backward(strings.Split(strings.TrimSpace(tool.Result), "\n")) {
		label, _, _ := strings.Cut(line, ": ")
		if !slices.Contains([]string{"Signal", "Background PIDs", "Process Group PGID"}, label) {
			tool.ExitCode = leadingNumber(line, "Exit Code: ")
			return
		}
	}
}

// geminiReport is what a subagent wrote, without the host's frame around it.
func geminiReport(result string) string {
	_, report, framed := strings.Cut(result, "\nResult:\n")
	if !framed {
		return result
	}
	if fields, err := parse([]byte(report)); err == nil && len(fields) == 1 && fields.text("response") != "" {
		return fields.text("response")
	}
	return report
}

type geminiReply struct {
	Decision      string          `json:"decision,omitempty"`
	Reason        string          `json:"reason,omitempty"`
	SystemMessage string          `json:"systemMessage,omitempty"`
	Specific      *geminiSpecific `json:"hookSpecificOutput,omitempty"`
}

type geminiSpecific struct {
	Event   string          `json:"hookEventName"`
	Context string          `json:"additionalContext,omitempty"`
	Input   json.RawMessage `json:"tool_input,omitempty"`
}

// Gemini CLI ignores Claude Code's denial. It never gets "ask", on which a headless run hangs.
func (geminiCodec) encode(event engine.Event, decision engine.Decision, form denialForm) Answer {
	objects, said := decision.Action != engine.Pass, wordsForModel(decision)
	answer := geminiReply{SystemMessage: clip(decision.Notice)}
	switch event.Kind {
	case engine.PreTool:
		if objects {
			answer.Decision, answer.Reason = "deny", clip(said)
			return denial(answer, said, form)
		}
		if json.Valid([]byte(decision.Input)) {
			answer.Specific = &geminiSpecific{Event: "BeforeTool", Input: json.RawMessage(decision.Input)}
		}
	case engine.Stop, engine.SubagentStop:
		if objects {
			answer.Decision, answer.Reason = "block", clip(said)
		}
	case engine.SessionStart:
		answer.Specific = geminiNote("SessionStart", said)
	case engine.Prompt:
		answer.Specific = geminiNote("BeforeAgent", said)
	case engine.PostTool:
		answer.Specific = geminiNote("AfterTool", said)
	}
	return unlessEmpty(answer)
}

func geminiNote(event, context string) *geminiSpecific {
	if context == "" {
		return nil
	}
	return &geminiSpecific{Event: event, Context: clip(context)}
}
