package windows

import (
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
)

type batch struct {
	text string
	at   int
}

// Cmd reports the commands of a cmd line or a batch file.
func Cmd(f flow.Frame, text string) *string {
	b := batch{text: strings.ReplaceAll(text, "\r\n", "\n")}
	var output flow.Printed
	stage := f
	for b.at < len(b.text) && f.Err == nil {
		c := b.command(f)
		piped := b.separator()
		if len(c.Argv) == 0 && len(c.Redirects) == 0 {
			continue
		}
		stage.Diverted = f.Diverted || piped
		runBuiltin(stage, c)
		if stage = f; piped {
			stage.From, stage.Input = c, c.Output
		} else {
			output.Add(c.Output)
		}
	}
	return output.Text()
}

// separator moves past what ends a command and reports whether it is a pipe.
func (b *batch) separator() bool {
	rest := b.text[min(b.at, len(b.text)):]
	if b.at++; strings.HasPrefix(rest, "||") {
		b.at++
		return false
	}
	return strings.HasPrefix(rest, "|")
}

func (b *batch) command(f flow.Frame) *flow.Command {
	c := &flow.Command{Dialect: "cmd"}
	start := b.at
	for b.at < len(b.text) && strings.IndexByte("&|\n", b.text[b.at]) < 0 && f.Err == nil {
		rest := b.text[b.at:]
		prints := len(c.Argv) > 0 && strings.EqualFold(c.Argv[0], "echo")
		switch {
		case strings.IndexByte(" \t,;", rest[0]) >= 0, rest[0] == '@' && len(c.Argv) == 0:
			b.at++
		case rest[0] == '(' && !prints:
			// A block after IF or DO is a command of its own; FOR's set is dropped.
			if n := len(c.Argv); n > 0 && strings.EqualFold(c.Argv[n-1], "in") {
				b.forSet(f)
				continue
			}
			fallthrough
		case rest[0] == ')' && !prints:
			c.Argv, c.Text = afterKeywords(c.Argv), strings.TrimSpace(b.text[start:b.at])
			return c
		case len(c.Argv) == 0 && isRemark(rest):
			line, _, _ := strings.Cut(rest, "\n")
			b.at += len(line)
		case b.redirect(f, c):
		case rest[0] == '%' || rest[0] == '!':
			c.Argv = append(c.Argv, strings.Fields(b.word(f))...)
		default:
			c.Argv = append(c.Argv, b.word(f))
		}
	}
	c.Argv, c.Text = afterKeywords(c.Argv), strings.TrimSpace(b.text[start:min(b.at, len(b.text))])
	return c
}

// forSet reads the set of a FOR, which may be a command in single quotes.
func (b *batch) forSet(f flow.Frame) {
	set, _, _ := strings.Cut(b.text[b.at+1:], ")")
	b.at += len(set) + 2
	if inner, quoted := strings.CutPrefix(strings.TrimSpace(set), "'"); quoted {
		Cmd(f.Nested(), strings.TrimSuffix(inner, "'"))
	}
}

func isRemark(rest string) bool {
	return rest[0] == ':' || len(rest) > 3 && strings.EqualFold(rest[:4], "rem ")
}

func (b *batch) redirect(f flow.Frame, c *flow.Command) bool {
	rest := b.text[b.at:]
	stream := rest[0]
	if stream == '1' || stream == '2' {
		rest = rest[1:]
	}
	op := rest[:len(rest)-len(strings.TrimLeft(rest, "<>"))]
	if op == "" {
		return false
	}
	rest = strings.TrimLeft(rest[len(op):], " \t")
	if b.at = len(b.text) - len(rest); strings.HasPrefix(rest, "&") {
		b.at += 2
		return true
	}
	if op != ">>" {
		op = op[:1]
	}
	c.Redirects = append(c.Redirects, flow.Redirect{Op: op, Target: b.word(f), Stdout: op != "<" && stream != '2'})
	return true
}

func (b *batch) word(f flow.Frame) string {
	var text strings.Builder
	for quoted, start := false, b.at; b.at < len(b.text) && b.text[b.at] != '\n' && f.Err == nil; b.at++ {
		switch c := b.text[b.at]; {
		case c == '"':
			quoted = !quoted
		case !quoted && (strings.IndexByte(" \t&|<>", c) >= 0 || c == ')' && b.at > start):
			return text.String()
		case !quoted && c == '^' && b.at+1 < len(b.text):
			if b.at++; b.text[b.at] != '\n' {
				text.WriteByte(b.text[b.at])
			}
		case c == '%' || c == '!':
			text.WriteString(b.variable(f))
		default:
			text.WriteByte(c)
		}
	}
	return text.String()
}

// variable expands %NAME% or !NAME!, and stops on its last byte.
func (b *batch) variable(f flow.Frame) string {
	end := b.at + 1
	for end < len(b.text) && isNameByte(b.text[end]) {
		end++
	}
	if end == b.at+1 || end == len(b.text) || b.text[end] != b.text[b.at] {
		return b.text[b.at : b.at+1]
	}
	name := strings.ToLower(b.text[b.at+1 : end])
	b.at = end
	return strings.Join(variable(f, name), " ")
}

// afterKeywords drops IF with its condition, FOR up to DO, ELSE and CALL.
func afterKeywords(words []string) []string {
	for len(words) > 0 {
		skip := 1
		words[0] = strings.TrimPrefix(words[0], "@")
		switch strings.ToLower(words[0]) {
		case "else", "call", "do":
		case "for":
			if skip += slices.IndexFunc(words, func(w string) bool { return strings.EqualFold(w, "do") }); skip == 0 {
				return nil
			}
			// FOR /R repeats its command through a tree, as the command's own /S would.
			if strings.EqualFold(words[1], "/r") && skip < len(words) {
				words = append(words, "/s")
			}
		case "if":
			skip += conditionLength(words[1:])
		default:
			return splitSwitches(words)
		}
		words = words[min(skip, len(words)):]
	}
	return nil
}

func conditionLength(words []string) int {
	for i, w := range words {
		switch w = strings.ToLower(w); {
		case w == "/i" || w == "not":
		case w == "exist" || w == "defined" || w == "errorlevel":
			return i + 2
		case strings.Contains(w, "=="):
			return i + 1
		default:
			return i + 3
		}
	}
	return len(words)
}

// splitSwitches parts a name from the switches that touch it, as in dir/s/b.
func splitSwitches(words []string) []string {
	name, switches, _ := strings.Cut(words[0], "/")
	if first, _, _ := strings.Cut(switches, "/"); len(first) != 1 || name == "" || !isLetter(name[0]) {
		return words
	}
	return append([]string{name, "/" + switches}, words[1:]...)
}

func runBuiltin(f flow.Frame, c *flow.Command) {
	if len(c.Argv) == 0 {
		f.Run(c)
		return
	}
	name, args := strings.ToLower(c.Argv[0]), c.Argv[1:]
	if name == "echo" {
		c.Output = new(strings.Join(args, " ") + "\n")
	}
	f.Run(c)
	switch {
	case name == "popd":
		f.Scope.Back()
	case len(args) == 0:
	case name == "cd" || name == "chdir" || name == "pushd":
		f.Scope.Chdir(args[len(args)-1])
	case name == "set":
		if variable, value, ok := strings.Cut(strings.Join(args, " "), "="); ok && f.Spend(len(value)) {
			f.Scope.Set(strings.ToLower(variable), value)
		}
	}
}
