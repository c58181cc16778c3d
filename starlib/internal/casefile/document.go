package casefile

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/focus-guard/focus-guard/internal/plaintext"
)

// A document is a Markdown file as a list of lines. A Markdown library would
// give a tree, and printing a tree changes what people typed.
type document struct {
	lines []*line
	// eol and bom are the file's own, for writing it back the same way.
	eol, bom string
}

type line struct {
	text, eol string
	number    int
	// literal is set inside a code fence or a comment, where nothing has meaning.
	literal bool
}

const (
	bomUTF8    = "\xef\xbb\xbf"
	bomUTF16LE = "\xff\xfe"
	bomUTF16BE = "\xfe\xff"
)

var errEncoding = errors.New(fileName + " is not UTF-8 text, or holds a NUL character; save it as plain UTF-8")

func parse(data []byte) (*document, error) {
	text, err := plaintext.Decode(data)
	if err != nil {
		return nil, err
	}
	doc := &document{eol: "\n", lines: splitLines(text)}
	for _, bom := range [...]string{bomUTF8, bomUTF16LE, bomUTF16BE} {
		if bytes.HasPrefix(data, []byte(bom)) {
			doc.bom = bom
		}
	}
	if len(doc.lines) > 0 && doc.lines[0].eol != "" {
		doc.eol = doc.lines[0].eol
	}
	markLiteral(doc.lines)
	// Adding UTF-8 to a file in another encoding would ruin both.
	isText := utf8.ValidString(text) && !strings.Contains(text, "\x00")
	if again, err := doc.bytes(); err != nil || !bytes.Equal(again, data) || !isText {
		return nil, errEncoding
	}
	return doc, nil
}

func splitLines(text string) []*line {
	var lines []*line
	for text != "" {
		end, next := len(text), len(text)
		if at := strings.IndexAny(text, "\r\n"); at >= 0 {
			end, next = at, at+1
			if strings.HasPrefix(text[at:], "\r\n") {
				next++
			}
		}
		lines = append(lines, &line{text: text[:end], eol: text[end:next], number: len(lines) + 1})
		text = text[next:]
	}
	return lines
}

// markLiteral ignores a fence that is never closed, which would otherwise hide
// every later section and have it added again at each save.
func markLiteral(lines []*line) {
	unclosed := map[string]bool{}
	for i := 0; i < len(lines); i++ {
		text := trim(lines[i].text)
		var closer string
		switch {
		case strings.HasPrefix(text, "<!--") && strings.Contains(text, "-->"):
			lines[i].literal = true
		case strings.HasPrefix(text, "<!--"):
			closer = "-->"
		case opensFence(text):
			closer = text[:3]
		}
		if closer == "" || unclosed[closer] {
			continue
		}
		length := slices.IndexFunc(lines[i+1:], func(l *line) bool { return strings.Contains(l.text, closer) })
		if unclosed[closer] = length < 0; length >= 0 {
			for _, inside := range lines[i : i+length+2] {
				inside.literal = true
			}
			i += length + 1
		}
	}
}

// opensFence tells a fence from code that ends on the same line.
func opensFence(text string) bool {
	hasMarks := strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~")
	return hasMarks && !strings.Contains(strings.TrimLeft(text, "`"), "`")
}

func (d *document) bytes() ([]byte, error) {
	var text []byte
	for i, l := range d.lines {
		text = append(append(text, l.text...), l.eol...)
		if l.eol == "" && i < len(d.lines)-1 {
			text = append(text, d.eol...)
		}
	}
	switch d.bom {
	case bomUTF16LE:
		return encodeUTF16(text, unicode.LittleEndian, d.bom)
	case bomUTF16BE:
		return encodeUTF16(text, unicode.BigEndian, d.bom)
	}
	return append([]byte(d.bom), text...), nil
}

func encodeUTF16(text []byte, order unicode.Endianness, bom string) ([]byte, error) {
	encoded, err := unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().Bytes(text)
	return append([]byte(bom), encoded...), err
}

// trim also drops the invisible characters that pasting leaves behind.
func trim(text string) string { return strings.Trim(text, " \t\u00a0\u3000\u200b\ufeff") }

// heading returns the level and title of a heading, or 0.
func (l *line) heading() (level int, title string) {
	text := trim(l.text)
	title = strings.TrimLeft(text, "#")
	if l.literal {
		return 0, ""
	}
	return len(text) - len(title), title
}

// section returns the lines below the heading that starts with mark, as
// indexes. It ends at the next heading of its own rank or above, or of its kind.
func (d *document) section(mark string) (start, end int, found bool) {
	_, width := utf8.DecodeRuneInString(mark)
	rank := 0
	for i, l := range d.lines {
		level, title := l.heading()
		name := strings.TrimLeft(trim(title), "*")
		switch {
		case level == 0:
		case !found && strings.HasPrefix(name, mark):
			start, rank, found = i+1, level, true
		case found && (strings.HasPrefix(name, mark[:width]) || level <= rank && strings.HasPrefix(title, " ")):
			return start, i, true
		}
	}
	if !found {
		return len(d.lines), len(d.lines), false
	}
	return start, len(d.lines), true
}

func (d *document) insert(at int, texts ...string) []*line {
	added := make([]*line, len(texts))
	for i, text := range texts {
		added[i] = &line{text: strings.ToValidUTF8(text, "\ufffd"), eol: d.eol}
	}
	d.lines = slices.Insert(d.lines, at, added...)
	return added
}

// extend adds lines after a section's last text, apart from it unless both are list items.
func (d *document) extend(mark string, texts ...string) []*line {
	_, end, _ := d.section(mark)
	for end > 0 && trim(d.lines[end-1].text) == "" {
		end--
	}
	if end > 0 && !(strings.HasPrefix(d.lines[end-1].text, "- ") && strings.HasPrefix(texts[0], "- ")) {
		d.insert(end, "")
		end++
	}
	return d.insert(end, texts...)
}
