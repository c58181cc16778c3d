package windows

import (
	"strings"

	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
)

// word reads one word, and always moves on. Where a command's name may stand,
// [brackets] name a type.
func (p *powerShell) word(f flow.Frame, first bool) word {
	start := p.at
	w, ok := p.primary(f, first)
	if ok {
		if w = p.members(f, w, start); p.endsWord(true) || strings.IndexByte(`\/:*`, p.text[p.at]) < 0 {
			return w
		}
	}
	var text strings.Builder
	text.WriteString(strings.Join(w.values, " "))
	if !ok && p.take("~") {
		text.WriteString("~")
		if p.endsWord(false) || p.text[p.at] == '/' || p.text[p.at] == '\\' {
			text.Reset()
			text.WriteString(f.Home)
		}
	}
	for (p.at == start || !p.endsWord(first && p.table != nil)) && f.Spend(0) {
		text.WriteString(p.piece(f))
	}
	return word{values: []string{text.String()}, value: ok || strings.Trim(text.String(), "0123456789") == ""}
}

func (p *powerShell) endsWord(atEquals bool) bool {
	if p.rest() == "" || strings.HasPrefix(p.rest(), "`\n") {
		return true
	}
	next := p.text[p.at]
	return strings.IndexByte(" \t\r\n;|&,(){}>", next) >= 0 || atEquals && next == '='
}

// piece reads the next part of a bare word.
func (p *powerShell) piece(f flow.Frame) string {
	switch {
	case p.take("'"):
		return p.verbatim()
	case p.take(`"`):
		return p.expandable(f, `"`)
	case p.take("`"):
	case p.text[p.at] == '$':
		return strings.Join(p.dollar(f).values, " ")
	}
	if p.rest() == "" {
		return ""
	}
	p.at++
	return p.text[p.at-1 : p.at]
}

// primary reads a string, a variable or something in brackets.
func (p *powerShell) primary(f flow.Frame, first bool) (w word, ok bool) {
	table := p.table
	p.table = nil
	defer func() { p.table = table }()
	switch {
	case p.opensHereString("@'"):
		w.values = []string{strings.TrimPrefix(p.through("\n'@"), "\n")}
	case p.opensHereString(`@"`):
		w.values = []string{strings.TrimPrefix(p.expandable(f, "\n\"@"), "\n")}
	case p.take("'"):
		w.values = []string{p.verbatim()}
	case p.take(`"`):
		w.values = []string{p.expandable(f, `"`)}
	case p.take("("), p.take("@("):
		f.Diverted, f.Captured = true, true
		w.values, w.last = p.block(f, ')')
	case p.take("@{"):
		p.table = &w.values
		p.block(f, '}')
	case p.take("{"):
		p.block(f, '}')
		w.values = []string{flow.Unknown}
	case p.text[p.at] == '$', p.text[p.at] == '@' && len(p.rest()) > 1 && isLetter(p.text[p.at+1]) && p.splats(f):
		w = p.dollar(f)
	case first && p.take("["):
		name := "[" + strings.TrimPrefix(strings.ToLower(p.through("]")), "system.") + "]"
		if w.values = []string{name}; !strings.HasPrefix(p.rest(), "::") { // a cast
			w.values = []string{""}
		}
	default:
		return w, false
	}
	w.value = true
	return w, true
}

// opensHereString moves to the end of the opening line, which may also be the line before the closing mark.
func (p *powerShell) opensHereString(mark string) bool {
	rest, found := strings.CutPrefix(p.rest(), mark)
	if rest = strings.TrimLeft(rest, " \t"); !found || !strings.HasPrefix(rest, "\n") {
		return false
	}
	p.at = len(p.text) - len(rest)
	return true
}

// splats tells @table from a word such as @scope/package.
func (p *powerShell) splats(f flow.Frame) bool {
	end := p.at + 1
	for end < len(p.text) && isNameByte(p.text[end]) {
		end++
	}
	_, known := f.Scope.Get(strings.ToLower(p.text[p.at+1 : end]))
	return known
}

// members reads .Property and ::Method(...) after w, and reports each call.
func (p *powerShell) members(f flow.Frame, w word, start int) word {
	for f.Err == nil {
		before, owner := p.at, "."
		if p.take("::") {
			owner = strings.Join(w.values, "") + "::"
		} else if !p.take(".") {
			break
		}
		name := p.name()
		if name == "" {
			p.at = before
			break
		}
		w = word{values: []string{flow.Unknown}, value: true}
		if p.take("(") {
			args, _ := p.block(f, ')')
			argv := append([]string{owner + name}, args...)
			f.Run(&flow.Command{Dialect: "powershell", Argv: argv, Text: p.text[start:p.at]})
		}
	}
	return w
}

func (p *powerShell) name() string {
	start := p.at
	for p.rest() != "" && isNameByte(p.text[p.at]) {
		p.at++
	}
	return strings.ToLower(p.text[start:p.at])
}

// dollar reads $name, ${name}, $env:name or $(...).
func (p *powerShell) dollar(f flow.Frame) word {
	p.at++
	if p.take("(") {
		inner := f.Nested()
		inner.Diverted, inner.Captured = true, true
		values, last := p.block(inner, ')')
		return word{values: values, last: last}
	}
	var name string
	if p.take("{") {
		name = strings.ToLower(p.through("}"))
	} else if name = p.name(); (name == "env" || name == "script" || name == "global") && p.take(":") {
		name = p.name()
	}
	if name = strings.TrimPrefix(name, "env:"); name == "" {
		return word{values: []string{"$"}}
	}
	return word{values: variable(f, name), variable: name}
}

// variable returns the value of a lower-case name, in PowerShell or cmd.
func variable(f flow.Frame, name string) []string {
	if values, ok := f.Scope.Get(name); ok {
		for _, value := range values {
			f.Spend(len(value) + flow.WordCost)
		}
		return values
	}
	switch name {
	case "home", "userprofile", "homepath":
		return []string{f.Home}
	case "pwd", "cd":
		return []string{f.Scope.Cwd}
	case "true", "false":
		return []string{name}
	case "null":
		return []string{"nul"}
	case "systemdrive", "homedrive":
		return []string{"C:"}
	case "systemroot", "windir":
		return []string{`C:\Windows`}
	case "programfiles":
		return []string{`C:\Program Files`}
	}
	return []string{flow.Variable(name)}
}

func (p *powerShell) verbatim() string {
	var text strings.Builder
	for text.WriteString(p.through("'")); p.take("'"); {
		text.WriteString("'" + p.through("'"))
	}
	return text.String()
}

func (p *powerShell) expandable(f flow.Frame, closing string) string {
	var text strings.Builder
	for p.rest() != "" && f.Err == nil {
		switch {
		case closing == `"` && p.take(`""`):
			text.WriteByte('"')
		case p.take(closing):
			return text.String()
		case p.take("`n"):
			text.WriteByte('\n')
		case p.take("`r"), p.take("`t"):
			text.WriteByte(' ')
		case p.text[p.at] == '$':
			text.WriteString(strings.Join(p.dollar(f).values, " "))
		default:
			if p.take("`"); p.rest() != "" {
				text.WriteByte(p.text[p.at])
				p.at++
			}
		}
	}
	return text.String()
}

func isLetter(c byte) bool   { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isNameByte(c byte) bool { return isLetter(c) || c == '_' || '0' <= c && c <= '9' || c >= 0x80 }
