package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/plaintext"
)

// Decode reads one payload of the named host. With no name, the host is told
// from the payload. An event that the guard ignores has an empty Kind.
func Decode(name string, payload []byte) (engine.Event, error) {
	switch name {
	case "", zcode, claude, codex, dsh, dshBridge:
	default:
		return engine.Event{}, fmt.Errorf("unknown host %q: want zcode, dsh, dsh-bridge, claude or codex", name)
	}
	fields, err := parse(payload)
	if err != nil {
		return engine.Event{}, err
	}
	if name == "" {
		name = detect(fields)
	}
	if name == dsh && fields["hook_event_name"] != nil {
		name = dshBridge // "dsh" is an easy slip in a hand-written hooks file
	}
	var event engine.Event
	if name == dsh {
		event, err = decodeSeam(fields)
	} else {
		event, err = decodeHook(name, fields)
	}
	if err != nil {
		return engine.Event{}, err
	}
	if event.Kind == engine.Stop && event.Agent != "" {
		event.Kind = engine.SubagentStop
	}
	return event, nil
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

// detect goes by the payload alone: ZCode and DSH both set CLAUDE_* variables.
func detect(fields object) string {
	transcript, named := fields["transcript_path"]
	path := fields.text("transcript_path")
	file := path[strings.LastIndexAny(path, `/\`)+1:]
	id, topLevel := strings.CutPrefix(fields.text("session_id"), "session-")
	switch {
	case fields["seam"] != nil:
		return dsh
	case fields["hookEventName"] != nil:
		return zcode
	case strings.HasPrefix(file, "session.jsonl"), topLevel && isUUID(id):
		return dshBridge
	case fields["turn_id"] != nil, named && transcript == nil, strings.HasPrefix(file, "rollout-"):
		return codex
	}
	return claude
}

func isUUID(s string) bool {
	return len(s) == 36 && strings.Count(s, "-") == 4 && strings.Trim(s, "0123456789abcdefABCDEF-") == ""
}
