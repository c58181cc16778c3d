package flow

import (
	"strconv"
	"strings"
)

// Unescape resolves the backslash escapes that C, the shell and most scripting
// languages share. An escape that it does not know stays as written.
func Unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		out.WriteString(before)
		if !found {
			return out.String()
		}
		resolved, length := escape(after)
		out.WriteString(resolved)
		text = after[length:]
	}
}

// escape resolves the escape that text begins, and says how long it is.
func escape(text string) (string, int) {
	if text == "" {
		return `\`, 0
	}
	if i := strings.IndexByte("ntre\\'\"`", text[0]); i >= 0 {
		return "\n\t\r\x1b\\'\"`"[i : i+1], 1
	}
	start, most, base := 0, 3, 8
	switch text[0] {
	case 'x':
		start, most, base = 1, 2, 16
	case 'u':
		start, most, base = 1, 4, 16
	case 'U':
		start, most, base = 1, 8, 16
	}
	for end := min(start+most, len(text)); end > start; end-- {
		if code, err := strconv.ParseUint(text[start:end], base, 31); err == nil {
			if most <= 3 {
				return string([]byte{byte(code)}), end
			}
			return string(rune(code)), end
		}
	}
	return `\`, 0
}
