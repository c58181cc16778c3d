package plaintext

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Inert spells out whatever in text could steer a terminal or reorder a line. Line ends and tabs stay.
func Inert(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, steers) {
		return text
	}
	var inert strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if steers(r) {
			inert.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			inert.WriteRune(r)
		}
	}
	return inert.String()
}

func steers(r rune) bool {
	return unicode.IsControl(r) && r != '\n' && r != '\t' || unicode.Is(unicode.Bidi_Control, r)
}
