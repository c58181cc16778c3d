// Package posix walks POSIX shell text, as parsed by mvdan.cc/sh, and reports
// the simple commands that it would run.
package posix

import (
	"errors"
	"io"
	"runtime"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
)

// walker walks the statements of one piece of source text.
type walker struct {
	source string
	*reading
}

// reading is what the pieces of one text share.
type reading struct {
	functions []*function
	// dynamic is set once a command's name was unknown: it may be any function's.
	dynamic bool
	// copies is how many times loops repeat the statement being walked.
	copies int
	// conditional counts the branches around the statement being walked, and
	// forked is set once one of them has changed a variable.
	conditional int
	forked      bool
}

// Walk reports the commands of text and returns what they print, if known.
// What does not parse is read line by line, as plain words.
func Walk(f flow.Frame, text string) *string {
	if !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, "\uFFFD")
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\x00", ""), "\r\n", "\n")
	shared := &reading{copies: 1}
	var printed flow.Printed
	// Each retry may read to the end again, so retries share a budget.
	budget := 4*len(text) + 1<<16
	for text != "" && f.Err == nil {
		piece := text
		if budget < 0 {
			piece, _, _ = strings.Cut(text, "\n")
		}
		w := walker{piece, shared}
		statements, parsed, cost := w.parse(f)
		printed.Add(w.list(f, statements))
		budget -= cost
		if text = text[parsed:]; parsed < len(piece) || piece == "" {
			text = w.looseLine(f, text)
		}
	}
	shared.walkUncalled(f)
	return printed.Text()
}

// parse returns the leading statements that parse, how many bytes they cover,
// and how many bytes it read to find out.
func (w *walker) parse(f flow.Frame) (statements []*syntax.Stmt, parsed, cost int) {
	length := len(w.source)
	statements, cost, err := parseText(w.source)
	if errors.Is(err, errTooDeep) {
		w.source = thinComments(w.source)
		statements, cost, err = parseText(w.source)
	}
	// The shell ends an open here-document at the end of the text.
	if word, open := openHereDocument(err); open {
		w.source = strings.TrimSuffix(w.source, "\n") + "\n" + word + "\n"
		statements, _, err = parseText(w.source)
	}
	if errors.Is(err, errTooDeep) {
		f.TooDeep()
		return nil, length, cost
	}
	if err == nil {
		return statements, length, cost
	}
	if len(statements) > 0 {
		parsed = min(length, int(statements[len(statements)-1].End().Offset()))
	}
	return statements, parsed, cost
}

func parseText(text string) (statements []*syntax.Stmt, read int, err error) {
	source := &shallowReader{text: text}
	for statement, problem := range syntax.NewParser().StmtsSeq(source) {
		if problem != nil {
			err = problem
		} else if err == nil {
			statements = append(statements, statement)
		}
	}
	if source.tooDeep {
		err = errTooDeep
	}
	return statements, source.read, err
}

// thinComments blanks most of each very long run of comment lines, keeping
// offsets: the parser goes one call deeper for each line of a run.
func thinComments(text string) string {
	var thinned strings.Builder
	run := 0
	for line := range strings.Lines(text) {
		if content := strings.TrimSpace(line); strings.HasPrefix(content, "#") {
			if run++; run > flow.MaxSyntaxDepth {
				line = strings.Repeat(" ", len(line)-1) + "\n"
			}
		} else if content != "" {
			run = 0
		}
		thinned.WriteString(line)
	}
	return thinned.String()
}

func openHereDocument(err error) (word string, open bool) {
	if problem, ok := errors.AsType[syntax.ParseError](err); ok {
		word, open = strings.CutPrefix(problem.Text, "unclosed here-document ")
	}
	return strings.Trim(word, "`'\""), open
}

var errTooDeep = errors.New("nested too deeply")

// shallowReader feeds the parser, and stops it once its stack is deep. The
// parser recurses without a limit, and Go cannot recover from an overflow.
type shallowReader struct {
	text    string
	read    int
	tooDeep bool
}

func (r *shallowReader) Read(buffer []byte) (int, error) {
	if r.read == len(r.text) {
		return 0, io.EOF
	}
	var frame [1]uintptr
	if r.read > 0 && runtime.Callers(10*flow.MaxSyntaxDepth, frame[:]) > 0 {
		r.tooDeep = true
		return 0, errTooDeep
	}
	n := copy(buffer, r.text[r.read:])
	r.read += n
	return n, nil
}

// text returns the source between two positions.
func (w walker) text(from, to syntax.Pos) string {
	start, end := int(from.Offset()), min(int(to.Offset()), len(w.source))
	return w.source[min(start, end):end]
}
