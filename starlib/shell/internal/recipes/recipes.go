// Package recipes works out the shell text that make or just would run for some
// goals. It takes every target for out of date.
package recipes

import (
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
)

// The limits of one plan.
const (
	maxSteps    = 1500
	maxIncludes = 200
	maxNesting  = 100
	maxExpanded = 4 * flow.MaxText
)

// Request is one run of a task runner.
type Request struct {
	Text string
	// Words are the goals, their arguments, and NAME=value overrides.
	Words []string
	// Variables have a value unless the file gives them another.
	Variables map[string]string
	// Include returns the text of a file that Text names.
	Include func(name string) (text string, found bool)
}

// Step is text for one shell, or a whole script if it begins with #!.
type Step struct{ Task, Text string }

// Plan is what a request would run.
type Plan struct {
	Steps []Step
	// Cut is set when a limit ended the reading early.
	Cut bool

	expanded, includes, depth int
}

// blank stands for a space inside a substitution, which must stay one word.
const blank = "\x00"

func (p *Plan) add(task, text string) {
	step := Step{task, strings.ReplaceAll(strings.TrimSpace(text), blank, " ")}
	switch {
	case len(p.Steps) >= maxSteps:
		p.Cut = true
	case step.Text != "" && !slices.Contains(p.Steps, step):
		p.Steps = append(p.Steps, step)
	}
}

// substitute records a command that runs for its output, and returns shell text for that output.
func (p *Plan) substitute(task, command string) string {
	p.add(task, command)
	return "$(" + blank + strings.Join(strings.Fields(command), blank) + ")"
}

// spend counts expanded bytes and reports whether the reading goes on.
func (p *Plan) spend(bytes int) bool {
	p.expanded += bytes + flow.WordCost
	p.Cut = p.Cut || p.expanded > maxExpanded
	return !p.Cut
}

// nested calls read one level deeper, within the limit.
func (p *Plan) nested(read func()) {
	p.Cut = p.Cut || p.depth >= maxNesting
	if !p.Cut {
		p.depth++
		read()
		p.depth--
	}
}

func (p *Plan) include(r Request, name string, read func(text string)) {
	if p.includes++; p.includes > maxIncludes || r.Include == nil {
		return
	}
	if text, found := r.Include(name); found && p.spend(len(text)) {
		p.nested(func() { read(text) })
	}
}

// logicalLines splits text at the line ends that no backslash continues.
func logicalLines(text string) (lines []string) {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n")
	start := 0
	for i := range len(text) {
		if text[i] == '\n' && (i == 0 || text[i-1] != '\\') {
			lines, start = append(lines, text[start:i]), i+1
		}
	}
	return append(lines, text[start:])
}

// indexOutside returns the first of chars that no bracket, and none of quotes, encloses; or -1.
func indexOutside(text, chars, quotes string) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case depth == 0 && strings.IndexByte(chars, c) >= 0:
			return i
		case c == '(' || c == '{':
			depth++
		case c == ')' || c == '}':
			depth = max(0, depth-1)
		case strings.IndexByte(quotes, c) >= 0:
			i += strings.IndexByte(text[i+1:], c) + 1
		}
	}
	return -1
}

func cutOutside(text, chars, quotes string) (before, after string, found bool) {
	if i := indexOutside(text, chars, quotes); i >= 0 {
		return text[:i], text[i+1:], true
	}
	return text, "", false
}

func splitOutside(text, chars, quotes string) (parts []string) {
	for more := true; more; {
		var part string
		part, text, more = cutOutside(text, chars, quotes)
		parts = append(parts, part)
	}
	return parts
}

func firstWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if i := strings.IndexAny(text, " \t"); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}
