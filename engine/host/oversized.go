package host

import (
	"bytes"
	"encoding/json"
)

// MayBeCall reports whether head, the start of a payload too large to read, can
// be that of a tool call which has not run yet.
func MayBeCall(head []byte) bool {
	decoder := json.NewDecoder(bytes.NewReader(head[:min(len(head), 1<<20)]))
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return false
	}
	for {
		key, err := decoder.Token()
		var value any
		if err != nil || decoder.Decode(&value) != nil {
			return true // the event is named further on
		}
		if key == "hook_event_name" || key == "hookEventName" || key == "seam" {
			return value == "PreToolUse" || value == "pre-execute"
		}
	}
}
