package host

import "strings"

// object is a decoded JSON object. A key of an unexpected type reads as
// absent, so that a newer host's changes to other fields never open the gate.
type object map[string]any

// lookup returns the first of the keys that holds a string.
func (o object) lookup(keys ...string) (string, bool) {
	for _, key := range keys {
		if s, ok := o[key].(string); ok {
			return s, true
		}
	}
	return "", false
}

func (o object) text(keys ...string) string {
	s, _ := o.lookup(keys...)
	return s
}

// value returns the first of the keys that is neither absent nor null.
func (o object) value(keys ...string) any {
	for _, key := range keys {
		if o[key] != nil {
			return o[key]
		}
	}
	return nil
}

func (o object) flag(keys ...string) bool { return o.value(keys...) == true }

func (o object) child(keys ...string) object { return asObject(o.value(keys...)) }

func (o object) integer(key string) *int {
	if number, ok := o[key].(float64); ok {
		return new(int(number))
	}
	return nil
}

func asObject(value any) object {
	fields, _ := value.(map[string]any)
	return fields
}

// blockText joins the text blocks of a message or an MCP result.
func blockText(content any) string {
	blocks, _ := content.([]any)
	var parts []string
	for _, block := range blocks {
		if text, ok := asObject(block).lookup("text"); ok {
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, "\n")
}
