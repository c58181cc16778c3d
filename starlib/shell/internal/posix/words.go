package posix

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
)

// substitutedFile is the name that a process substitution expands to.
const substitutedFile = "/dev/fd/63"

// splitter gathers the fields that words expand to.
type splitter struct {
	fields  []string
	current strings.Builder
	open    bool
}

func (s *splitter) add(text string) {
	s.current.WriteString(text)
	s.open = true
}

func (s *splitter) end() {
	if s.open {
		s.fields = append(s.fields, s.current.String())
		s.current.Reset()
		s.open = false
	}
}

// addValues adds an expansion, splitting it at blanks unless it is quoted.
func (s *splitter) addValues(values []string, quoted bool) {
	for i, value := range values {
		if i > 0 {
			s.end()
		}
		for !quoted {
			blank := strings.IndexAny(value, " \t\n")
			if blank < 0 {
				break
			}
			if blank > 0 {
				s.add(value[:blank])
			}
			s.end()
			value = value[blank+1:]
		}
		if quoted || value != "" {
			s.add(value)
		}
	}
}

// fields expands words as a command's arguments. Globs stay as written.
func (w walker) fields(f flow.Frame, words []*syntax.Word) []string {
	var s splitter
	for _, word := range words {
		for _, parts := range expandBraces(word) {
			w.expand(f, &s, parts, true)
			s.end()
		}
	}
	f.Spend(min(flow.MaxText, flow.WordCost*len(s.fields)))
	return s.fields
}

// literal expands a word without splitting it, as an assignment does.
func (w walker) literal(f flow.Frame, word *syntax.Word) string {
	if word == nil {
		return ""
	}
	var s splitter
	w.expand(f, &s, word.Parts, false)
	s.end()
	return strings.Join(s.fields, " ")
}

func (w walker) expand(f flow.Frame, s *splitter, parts []syntax.WordPart, split bool) {
	for i, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			text := p.Value
			if i == 0 && (text == "~" || strings.HasPrefix(text, "~/")) {
				s.add(f.Home)
				text = text[1:]
			}
			if text != "" {
				s.add(dropBackslashes(text, ""))
			}
		case *syntax.SglQuoted:
			if p.Dollar {
				s.add(flow.Unescape(p.Value))
			} else {
				s.add(p.Value)
			}
		case *syntax.DblQuoted:
			if len(p.Parts) == 0 {
				s.add("")
			}
			w.expandQuoted(f, s, p.Parts, "$`\"\\")
		default:
			s.addValues(w.substitute(f, part), !split)
		}
	}
}

func (w walker) expandQuoted(f flow.Frame, s *splitter, parts []syntax.WordPart, escapable string) {
	for _, part := range parts {
		if lit, ok := part.(*syntax.Lit); ok {
			s.add(dropBackslashes(lit.Value, escapable))
		} else {
			s.addValues(w.substitute(f, part), true)
		}
	}
}

// dropBackslashes removes a backslash before one of escapable, or before
// anything if that is empty.
func dropBackslashes(text, escapable string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (escapable == "" || strings.IndexByte(escapable, text[i+1]) >= 0) {
			i++
		}
		out.WriteByte(text[i])
	}
	return out.String()
}

// substitute returns the values of an expansion, walking what it runs.
func (w walker) substitute(f flow.Frame, part syntax.WordPart) []string {
	values := []string{flow.Unknown}
	switch p := part.(type) {
	case *syntax.ParamExp:
		values = w.parameter(f, p)
	case *syntax.CmdSubst:
		if output := w.captured(f, p.Stmts); output != nil {
			values[0] = strings.TrimRight(*output, "\n")
		}
	case *syntax.ProcSubst:
		w.captured(f, p.Stmts)
		values[0] = substitutedFile
	case *syntax.ArithmExp:
		if p.X != nil {
			w.substitutionsIn(f, p.X)
		}
	case *syntax.ExtGlob:
		values[0] = w.text(p.Pos(), p.End())
	}
	size := 0
	for _, value := range values {
		size += len(value) + 1
	}
	if !f.Spend(size) {
		return nil
	}
	return values
}

func (w walker) captured(f flow.Frame, statements []*syntax.Stmt) *string {
	f = f.Nested()
	f.Diverted, f.Captured = true, true
	return w.list(f, statements)
}

func (w walker) hereDocument(f flow.Frame, r *syntax.Redirect) string {
	if r.Hdoc == nil {
		return ""
	}
	var s splitter
	if strings.ContainsAny(w.text(r.Word.Pos(), r.Word.End()), `'"\`) {
		s.add(r.Hdoc.Lit())
	} else {
		w.expandQuoted(f, &s, r.Hdoc.Parts, "$`\\")
	}
	s.end()
	body := strings.Join(s.fields, " ")
	if r.Op != syntax.DashHdoc {
		return body
	}
	lines := slices.Collect(strings.Lines(body))
	for i, line := range lines {
		lines[i] = strings.TrimLeft(line, "\t")
	}
	return strings.Join(lines, "")
}

// maxBraces bounds the words that one word's braces expand to.
const maxBraces = 64

// expandBraces returns the alternatives of a word. Sequences, and alternatives
// past the bound, become unknown.
func expandBraces(word *syntax.Word) [][]syntax.WordPart {
	braces := 0
	for _, part := range word.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			braces += strings.Count(lit.Value, "{")
		}
	}
	split := syntax.Word{Parts: word.Parts}
	if braces == 0 || braces > maxBraces || !syntax.SplitBraces(&split) {
		return [][]syntax.WordPart{word.Parts}
	}
	return alternatives(split.Parts)
}

func alternatives(parts []syntax.WordPart) [][]syntax.WordPart {
	words := [][]syntax.WordPart{nil}
	for _, part := range parts {
		choices := [][]syntax.WordPart{{part}}
		if brace, ok := part.(*syntax.BraceExp); ok {
			choices = nil
			for _, element := range brace.Elems {
				choices = append(choices, alternatives(element.Parts)...)
			}
			if brace.Sequence || len(words) > 1 && len(words)*len(choices) > maxBraces {
				choices = [][]syntax.WordPart{{&syntax.SglQuoted{Value: flow.Unknown}}}
			}
		}
		var longer [][]syntax.WordPart
		for _, word := range words {
			if len(choices) > 1 {
				word = slices.Clip(word)
			}
			for _, choice := range choices {
				longer = append(longer, append(word, choice...))
			}
		}
		words = longer
	}
	return words
}
