// Package wildcard matches text that is not a path, such as a model's id or a
// command, where a slash or a bracket has no special meaning.
package wildcard

import "strings"

// Match reports whether all of text matches pattern, where * stands for any text.
func Match(pattern, text string) bool {
	prefix, pattern, starred := strings.Cut(pattern, "*")
	text, ok := strings.CutPrefix(text, prefix)
	if !ok || !starred {
		return ok && text == ""
	}
	for {
		var piece string
		if piece, pattern, starred = strings.Cut(pattern, "*"); !starred {
			return strings.HasSuffix(text, piece)
		}
		if _, text, ok = strings.Cut(text, piece); !ok {
			return false
		}
	}
}
