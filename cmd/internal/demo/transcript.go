package demo

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"golang.org/x/term"
	"golang.org/x/text/width"
)

// transcript prints who says what, wrapped for a terminal.
type transcript struct {
	out         io.Writer
	textColumns int
}

const nameColumns, mostTextColumns = 8, 100

func newTranscript(out io.Writer) transcript {
	if file, ok := out.(*os.File); ok {
		if screen, _, err := term.GetSize(int(file.Fd())); err == nil && screen > nameColumns {
			return transcript{out, min(screen-nameColumns, mostTextColumns)}
		}
	}
	return transcript{out, mostTextColumns}
}

func columns(text string) (n int) {
	for _, r := range text {
		n++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n++
		}
	}
	return n
}

func (t transcript) say(who, text string) {
	// Chinese has no spaces, so a line may also end before any of its characters.
	word := regexp.MustCompile(`\s*\S[^\s\p{Han}]*`)
	for paragraph := range strings.Lines(text) {
		for words := word.FindAllString(paragraph, -1); len(words) > 0; who = "" {
			line := strings.TrimSpace(words[0])
			for words = words[1:]; len(words) > 0 && columns(line+words[0]) <= t.textColumns; words = words[1:] {
				line += words[0]
			}
			fmt.Fprintln(t.out, who+strings.Repeat(" ", nameColumns-columns(who))+line)
		}
	}
}
