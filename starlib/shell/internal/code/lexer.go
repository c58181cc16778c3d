// Package code finds the calls in a scripting language's source, and tells them
// from string constants and comments. It is a lexer, not a parser: it follows
// plain assignments and nothing else.
package code

import (
	"strings"

	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
)

// Syntax describes a language.
type Syntax struct {
	// Comments holds the marks that begin a comment; "/*" runs to "*/".
	Comments []string
	// Quotes holds the marks around strings, longest first.
	Quotes []string
	// Runs holds the openings of strings that are shell commands, such as `.
	Runs []string
	// Words holds the openings of lists of words, such as qw.
	Words []string
	// Holes holds the openings of expressions within strings, such as ${.
	Holes []string
	// Definers are the keywords before a name that is defined, not called.
	Definers []string
	// Temporary names the functions that make a new temporary folder.
	Temporary []string
	// BareCalls allows calls without parentheses.
	BareCalls bool
	// Patterns allows /regular expressions/.
	Patterns bool
}

// Pattern is the name that stands for a /regular expression/.
const Pattern = "regexp"

type kind byte

const (
	name kind = iota
	text
	command // a string that the shell runs
	mark
	newline
)

type token struct {
	value      string
	start, end int32
	kind       kind
	// formatted is set for a string whose {braces} hold expressions.
	formatted bool
}

func (t token) is(marks string) bool {
	return t.kind == mark && len(t.value) == 1 && strings.IndexByte(marks, t.value[0]) >= 0
}

func (t token) says(word string) bool { return t.kind == name && t.value == word }

type lexer struct {
	Syntax
	source string
	at     int
	tokens []token
	// holes holds the start and end of each expression within a string.
	holes [][2]int
}

func lex(source string, syntax Syntax) []token {
	l := lexer{Syntax: syntax, source: source, tokens: make([]token, 0, len(source)/2)}
	for l.at < len(source) {
		l.step(source[l.at:])
	}
	// Expressions within strings run too; they are read after the rest.
	for _, hole := range l.holes {
		l.at = hole[0]
		for l.add(newline, "", 0); l.at < hole[1]; {
			l.step(source[l.at:hole[1]])
		}
	}
	return l.tokens
}

// noteHoles records the expressions with a call in a string of the given length.
func (l *lexer) noteHoles(length int, openings []string) {
	for _, opening := range openings {
		for at, end := l.at, l.at+length; ; {
			_, inside, found := strings.Cut(l.source[at:end], opening)
			expression, _, closed := strings.Cut(inside, "}")
			if !found || !closed {
				break
			}
			at = end - len(inside) + len(expression)
			if strings.Contains(expression, "(") {
				l.holes = append(l.holes, [2]int{end - len(inside), at})
			}
		}
	}
}

func (l *lexer) add(kind kind, value string, length int) {
	l.tokens = append(l.tokens, token{kind: kind, value: value, start: int32(l.at), end: int32(l.at + length)})
	l.at += length
}

func (l *lexer) step(rest string) {
	if c := rest[0]; c == '\n' {
		l.add(newline, "", 1)
	} else if c <= ' ' {
		l.at++
	} else if strings.HasPrefix(rest, "\\\n") {
		l.at += 2
	} else if opening := prefixOf(rest, l.Comments); opening != "" {
		l.comment(rest, opening)
	} else if opening := prefixOf(rest, l.Runs); opening != "" && l.delimited(rest, opening, command) {
	} else if opening := prefixOf(rest, l.Words); opening != "" && l.delimited(rest, opening, text) {
	} else if quote := prefixOf(rest, l.Quotes); quote != "" {
		l.quoted(rest, 0, quote)
	} else if isNameByte(c) {
		l.name(rest)
	} else if c == '/' && l.Patterns && l.expectsValue() {
		_, length := enclosed(rest[1:], "/", true)
		l.add(name, Pattern, 1+length)
	} else if pair := prefixOf(rest, []string{"::", "->", "?."}); pair != "" {
		l.add(mark, ".", 2)
	} else if pair := prefixOf(rest, []string{"=>", "==", "!=", "<=", ">="}); pair != "" {
		l.add(mark, pair, 2)
	} else {
		l.add(mark, rest[:1], 1)
	}
}

