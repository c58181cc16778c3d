package posix

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
)

// looseLine reads the first line of text, which does not parse, as commands
// made of plain words, and returns the lines after it.
func (w walker) looseLine(f flow.Frame, text string) string {
	line, rest, _ := strings.Cut(text, "\n")
	if body, after, ok := hereDocumentAfter(line, rest); ok {
		f.Input, rest = &body, after
	}
	for _, words := range looseSegments(line) {
		for len(words) > 0 && (syntax.IsKeyword(words[0]) || words[0] == "elif" || isAssignment(words[0])) {
			words = words[1:]
		}
		for i, word := range words {
			if word == "~" || word == "$HOME" || strings.HasPrefix(word, "~/") {
				words[i] = f.Home + strings.TrimPrefix(word[1:], "HOME")
			}
		}
		if len(words) > 0 {
			w.exec(f, &flow.Command{Argv: words, Text: strings.Join(words, " ")})
		}
	}
	return rest
}

func isAssignment(word string) bool {
	name, _, found := strings.Cut(word, "=")
	return found && syntax.ValidName(name)
}

// hereDocumentAfter splits off the body of a here-document that line opens.
func hereDocumentAfter(line, rest string) (body, after string, ok bool) {
	_, opening, _ := strings.Cut(line, "<<")
	words := strings.Fields(strings.TrimPrefix(opening, "-"))
	if len(words) == 0 {
		return "", "", false
	}
	end, offset := strings.Trim(words[0], `'"\;`), 0
	if !syntax.ValidName(end) {
		return "", "", false
	}
	for candidate := range strings.Lines(rest) {
		if strings.TrimSpace(candidate) == end {
			return rest[:offset], rest[offset+len(candidate):], true
		}
		offset += len(candidate)
	}
	return rest, "", true
}

// looseSegments splits a line at operators and blanks. A quotation that closes
// is one word, as is an open one after a flag; another stray quote mark is dropped.
func looseSegments(line string) [][]string {
	segments := [][]string{nil}
	var word strings.Builder
	endWord := func() {
		if last := len(segments) - 1; word.Len() > 0 {
			segments[last] = append(segments[last], word.String())
			word.Reset()
		}
	}
	followsFlag := func() bool {
		words := segments[len(segments)-1]
		return word.Len() == 0 && len(words) > 0 && strings.HasPrefix(words[len(words)-1], "-")
	}
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\'' || c == '"':
			if n := strings.IndexByte(line[i+1:], c); n >= 0 {
				word.WriteString(line[i+1 : i+1+n])
				i += n + 1
			} else if followsFlag() {
				word.WriteString(line[i+1:])
				i = len(line)
			}
		case c == '\\' && i+1 < len(line):
			i++
			word.WriteByte(line[i])
		case c == '#' && word.Len() == 0:
			return segments
		case c == ' ' || c == '\t':
			endWord()
		case strings.IndexByte(";&|()`", c) >= 0:
			if endWord(); segments[len(segments)-1] != nil {
				segments = append(segments, nil)
			}
		default:
			word.WriteByte(c)
		}
	}
	endWord()
	return segments
}

// Words splits text into plain words, without expanding or running anything.
func Words(text string) []string {
	return slices.Concat(looseSegments(strings.ReplaceAll(text, "\n", " "))...)
}
