// Package windows holds small tokenizers for PowerShell and cmd, which report
// the simple commands that a text would run.
package windows

import (
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
)

// word is one token of a PowerShell command.
type word struct {
	// values has several entries for an array or a splatted table.
	values []string
	// value is set for a string, a variable or an expression: no command's name.
	value bool
	// variable is the name, if the word is one bare variable.
	variable string
	// last is the last command inside the word's brackets.
	last *flow.Command
}

type powerShell struct {
	text  string
	at    int
	depth int
	// switchDepth is the depth of a switch's body, where bare words are labels.
	switchDepth int
	// table collects the entries of the @{...} being read, as parameters.
	table *[]string
}

// PowerShell reports the commands of text. Script blocks count as running. A
// method call is a command too: "[io.file]::delete" or ".delete", then its arguments.
func PowerShell(f flow.Frame, text string) *string {
	text = strings.NewReplacer("\r\n", "\n", "“", `"`, "”", `"`, "‘", "'", "’", "'", "–", "-").Replace(text)
	p := powerShell{text: text}
	values, _ := p.block(f, 0)
	return printed(values)
}

func printed(values []string) *string {
	if len(values) == 1 && values[0] == flow.Unknown {
		return nil
	}
	return new(strings.Join(values, "\n") + "\n")
}

func (p *powerShell) rest() string { return p.text[min(p.at, len(p.text)):] }

func (p *powerShell) take(prefix string) bool {
	found := strings.HasPrefix(p.rest(), prefix)
	if found {
		p.at += len(prefix)
	}
	return found
}

// through returns the text before end and moves past it.
func (p *powerShell) through(end string) string {
	body, _, _ := strings.Cut(p.rest(), end)
	p.at = min(len(p.text), p.at+len(body)+len(end))
	return body
}

func (p *powerShell) skipBlanks() {
	for p.rest() != "" {
		switch {
		case p.take(" "), p.take("\t"), p.take("\r"), p.take("`\n"):
		case p.take("<#"):
			p.through("#>")
		case p.text[p.at] == '#':
			line, _, _ := strings.Cut(p.rest(), "\n")
			p.at += len(line)
		default:
			return
		}
	}
}

// block reads statements up to closer, and returns their values and last command.
func (p *powerShell) block(f flow.Frame, closer byte) (values []string, last *flow.Command) {
	if p.depth++; p.depth > flow.MaxSyntaxDepth {
		f.TooDeep()
	}
	defer func() { p.depth-- }()
	for p.skipBlanks(); p.rest() != "" && f.Err == nil; p.skipBlanks() {
		if c := p.text[p.at]; strings.IndexByte(";\n)}", c) >= 0 {
			if p.at++; c == closer {
				break
			}
		} else if !p.take("&&") && !p.take("||") {
			result := p.pipeline(f)
			values, last = append(values, result.values...), result.last
			f.Spend(len(result.values) * flow.WordCost / 8)
		}
	}
	return values, last
}

func (p *powerShell) pipeline(f flow.Frame) word {
	for {
		result := p.command(f)
		if strings.HasPrefix(p.rest(), "||") || !p.take("|") || f.Err != nil {
			return result
		}
		for p.skipBlanks(); p.take("\n"); {
			p.skipBlanks()
		}
		f.From, f.Input = result.last, printed(result.values)
	}
}

// command reads one stage of a pipeline, or an assignment.
func (p *powerShell) command(f flow.Frame) word {
	start := p.at
	c := &flow.Command{Dialect: "powershell"}
	invoked := p.take("&") || p.take(". ")
	var words []word
	controlled := p.depth == p.switchDepth
	atEnd := func() bool { return p.rest() == "" || strings.IndexByte(";\n|)}&", p.text[p.at]) >= 0 }
	for p.skipBlanks(); !atEnd() && f.Err == nil; p.skipBlanks() {
		switch {
		case p.take(","):
		case p.redirect(f, c):
		case len(words) == 1 && (words[0].value || p.table != nil) && (p.take("=") || p.take("+=")):
			p.assign(f, words[0])
			return word{}
		default:
			opening := p.text[p.at]
			next := p.word(f, len(words) == 0)
			switch {
			case controlled && opening == '{': // Another statement may follow on the same line.
				if p.switchDepth > p.depth {
					p.switchDepth = 0
				}
				return word{values: []string{flow.Unknown}}
			case len(words) == 0 && opening == '[' && next.values[0] == "": // a cast
			case len(words) == 0 && !next.value && p.keyword(next.values[0]):
				controlled = true
			default:
				words = append(words, next)
			}
		}
	}
	c.Text = strings.TrimSpace(p.text[start:p.at])
	return p.finish(f, c, words, invoked)
}

