package host

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/focus-guard/focus-guard/engine"
)

const dsh = "dsh"

// dshCodec is for the native DSH plugin, which reads the answers that Claude Code does.
type dshCodec struct{}

func (dshCodec) name() string { return dsh }

func (dshCodec) owns(named string, fields object) bool { return named == "" && fields["seam"] != nil }

func (dshCodec) ignores() []string { return []string{"system-prompt"} }

func (dshCodec) encode(event engine.Event, decision engine.Decision, form denialForm) Answer {
	return replyDialect{asks: true, noticeBesideDenial: true}.encode(event, decision, form)
}

// decode reads the envelope of the native DSH plugin, which holds DSH's
// own values. The plugin adds rootSession, as a header names only the parent.
func (dshCodec) decode(fields object) (engine.Event, error) {
	seam := fields.text("seam")
	if seam == "" {
		return engine.Event{}, errors.New("the payload has no seam")
	}
	header := fields.child("header")
	event := engine.Event{
		Host:    dsh,
		Session: header.text("id"),
		// The header's folder goes stale when the session moves, as into a worktree.
		Cwd:            cmp.Or(fields.text("cwd"), header.text("cwd")),
		Model:          seamModel(fields),
		PermissionMode: fields.text("permissionMode"),
	}
	if header.text("origin") == "subagent" {
		event.Agent = event.Session
		event.Session = cmp.Or(fields.text("rootSession"), header.text("parentSession"), event.Session)
	}

	var err error
	switch seam {
	case "session-start":
		event.Kind, event.Source = engine.SessionStart, fields.text("source")
	case "pre-step":
		seamPrompt(&event, fields)
	case "pre-execute":
		event.Kind = engine.PreTool
		event.Tool, err = seamTool(seam, fields)
	case "post-execute":
		event.Kind = engine.PostTool
		event.Tool, err = seamTool(seam, fields)
		seamOutcome(&event.Tool, fields.child("result"))
	case "turn-stopping":
		event.Kind, event.Resumed = engine.Stop, fields.flag("alreadyBlocked")
		event.Text, event.HasText = fields.lookup("lastAssistantText")
	default:
		err = &UnknownEventError{seam}
	}
	return event, err
}

// seamModel takes the freshest word: the last request is a step behind, and the options never change.
func seamModel(fields object) string {
	model := func(key string) string { return fields.child(key).text("model") }
	return cmp.Or(model("modelSelection"), model("requestConfig"), model("options"))
}

// seamPrompt never mixes a person's words with anyone else's. The plugin
// sends one message at a time; of several, the person's are the prompt.
func seamPrompt(event *engine.Event, fields object) {
	messages, _ := fields["messages"].([]any)
	if len(messages) == 0 {
		return
	}
	var human, other []string
	var source string
	for _, item := range messages {
		message := asObject(item)
		text := blockText(message["content"])
		switch kind := message.child("source").text("kind"); {
		case event.Agent != "" && (kind == "user" || kind == "agent-message"):
			other, source = append(other, text), cmp.Or(source, delegated)
		case kind == "user":
			human = append(human, text)
		default:
			other, source = append(other, text), cmp.Or(source, kind, "unknown")
		}
	}
	event.Kind, event.HasText = engine.Prompt, true
	if event.Human = len(human) > 0; event.Human {
		event.Text = strings.Join(human, "\n")
	} else {
		event.Text, event.Source = strings.Join(other, "\n"), source
	}
}

func seamTool(seam string, fields object) (engine.Tool, error) {
	// rootCallId is no ParentID: a call made from run_code is a call of its own, not a second delivery.
	tool := engine.Tool{Name: fields.text("name"), ID: fields.text("callId"), Args: fields.child("arguments")}
	if tool.Name == "" {
		return tool, fmt.Errorf("the %s payload has no tool name", seam)
	}
	return tool, nil
}

func seamOutcome(tool *engine.Tool, result object) {
	value := result.child("value")
	tool.Result = blockText(result["content"])
	tool.ExitCode = cmp.Or(value.integer("exitCode"), printedExitCode(*tool)) // the persistent shell gives only text
	tool.Failed = result.flag("isError") || nonZero(tool.ExitCode) ||
		value.flag("timedOut") || value.flag("aborted") || value.text("signal") != ""
	switch tool.Status = value.text("kind"); tool.Status {
	case "background", "continuable", "activation", "promoted": // a promoted command has outrun its time, and goes on
		tool.Status, tool.Failed = launched, result.flag("isError")
	}
}
