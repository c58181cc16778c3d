package codex

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode"
)

// TrustHash returns what Codex expects as trusted_hash for a command hook that
// has no matcher. The event is spelled as in hooks.json, such as "PreToolUse".
// Codex skips a hook with any other hash, and says nothing.
func TrustHash(event, command string, timeoutSec int) string {
	declaration := fmt.Sprintf(`{"event_name":%s,"hooks":[{"async":false,"command":%s,"timeout":%d,"type":"command"}]}`,
		quoted(snakeCase(event)), quoted(command), timeoutSec)
	return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(declaration)))
}

// TrustKey returns the key, under hooks.state in Codex's config.toml, of the
// hook at the given place in file.
func TrustKey(file, event string, group, index int) string {
	return fmt.Sprintf("%s:%s:%d:%d", file, snakeCase(event), group, index)
}

func snakeCase(name string) string {
	var out strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}

// quoted spells text as Codex's JSON encoder does, which encoding/json cannot
// be made to do: it always escapes U+2028. The result is a TOML string too.
func quoted(text string) string {
	const special, letters = "\"\\\b\f\n\r\t", `"\bfnrt`
	var out strings.Builder
	for _, r := range text {
		if i := strings.IndexRune(special, r); i >= 0 {
			out.WriteString(`\` + letters[i:i+1])
		} else if r < ' ' {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}
