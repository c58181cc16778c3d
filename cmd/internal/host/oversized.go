package host

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/focus-guard/focus-guard/engine"
)

// MayBeCall reports whether head, the start of a payload too large to read, can
// be that of a tool call which has not run yet.
func MayBeCall(head []byte) bool {
	fields := leadingFields(head[:min(len(head), 1<<20)])
	if fields == nil {
		return false
	}
	// The marks of its host may be further on, so every codec is asked.
	eventIsNamed := false
	for _, c := range codecs {
		event, err := c.decode(fields)
		if event.Kind == engine.PreTool {
			return true
		}
		_, unknown := errors.AsType[*UnknownEventError](err)
		eventIsNamed = eventIsNamed || event.Kind != "" || unknown || err == nil
	}
	return !eventIsNamed
}

// leadingFields returns the whole members at the start of a JSON object, or nil if it is no object.
func leadingFields(head []byte) object {
	decoder := json.NewDecoder(bytes.NewReader(head))
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return nil
	}
	fields := object{}
	for {
		token, _ := decoder.Token()
		key, isKey := token.(string)
		var value any
		if !isKey || decoder.Decode(&value) != nil {
			return fields
		}
		fields[key] = value
	}
}
