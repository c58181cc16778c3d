package trail

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// Printable spells out what a terminal or a browser would obey instead of
// showing: escape sequences, line breaks and changes of writing direction.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

// IsTerminal reports whether a person is reading what is written to out.
func IsTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// ShortSession keeps the end of a long id, since ids often begin alike.
func ShortSession(id string) string {
	if letters := []rune(id); len(letters) > 12 {
		return string(letters[len(letters)-8:])
	}
	return id
}

// Count returns "1 record" or "2 records".
func Count[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
