// Package sql splits SQL, and the command languages that resemble it, into
// statements made of words.
package sql

import (
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
)

// Syntax says how the dialects differ.
type Syntax struct {
	// Lines makes each line a statement.
	Lines bool
	// Backslash escapes a quote mark within a string.
	Backslash bool
	// Comments holds the marks that begin a comment to the end of the line.
	Comments []string
	// Openers are words after which a new statement begins, such as BEGIN.
	Openers []string
	// Verbs begin a new statement after one that another of them began, where
	// no semicolon is needed between the two.
	Verbs []string
}

// Statement is one statement. A string keeps its quote marks. What stands in
// parentheses is a statement of its own, and one word of the statement around
// it: "()", or the words themselves if they are few, as in "(1 = 1)".
type Statement struct {
	Words []string
	Text  string
}

// Shape is the same for statements that differ only in the constants that they
// compare with or assign to a name.
func (s Statement) Shape() string {
	words := slices.Clone(s.Words)
	for i := 2; i < len(words); i++ {
		if words[i-1] == "=" && isConstant(words[i]) && !isConstant(words[i-2]) {
			words[i] = "0"
		}
	}
	return strings.Join(words, " ")
}

func isConstant(word string) bool {
	return word != "" && (word[0] == '\'' || '0' <= word[0] && word[0] <= '9')
}

type open struct {
	words []string
	start int
}

type scanner struct {
	Syntax
	text  string
	at    int
	stack []open
	emit  func(Statement)
}

// Split calls emit for each statement of text, inner ones first.
func Split(text string, syntax Syntax, emit func(Statement)) {
	s := scanner{Syntax: syntax, text: text, stack: []open{{}}, emit: emit}
	for s.at < len(text) {
		s.step()
	}
	s.endAll()
}

func (s *scanner) step() {
	rest := s.text[s.at:]
	switch c := rest[0]; {
	case c == ';' || c == '\n' && s.Lines:
		s.endAll()
		s.at++
	case c <= ' ':
		s.at++
	case strings.HasPrefix(rest, "/*!"): // MySQL runs what such a comment holds.
		s.at += len(rest) - len(strings.TrimLeft(rest[3:], "0123456789"))
	case strings.HasPrefix(rest, "*/"):
		s.at += 2
	case strings.HasPrefix(rest, "/*"):
		s.at += 2 + through(rest[2:], "*/")
	case s.isComment(rest):
		s.at += len(firstLine(rest))
	case c == '\\' || c == '.' && s.atStart():
		s.clientCommand(rest)
	case c == '\'' || c == '"' || c == '`':
		s.quoted(rest)
	case c == '$' && dollarTag(rest) != "":
		s.dollarQuoted(rest, dollarTag(rest))
	case c == '(' && len(s.stack) < flow.MaxSyntaxDepth:
		s.add("()", 1)
		s.stack = append(s.stack, open{})
	case c == ')' && len(s.stack) > 1:
		s.closeBracket()
	default:
		s.word(rest)
	}
}

func (s *scanner) top() *open    { return &s.stack[len(s.stack)-1] }
func (s *scanner) atStart() bool { return len(s.top().words) == 0 }

func (s *scanner) add(word string, length int) {
	if s.atStart() {
		s.top().start = s.at
	}
	s.top().words = append(s.top().words, word)
	s.at += length
}

func (s *scanner) end() {
	if !s.atStart() {
		s.emit(Statement{s.top().words, strings.TrimSpace(s.text[s.top().start:s.at])})
		s.top().words = nil
	}
}

func (s *scanner) closeBracket() {
	inner := s.top().words
	s.end()
	s.stack = s.stack[:len(s.stack)-1]
	isLong := func(word string) bool { return len(word) > 16 }
	if outer := s.top().words; len(inner) <= 3 && !slices.ContainsFunc(inner, isLong) {
		outer[len(outer)-1] = "(" + strings.Join(inner, " ") + ")"
	}
	s.at++
}

func (s *scanner) endAll() {
	for s.end(); len(s.stack) > 1; s.end() {
		s.stack = s.stack[:len(s.stack)-1]
	}
}

func (s *scanner) isComment(rest string) bool {
	for _, mark := range s.Comments {
		if mark != "" && strings.HasPrefix(rest, mark) {
			return true
		}
	}
	return false
}

// clientCommand takes a client's own command, such as \i FILE or .read FILE.
func (s *scanner) clientCommand(line string) {
	if strings.HasPrefix(line, `\n`) { // a line break that no one unescaped
		s.at += 2
		return
	}
	s.endAll()
	if end := strings.IndexAny(line, ";\n"); end > 0 {
		line = line[:end]
	}
	name, argument, _ := strings.Cut(strings.Replace(line, `\!`, `\! `, 1), " ")
	s.emit(Statement{[]string{strings.TrimSpace(name), strings.TrimSpace(argument)}, line})
	s.at += len(line)
}

func (s *scanner) quoted(rest string) {
	escapes := s.Backslash || !s.atStart() && strings.EqualFold(s.text[s.at-1:s.at], "e")
	end := 1
	for ; end < len(rest) && rest[end] != rest[0]; end++ {
		if rest[end] == '\\' && escapes {
			end++
		}
	}
	length := min(end+1, len(rest))
	if name := rest[1:min(end, len(rest))]; s.Lines {
		s.add(name, length)
	} else if rest[0] == '\'' {
		s.add(rest[:length], length)
	} else {
		s.add(`"`+name+`"`, length)
	}
}

// dollarQuoted takes $tag$...$tag$, which is code after DO and else a string.
func (s *scanner) dollarQuoted(rest, tag string) {
	if s.atStart() || strings.EqualFold(s.top().words[0], "do") || strings.EqualFold(s.top().words[0], "end") {
		s.endAll()
		s.at += len(tag)
		return
	}
	s.add("'", len(tag)+through(rest[len(tag):], tag))
}

func dollarTag(rest string) string {
	end := 1
	for end < len(rest) && isWordByte(rest[end]) {
		end++
	}
	if end < len(rest) && rest[end] == '$' {
		return rest[:end+1]
	}
	return ""
}

func (s *scanner) word(rest string) {
	length := 0
	belongs := func(c byte) bool { return isWordByte(c) || length > 0 && c == '.' || s.Lines && c == '-' }
	for length < len(rest) && belongs(rest[length]) {
		length++
	}
	if strings.HasPrefix(rest, "${") {
		length = through(rest, "}")
	}
	word := rest[:max(length, 1)]
	if among(s.Openers, word) && s.opens(rest[len(word):]) {
		s.end()
		s.at += len(word)
		return
	}
	if !s.atStart() && among(s.Verbs, word) && among(s.Verbs, s.top().words[0]) {
		s.end()
	}
	s.add(word, len(word))
}

func among(words []string, word string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return strings.EqualFold(w, word) })
}

// opens tells an opener from a column of the same name and from CASE's THEN:
// it begins its statement or its line, or the statement is procedural.
func (s *scanner) opens(after string) bool {
	if s.atStart() || s.text[s.at-1] == '\n' && (after == "" || after[0] == '\n' || after[0] == '\r') {
		return true
	}
	switch strings.ToLower(s.top().words[0]) {
	case "if", "elsif", "for", "while", "declare":
		return true
	}
	return false
}

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// through returns the length of text up to and including end, or all of it.
func through(text, end string) int {
	if i := strings.Index(text, end); i >= 0 {
		return i + len(end)
	}
	return len(text)
}
