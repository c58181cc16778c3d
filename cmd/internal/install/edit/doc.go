// Package edit adds entries to a person's JSON, TOML and YAML settings and
// takes them out again, leaving every other byte as it was. What it cannot
// parse, or cannot change without changing something else, it refuses.
package edit

import "strings"

// lineEnding is the text's own, so that a CRLF file stays one.
func lineEnding(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// endLine gives a text that is not empty its final line ending.
func endLine(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + lineEnding(text)
}

// IsBlank reports whether a settings file says nothing.
func IsBlank(text string) bool {
	text = strings.TrimSpace(text)
	return text == "" || text == "{}" || text == "[]"
}
