package library

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"go.yaml.in/yaml/v3"
)

// passage is a titled part of a source document.
type passage struct {
	title, body string
	path, tag   string
}

func (p passage) fingerprint() string {
	sum := sha256.Sum256([]byte(p.title + "\n" + p.body))
	return fmt.Sprintf("%x", sum[:8])
}

// split cuts a document at its second-level headings. What comes before the
// first is a passage too.
func split(document string) []passage {
	document = withoutFrontMatter(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(document))
	source := []byte(document)
	var passages []passage
	title, start := "", 0
	finish := func(end int) {
		if body := strings.TrimSpace(document[start:end]); body != "" {
			passages = append(passages, titled(title, body))
		}
	}
	root := goldmark.DefaultParser().Parse(text.NewReader(source))
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		heading, ok := node.(*ast.Heading)
		// A heading of any level can title the document's opening.
		if ok && heading.Lines().Len() > 0 && (heading.Level == 2 || node == root.FirstChild()) {
			from, to := extent(heading, document)
			finish(from)
			title, start = titleOf(heading, source), to
		}
	}
	finish(len(document))
	return passages
}

func titled(title, body string) passage {
	if title == "" {
		firstLine, _, _ := strings.Cut(body, "\n")
		title = strings.TrimSpace(firstLine)
	}
	return passage{title: title, body: body}
}

func titleOf(heading *ast.Heading, source []byte) string {
	var lines []string
	for _, line := range heading.Lines().Sliced(0, heading.Lines().Len()) {
		lines = append(lines, strings.TrimSpace(string(line.Value(source))))
	}
	return strings.Join(lines, " ")
}

// extent returns the whole lines that a heading takes, with its underline if it has one.
func extent(heading *ast.Heading, document string) (from, to int) {
	first, last := heading.Lines().At(0), heading.Lines().At(heading.Lines().Len()-1)
	from = strings.LastIndexByte(document[:first.Start], '\n') + 1
	to = lineEnd(document, last.Start)
	if underlined := !strings.Contains(document[from:first.Start], "#"); underlined {
		to = lineEnd(document, to)
	}
	return from, to
}

func lineEnd(document string, offset int) int {
	if length := strings.IndexByte(document[offset:], '\n'); length >= 0 {
		return offset + length + 1
	}
	return len(document)
}

// withoutFrontMatter drops YAML metadata, whose closing line would otherwise
// underline it as a heading.
func withoutFrontMatter(document string) string {
	rest, opened := strings.CutPrefix(strings.TrimLeft(document, "\n"), "---\n")
	matter, body, closed := strings.Cut(rest+"\n", "\n---\n")
	var fields map[string]any
	if opened && closed && yaml.Unmarshal([]byte(matter), &fields) == nil && len(fields) > 0 {
		return body
	}
	return document
}

// slug makes a title fit for a file name.
func slug(title string) string {
	separates := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }
	words := strings.FieldsFunc(strings.ToLower(title), separates)
	if len(words) == 0 {
		return "block"
	}
	letters := []rune(strings.Join(words, "-"))
	return string(letters[:min(len(letters), 40)])
}
