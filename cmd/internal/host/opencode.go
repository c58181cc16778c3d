package host

import (
	"cmp"
	"errors"
	"strings"

	"github.com/focus-guard/focus-guard/engine"
)

const opencode = "opencode"

// The functions of an OpenCode plugin, by which its payloads are named.
const (
	opencodeEvent   = "event"
	opencodePrompt  = "chat.message"
	opencodeBefore  = "tool.execute.before"
	opencodeAfter   = "tool.execute.after"
	opencodeClosing = "experimental.text.complete"
)

// opencodeCodec is for the OpenCode plugin, which reads the answers that Claude Code does.
//
// A payload holds a hook's two arguments, input and output. The plugin adds what
// OpenCode does not tell each hook: its name, the session's folder, root and
// model, and who wrote a prompt if that cannot have been a person.
type opencodeCodec struct{}

func (opencodeCodec) name() string { return opencode }

func (opencodeCodec) owns(named string, fields object) bool {
	return named == "" && opencodeSession(fields.child("input")) != ""
}

func (opencodeCodec) ignores() []string {
	return []string{"experimental.session.compacting", "permission.asked", "permission.replied", "session.idle"}
}

func (opencodeCodec) encode(event engine.Event, decision engine.Decision, form denialForm) Answer {
	return replyDialect{noticeBesideDenial: true}.encode(event, decision, form)
}

func (opencodeCodec) decode(fields object) (engine.Event, error) {
	input, output := fields.child("input"), fields.child("output")
	event := engine.Event{
		Host:    opencode,
		Session: opencodeSession(input),
		Cwd:     fields.text("directory"),
		Model:   cmp.Or(opencodeModel(fields), opencodeModel(output.child("message"))),
	}
	root := fields.text("rootSession")

	var err error
	switch hook := cmp.Or(fields.text("hook"), opencodeHookOf(input, output)); hook {
	case "":
		err = errors.New("the payload names no hook")
	case opencodeEvent:
		info := input.child("properties").child("info")
		root, event.Cwd = cmp.Or(root, info.text("parentID")), cmp.Or(event.Cwd, info.text("directory"))
		err = readOpencodeEvent(&event, input)
	case opencodePrompt:
		readOpencodePrompt(&event, output, fields.text("source"))
		if cmp.Or(input.text("agent"), output.child("message").text("agent")) == planMode {
			event.PermissionMode = planMode
		}
	case opencodeBefore:
		event.Kind = engine.PreTool
		event.Tool, err = opencodeTool(input, output.child("args"))
	case opencodeAfter:
		event.Kind = engine.PostTool
		event.Tool, err = opencodeTool(input, input.child("args"))
		readOpencodeOutcome(&event.Tool, output)
	case opencodeClosing:
		event.Kind, event.Resumed = engine.Stop, fields.flag("sentBack")
		event.Text, event.HasText = output.lookup("text")
	default:
		err = &UnknownEventError{hook}
	}
	if root != "" && root != event.Session {
		event.Session, event.Agent = root, event.Session
	}
	return event, err
}

// opencodeHookOf tells a hook by its arguments, for a payload that holds nothing else.
func opencodeHookOf(input, output object) string {
	switch {
	case input["properties"] != nil:
		return opencodeEvent
	case input["tool"] != nil && input["args"] != nil:
		return opencodeAfter
	case input["tool"] != nil:
		return opencodeBefore
	case output["parts"] != nil:
		return opencodePrompt
	case output["text"] != nil:
		return opencodeClosing
	case output["context"] != nil:
		return "experimental.session.compacting"
	}
	return ""
}

func opencodeSession(input object) string {
	properties := input.child("properties")
	return cmp.Or(input.text("sessionID"), properties.text("sessionID"),
		properties.child("part").text("sessionID"), properties.child("info").text("id"))
}

func opencodeModel(holder object) string { return holder.child("model").text("modelID") }

func readOpencodeEvent(event *engine.Event, input object) (err error) {
	switch name := input.text("type"); name {
	case "session.created":
		event.Kind, event.Source = engine.SessionStart, "startup"
	case "session.resumed": // the plugin's own word
		event.Kind, event.Source = engine.SessionStart, "resume"
	case "session.compacted":
		event.Kind, event.Source = engine.SessionStart, "compact"
	case "message.part.updated":
		part := input.child("properties").child("part")
		if state := part.child("state"); state.text("status") == "error" {
			event.Kind = engine.PostTool
			event.Tool, err = opencodeTool(part, state.child("input"))
			event.Tool.Failed, event.Tool.Result = true, state.text("error")
		}
	default:
		err = &UnknownEventError{name}
	}
	return err
}

// readOpencodePrompt never mixes a person's words with the synthetic parts, such as an attached file's content.
func readOpencodePrompt(event *engine.Event, output object, source string) {
	var typed, synthetic []any
	parts, _ := output["parts"].([]any)
	for _, part := range parts {
		if asObject(part).flag("synthetic") {
			synthetic = append(synthetic, part)
		} else {
			typed = append(typed, part)
		}
	}
	event.Kind, event.HasText = engine.Prompt, true
	event.Text, event.Source = withoutRunQuotes(blockText(typed)), source
	if event.Text == "" && len(synthetic) > 0 {
		event.Text, event.Source = blockText(synthetic), cmp.Or(source, "synthetic")
	}
	event.Human = event.Source == ""
}

// withoutRunQuotes takes off the quotes that `opencode run` puts around an argument with a space in it.
func withoutRunQuotes(prompt string) string {
	inner, opened := strings.CutPrefix(prompt, `"`)
	inner, closed := strings.CutSuffix(inner, `"`)
	if !opened || !closed || !strings.Contains(inner, " ") || strings.Count(inner, `"`) != strings.Count(inner, `\"`) {
		return prompt
	}
	return strings.ReplaceAll(inner, `\"`, `"`)
}

func opencodeTool(call, args object) (engine.Tool, error) {
	tool := engine.Tool{Name: call.text("tool"), ID: call.text("callID"), Args: args}
	if tool.Name == "" {
		return tool, errors.New("the payload has no tool name")
	}
	return tool, nil
}

func readOpencodeOutcome(tool *engine.Tool, output object) {
	metadata := output.child("metadata")
	tool.Result = cmp.Or(output.text("output"), blockText(output["content"]))
	tool.ExitCode = metadata.integer("exit")
	exit, hasExit := metadata["exit"]
	killed := hasExit && exit == nil
	tool.Failed = output.flag("isError") || nonZero(tool.ExitCode) || killed
	if metadata.flag("background") {
		tool.Status = launched
	}
	// A subagent's report is wrapped, and must read the same here as at its own stop.
	if _, report, wrapped := strings.Cut(tool.Result, "<task_result>\n"); wrapped && tool.Name == "task" {
		tool.Result = strings.TrimSuffix(report, "\n</task_result>\n</task>")
	}
}