// finish runs the command that words make, or gives their value.
func (p *powerShell) finish(f flow.Frame, c *flow.Command, words []word, invoked bool) word {
	if len(words) == 0 {
		return word{}
	}
	for _, w := range words {
		c.Argv = append(c.Argv, w.values...)
	}
	f.Diverted = f.Diverted || strings.HasPrefix(p.rest(), "|") && !strings.HasPrefix(p.rest(), "||")
	if words[0].value && !invoked {
		return expression(f, c, words)
	}
	return runCmdlet(f, c)
}

// keyword reports whether name only introduces what follows it.
func (p *powerShell) keyword(name string) bool {
	switch strings.ToLower(name) {
	case "function", "filter":
		p.skipBlanks()
		for p.rest() != "" && strings.IndexByte(" ({\n", p.text[p.at]) < 0 {
			p.at++
		}
		return true
	case "foreach": // Without brackets it is ForEach-Object.
		p.skipBlanks()
		return strings.HasPrefix(p.rest(), "(")
	case "enum":
		p.through("}")
		return true
	case "switch":
		p.switchDepth = p.depth + 1
		return true
	case "if", "while", "do", "try", "for", "return", "param", "begin", "process", "end",
		"else", "elseif", "catch", "finally", "until":
		return true
	}
	return false
}

func (p *powerShell) assign(f flow.Frame, target word) {
	table := p.table
	p.table = nil
	if p.depth++; p.depth > flow.MaxSyntaxDepth {
		f.TooDeep()
	}
	f.Diverted, f.Captured = true, true
	p.skipBlanks()
	values := p.pipeline(f).values
	p.depth--
	if p.table = table; table != nil {
		*table = append(*table, "-"+strings.Join(target.values, "")+":"+strings.Join(values, " "))
	} else if target.variable != "" {
		f.Scope.Set(target.variable, values...)
	}
}

func runCmdlet(f flow.Frame, c *flow.Command) word {
	if len(c.Argv) == 0 {
		return word{}
	}
	if long, ok := f.Scope.Definition(strings.ToLower(c.Argv[0])).(string); ok {
		c.Argv[0] = long
	}
	name, args := strings.ToLower(c.Argv[0]), c.Argv[1:]
	switch name {
	case "set-alias", "new-alias", "sal":
		isOption := func(arg string) bool { return strings.HasPrefix(arg, "-") }
		if names := slices.DeleteFunc(slices.Clone(args), isOption); len(names) > 1 {
			f.Scope.Define(strings.ToLower(names[0]), names[1])
		}
	case "get-command", "gcm":
		c.Output = printed(args[:min(1, len(args))])
	case "echo", "write", "write-output":
		c.Output = printed(args)
	case "join-path":
		c.Output = new(strings.Join(args, "/"))
	}
	f.Run(c)
	switch name {
	case "cd", "chdir", "sl", "set-location", "pushd", "push-location":
		if len(args) > 0 {
			f.Scope.Chdir(args[len(args)-1])
		}
	case "popd", "pop-location":
		f.Scope.Back()
	}
	if c.Output == nil {
		return word{values: []string{flow.Unknown}, last: c}
	}
	return word{values: []string{strings.TrimSuffix(*c.Output, "\n")}, last: c}
}

func (p *powerShell) redirect(f flow.Frame, c *flow.Command) bool {
	rest := p.rest()
	stream := rest[0]
	if strings.IndexByte("123456*", stream) >= 0 {
		rest = rest[1:]
	}
	if !strings.HasPrefix(rest, ">") {
		return false
	}
	p.through(">")
	op := ">"
	if p.take(">") {
		op = ">>"
	}
	if p.take("&1") || p.take("&2") {
		return true
	}
	if p.skipBlanks(); p.rest() != "" {
		target := strings.Join(p.word(f, false).values, " ")
		isStdout := strings.IndexByte(">1*", stream) >= 0
		c.Redirects = append(c.Redirects, flow.Redirect{Op: op, Target: target, Stdout: isStdout})
	}
	return true
}
