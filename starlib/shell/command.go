package shell

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/starlib"
	"github.com/focus-guard/focus-guard/starlib/shell/internal/flow"
)

// command is a flow.Command as rules see it. Rules may set fields of their own
// on it, which hide those of the same name.
type command struct {
	opaque
	*flow.Command
	previous starlark.Value
	fields   []field
	frozen   bool
}

type field struct {
	name  string
	value starlark.Value
}

func newCommand(c *flow.Command, previous starlark.Value) *command {
	value := &command{opaque: "command", Command: c, previous: previous, fields: make([]field, 0, 12)}
	c.Value = value
	return value
}

func (c *command) String() string { return fmt.Sprintf("<command %q>", c.Argv) }

func (c *command) Freeze() {
	if !c.frozen {
		c.frozen = true
		for _, f := range c.fields {
			f.value.Freeze()
		}
	}
}

func (c *command) SetField(name string, value starlark.Value) error {
	if c.frozen {
		return fmt.Errorf("cannot set %s of a frozen command", name)
	}
	if name == "output" {
		c.Output = nil
		if text, ok := starlark.AsString(value); ok {
			c.Output = &text
		}
		return nil
	}
	for i := range c.fields {
		if c.fields[i].name == name {
			c.fields[i].value = value
			return nil
		}
	}
	c.fields = append(c.fields, field{name, value})
	return nil
}

func (c *command) AttrNames() []string {
	names := strings.Fields(`argv captured cwd dialect env input output parent piped_from piped_in piped_to
		previous program redirects remote script text to_terminal variables`)
	for _, f := range c.fields {
		names = append(names, f.name)
	}
	return names
}

func (c *command) Attr(name string) (starlark.Value, error) {
	for _, f := range c.fields {
		if f.name == name {
			return f.value, nil
		}
	}
	switch name {
	case "argv":
		return starlib.List(c.Argv), nil
	case "program":
		return starlark.String(c.program()), nil
	case "text":
		return starlark.String(c.Text), nil
	case "dialect":
		return starlark.String(c.Dialect), nil
	case "cwd":
		return starlark.String(c.Cwd), nil
	case "env":
		return dictOf(c.Named), nil
	case "variables":
		return dictOf(c.Scope.Variables()), nil
	case "previous":
		return c.previous, nil
	case "redirects":
		return c.redirects(), nil
	case "input":
		return optional(c.Input), nil
	case "output":
		return optional(c.Output), nil
	case "parent":
		return valueOf(c.Parent), nil
	case "piped_from":
		return valueOf(c.From), nil
	case "piped_to":
		return valueOf(c.To), nil
	case "piped_in":
		return starlark.Bool(c.From != nil || c.Input != nil), nil
	case "to_terminal":
		return starlark.Bool(!c.Diverted), nil
	case "captured":
		return starlark.Bool(c.Captured), nil
	case "remote":
		return starlark.Bool(c.Remote), nil
	case "script":
		if script, ok := c.Script.(starlark.Value); ok {
			return script, nil
		}
		return starlark.None, nil
	}
	return nil, nil
}

func (c *command) inShell() bool {
	return c.Dialect == "posix" || c.Dialect == "powershell" || c.Dialect == "cmd"
}

func (c *command) arguments() []string { return c.Argv[min(1, len(c.Argv)):] }

// program is the name of the program, or the last name of a call, in lower case.
func (c *command) program() string {
	if len(c.Argv) == 0 {
		return ""
	}
	if c.inShell() {
		return programName(c.Argv[0])
	}
	name := strings.ToLower(c.Argv[0])
	return name[strings.LastIndexByte(name[:max(0, len(name)-1)], '.')+1:]
}

// programName is a word's base name in lower case, since two of the three
// systems ignore case, and without the suffix of a Windows executable.
func programName(word string) string {
	name := strings.ToLower(word)
	name = strings.TrimPrefix(name[strings.LastIndexAny(name, `/\`)+1:], "=") // zsh's =name is its path
	for _, suffix := range [...]string{".exe", ".cmd", ".com"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return name
}

func dictOf(named map[string]string) starlark.Value {
	dict := starlark.NewDict(len(named))
	for _, name := range slices.Sorted(maps.Keys(named)) {
		_ = dict.SetKey(starlark.String(name), starlark.String(named[name])) // strings always hash
	}
	return dict
}

func (c *command) redirects() starlark.Value {
	values := make(starlark.Tuple, len(c.Redirects))
	for i, r := range c.Redirects {
		values[i] = starlib.Struct(starlark.StringDict{
			"op": starlark.String(r.Op), "target": starlark.String(r.Target), "stdout": starlark.Bool(r.Stdout),
		})
	}
	return values
}

func optional(text *string) starlark.Value {
	if text == nil {
		return starlark.None
	}
	return starlark.String(*text)
}

func valueOf(c *flow.Command) starlark.Value {
	if c == nil || c.Value == nil {
		return starlark.None
	}
	return c.Value.(*command)
}