func (l *lexer) comment(rest, opening string) {
	closing := "\n"
	if opening == "/*" {
		closing = "*/"
	}
	end := strings.Index(rest[len(opening):], closing)
	if end < 0 {
		l.at += len(rest)
	} else {
		l.at += len(opening) + end + len(strings.TrimSpace(closing))
	}
}

func (l *lexer) expectsValue() bool {
	if len(l.tokens) == 0 {
		return true
	}
	last := l.tokens[len(l.tokens)-1]
	isKeyword := last.kind == name && (last.value == "if" || last.value == "unless" || last.value == "return")
	return isKeyword || last.is("(,=:[!&|?~;{")
}

func (l *lexer) name(rest string) {
	length := 1
	for length < len(rest) && isNameByte(rest[length]) {
		length++
	}
	if strings.HasPrefix(rest, "${") { // what the shell left unknown
		_, inner := enclosed(rest[2:], "}", true)
		length = 2 + inner
	}
	quote := prefixOf(rest[length:], l.Quotes)
	if quote != "" && length <= 2 && strings.Trim(rest[:length], "rRbBfFuU") == "" {
		l.quoted(rest, length, quote)
		return
	}
	if l.BareCalls && length == 1 && strings.HasPrefix(rest, "s/") { // s/pattern/replacement/
		_, pattern := enclosed(rest[2:], "/", true)
		_, replacement := enclosed(rest[2+pattern:], "/", true)
		l.add(name, Pattern, 2+pattern+replacement)
		return
	}
	l.add(name, rest[:length], length)
}

// quoted takes a string that has a prefix of the given length, such as r or f.
func (l *lexer) quoted(rest string, prefix int, quote string) {
	oneLine := !l.BareCalls && (quote == `"` || quote == "'")
	body, length := enclosed(rest[prefix+len(quote):], quote, oneLine)
	if !strings.ContainsAny(rest[:prefix], "rR") {
		body = flow.Unescape(body)
	}
	length += prefix + len(quote)
	formatted := strings.ContainsAny(rest[:prefix], "fF")
	if formatted {
		l.noteHoles(length, []string{"{"})
	} else if quote != "'" {
		l.noteHoles(length, l.Holes)
	}
	l.add(text, body, length)
	l.tokens[len(l.tokens)-1].formatted = formatted
}

// delimited takes `...`, or an opening such as qx with any bracket after it.
func (l *lexer) delimited(rest, opening string, kind kind) bool {
	start, closing := 1, opening
	if opening != "`" {
		if start = len(opening) + 1; start > len(rest) {
			return false
		}
		i := strings.IndexByte("([{/|!", rest[start-1])
		if i < 0 {
			return false
		}
		closing = ")]}/|!"[i : i+1]
	}
	body, length := enclosed(rest[start:], closing, false)
	l.add(kind, body, start+length)
	return true
}

// enclosed returns the text before closing, and its length with closing.
func enclosed(rest, closing string, oneLine bool) (body string, length int) {
	for i := 0; i < len(rest); i++ {
		switch {
		case rest[i] == '\\':
			i++
		case rest[i] == '\n' && oneLine:
			return rest[:i], i
		case rest[i] == closing[0] && strings.HasPrefix(rest[i:], closing):
			return rest[:i], i + len(closing)
		}
	}
	return rest, len(rest)
}

func prefixOf(rest string, candidates []string) string {
	for _, candidate := range candidates {
		if candidate != "" && rest != "" && candidate[0] == rest[0] && strings.HasPrefix(rest, candidate) {
			return candidate
		}
	}
	return ""
}

func isNameByte(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
