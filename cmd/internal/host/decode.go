package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/plaintext"
)

// UnknownEventError reports an event that no known host sends. The guard cannot
// judge it, so whoever registered it should be told.
type UnknownEventError struct{ Name string }

func (e *UnknownEventError) Error() string { return fmt.Sprintf("unknown event %q", e.Name) }

// Decode reads one payload of the named host. With no name, the host is told
// from the payload. An event that the guard ignores has an empty Kind.
func Decode(name string, payload []byte) (engine.Event, error) {
	event, err := DecodeStrict(name, payload)
	if _, unknown := errors.AsType[*UnknownEventError](err); unknown {
		return event, nil
	}
	return event, err
}

// DecodeStrict is [Decode], but an event that no known host sends is an [UnknownEventError].
func DecodeStrict(name string, payload []byte) (engine.Event, error) {
	presumed, err := codecNamed(name)
	if err != nil {
		return engine.Event{}, err
	}
	fields, err := parse(payload)
	if err != nil {
		return engine.Event{}, err
	}
	event, err := ownerOf(fields, name, presumed).decode(fields)
	if unknown, ok := errors.AsType[*UnknownEventError](err); ok {
		if someHostSends(unknown.Name) {
			return event, nil
		}
		return event, err
	}
	if err != nil {
		return engine.Event{}, err
	}
	return markSubagent(event), nil
}

// markSubagent holds on every host: a subagent's stop is not the session's, and no person wrote its prompt.
func markSubagent(event engine.Event) engine.Event {
	switch {
	case event.Agent == "":
	case event.Kind == engine.Stop:
		event.Kind = engine.SubagentStop
	case event.Human:
		event.Human, event.Source = false, delegated
	}
	return event
}

func parse(payload []byte) (object, error) {
	text, err := plaintext.Decode(payload)
	if err != nil {
		return nil, fmt.Errorf("the payload is not text: %w", err)
	}
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("the payload is empty: a hook reads one JSON object from stdin")
	}
	// Decoding into any needs no reflection tables, which a one-shot process would build every time.
	var value any
	err = json.Unmarshal([]byte(text), &value)
	// The only type error left is a number out of range, and the rest is decoded regardless.
	if _, tolerable := errors.AsType[*json.UnmarshalTypeError](err); err != nil && !tolerable {
		return nil, fmt.Errorf("the payload is not valid JSON: %w", err)
	}
	fields := asObject(value)
	if fields == nil {
		return nil, errors.New("the payload is not a JSON object")
	}
	return fields, nil
}
