// Package flow holds what the readers of every language share: the simple
// command, the scope it runs in, and the walk with its limits.
package flow

import (
	"fmt"
	"strings"
)

// The limits of one walk.
const (
	MaxText     = 4 << 20
	MaxCommands = 10000
	MaxDepth    = 32
	// MaxSyntaxDepth bounds blocks and brackets, which start no shell.
	MaxSyntaxDepth = 1000
	// maxExpansion bounds text that multiplies, as a=$a$a does.
	maxExpansion = MaxText * (MaxDepth + 2)
	// WordCost is what a word counts towards that bound, beside its bytes.
	WordCost = 32
)

// Unknown stands in a word for a part that only run time can tell. It reads as
// a variable, so that it stays unknown when a nested shell parses it again.
const Unknown = "${_}"

// Temporary stands for a temporary folder that the text itself makes. It is
// unknown, and no variable can be spelled so.
const Temporary = "/tmp/${mktemp.name}"

// Variable marks the unknown value of a named variable.
func Variable(name string) string { return "${" + name + "}" }

// Known reports whether word has no unknown part.
func Known(word string) bool { return !strings.Contains(word, "${") }

// Redirect is a redirection to or from a file. Op is "<", ">" or ">>".
type Redirect struct {
	Op, Target string
	// Stdout is set when the standard output goes there.
	Stdout bool
}

// Command is one simple command, one SQL statement or one call in code.
type Command struct {
	Frame
	Argv []string
	// Named holds leading assignments, or a call's keyword arguments.
	Named     map[string]string
	Text      string
	Dialect   string
	Cwd       string
	Redirects []Redirect
	// Output is what the command prints, or nil if that is unknown.
	Output *string
	To     *Command
	// Value is for the use of Visit.
	Value any
}

// Frame is what a command inherits from the text around it.
type Frame struct {
	*Walk
	Scope  *Scope
	Parent *Command
	From   *Command
	// Input is the standard input, or nil if that is unknown.
	Input *string
	// Script identifies the file that the text came from, or is nil.
	Script any
	Depth  int
	Remote bool
	// Diverted is set when output goes to a pipe, a file or a substitution.
	Diverted bool
	Captured bool
}

// Nested returns the frame of a nested shell or substitution.
func (f Frame) Nested() Frame {
	f.Scope = f.Scope.Fork()
	if f.Depth++; f.Depth > MaxDepth {
		f.TooDeep()
	}
	return f
}

// Run reports c as running in this frame.
func (f Frame) Run(c *Command) {
	c.Frame, c.Cwd = f, f.Scope.Cwd
	if f.From != nil && f.From.To == nil {
		f.From.To = c
	}
	for _, redirect := range c.Redirects {
		c.Diverted = c.Diverted || redirect.Stdout
	}
	if f.commands++; f.commands > MaxCommands {
		f.Fail(fmt.Errorf("over the limit of 10,000 simple commands"))
	}
	if f.Err == nil {
		f.Visit(c)
	}
}

// Walk is one pass over a command and everything that it runs.
type Walk struct {
	// Visit is called for each command, in the order they would run.
	Visit func(*Command)
	Home  string
	// Err is the first failure. Readers stop once it is set.
	Err error

	commands, expanded int
}

// Fail ends the walk.
func (w *Walk) Fail(err error) {
	if w.Err == nil {
		w.Err = err
	}
}

// TooDeep ends the walk for its nesting.
func (w *Walk) TooDeep() {
	w.Fail(fmt.Errorf("nested too deeply: the limit is %d nested shells or substitutions", MaxDepth))
}

// Spend counts bytes of expanded text and reports whether the walk goes on.
func (w *Walk) Spend(bytes int) bool {
	if w.expanded += bytes; bytes > MaxText || w.expanded > maxExpansion {
		w.Fail(fmt.Errorf("over the limit of 4 MiB of command text"))
	}
	return w.Err == nil
}

// Printed gathers the output of consecutive commands.
type Printed struct {
	parts []string
	known bool
}

// Add appends one command's output, which is nil if unknown.
func (p *Printed) Add(output *string) {
	if output == nil {
		p.parts = append(p.parts, Unknown+"\n")
	} else if *output != "" {
		p.parts, p.known = append(p.parts, *output), true
	}
}

// Text returns the whole output, or nil if none of it is known.
func (p *Printed) Text() *string {
	if !p.known && len(p.parts) > 0 {
		return nil
	}
	return new(strings.Join(p.parts, ""))
}
