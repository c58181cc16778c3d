package demo

import (
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/width"
)

// transcript prints who says what, wrapped for a terminal.
type transcript struct{ out io.Writer }

const nameColumns, textColumns = 8, 100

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
	for paragraph := range strings.Lines(text) {
		for words := strings.Fields(paragraph); len(words) > 0; who = "" {
			n := 1
			for n < len(words) && columns(strings.Join(words[:n+1], " ")) <= textColumns {
				n++
			}
			fmt.Fprintln(t.out, who+strings.Repeat(" ", nameColumns-columns(who))+strings.Join(words[:n], " "))
			words = words[n:]
		}
	}
}
