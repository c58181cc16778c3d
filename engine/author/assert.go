package author

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/starlib"
)

// decision is an engine's answer as a test sees it.
type decision struct{ engine.Decision }

func (decision) Type() string          { return "decision" }
func (decision) Freeze()               {}
func (decision) Truth() starlark.Bool  { return true }
func (decision) Hash() (uint32, error) { return 0, errors.New("unhashable") }
func (d decision) AttrNames() []string { return slices.Sorted(maps.Keys(d.fields())) }

func (d decision) fields() map[string]string {
	return map[string]string{
		"action": string(d.Action), "reason": d.Reason, "context": d.Context, "notice": d.Notice,
		"statute": d.Statute, "category": d.Class, "signature": d.Signature, "input": d.Input,
	}
}

func (d decision) Attr(name string) (starlark.Value, error) {
	if text, ok := d.fields()[name]; ok {
		return starlark.String(text), nil
	}
	return nil, nil
}

func (d decision) said() string {
	return strings.TrimSpace(d.Reason + " " + d.Context + " " + d.Notice)
}

func (d decision) String() string { return outcome(d.Action, d.Statute, d.said()) }

func outcome(action engine.Action, statute, words string) string {
	text := string(action)
	if statute != "" {
		text += " by " + statute
	}
	if words != "" {
		text += fmt.Sprintf(" saying %q", words)
	}
	return text
}

// assertions are written here because starlarktest would link package testing
// into the hook.
func assertions() starlark.Value {
	return module("assert", map[string]function{
		"passed": expect(engine.Pass), "denied": expect(engine.Deny), "sent_back": expect(engine.SendBack),
		"eq": assertEqual, "contains": assertContains, "true": assertTrue,
	})
}

func expect(action engine.Action) function {
	return func(unpack starlib.Unpack) (starlark.Value, error) {
		var d decision
		var by, says string
		if err := unpack("decision", &d, "by?", &by, "says?", &says); err != nil {
			return nil, err
		}
		if d.Action != action || by != "" && d.Statute != by || !strings.Contains(d.said(), says) {
			return nil, fmt.Errorf("want %s, got %s", outcome(action, by, says), d)
		}
		return starlark.None, nil
	}
}

func assertEqual(unpack starlib.Unpack) (starlark.Value, error) {
	var got, want starlark.Value
	if err := unpack("got", &got, "want", &want); err != nil {
		return nil, err
	}
	equal, err := starlark.Equal(got, want)
	if err == nil && !equal {
		err = fmt.Errorf("want %s, got %s", want, got)
	}
	return starlark.None, err
}

func assertContains(unpack starlib.Unpack) (starlark.Value, error) {
	var whole, part starlark.Value
	if err := unpack("whole", &whole, "part", &part); err != nil {
		return nil, err
	}
	found, err := starlark.Binary(syntax.IN, part, whole)
	if err == nil && !found.Truth() {
		err = fmt.Errorf("%s is not in %s", part, whole)
	}
	return starlark.None, err
}

func assertTrue(unpack starlib.Unpack) (starlark.Value, error) {
	var condition starlark.Value
	message := "the condition is false"
	err := unpack("condition", &condition, "message?", &message)
	if err == nil && !condition.Truth() {
		err = errors.New(message)
	}
	return starlark.None, err
}
