package engine

import (
	"fmt"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/engine/internal/script"
	"github.com/focus-guard/focus-guard/starlib"
)

// eventValue is the event as rules/event.star receives it.
func eventValue(event Event) starlark.Value {
	if event.Kind != PreTool && event.Kind != PostTool {
		return starlib.Struct(starlark.StringDict{
			"tag":       starlark.String(event.Tag),
			"source":    starlark.String(event.Source),
			"text":      starlark.String(event.Text),
			"has_text":  starlark.Bool(event.HasText),
			"human":     starlark.Bool(event.Human),
			"resumed":   starlark.Bool(event.Resumed),
			"scheduled": starlib.List(event.Scheduled),
		})
	}
	var exitCode starlark.Value = starlark.None
	if event.Tool.ExitCode != nil {
		exitCode = starlark.MakeInt(*event.Tool.ExitCode)
	}
	return starlib.Struct(starlark.StringDict{
		"tag":       starlark.String(event.Tag),
		"tool":      starlark.String(event.Tool.Name),
		"id":        starlark.String(event.Tool.ID),
		"parent_id": starlark.String(event.Tool.ParentID),
		"args":      script.Import(event.Tool.Args),
		"result":    starlark.String(event.Tool.Result),
		"status":    starlark.String(event.Tool.Status),
		"failed":    starlark.Bool(event.Tool.Failed),
		"exit_code": exitCode,
		"ran_ms":    starlark.MakeInt(event.Tool.Milliseconds),
	})
}

// field returns an attribute of a rule's value, or nil.
func field(value starlark.Value, name string) starlark.Value {
	if record, ok := value.(starlark.HasAttrs); ok {
		if attribute, err := record.Attr(name); err == nil {
			return attribute
		}
	}
	return nil
}

func textField(value starlark.Value, name string) string {
	text, _ := starlark.AsString(field(value, name))
	return text
}

// decisionOf reads what decide returned, which is None if there is no decide.
func decisionOf(verdict starlark.Value) (Decision, error) {
	if verdict == starlark.None {
		return Decision{Action: Pass}, nil
	}
	decision := Decision{
		Action:    Action(textField(verdict, "action")),
		Reason:    textField(verdict, "reason"),
		Context:   textField(verdict, "context"),
		Input:     textField(verdict, "input"),
		Statute:   textField(verdict, "statute"),
		Class:     textField(verdict, "category"),
		Signature: textField(verdict, "signature"),
	}
	switch decision.Action {
	case Pass:
		return decision, nil
	case Deny, Ask, SendBack:
		// Some hosts take a refusal with no reason for a broken hook, and go ahead.
		if decision.Reason != "" {
			return decision, nil
		}
	}
	return Decision{}, fmt.Errorf("rules/%s: decide must return an action, and a reason for any but pass", decideScript)
}
