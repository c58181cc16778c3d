package shell

import (
	"strings"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/starlib"
	"github.com/focus-guard/focus-guard/starlib/shell/internal/options"
)

// parsed is a command line taken apart, as rules see it.
type parsed struct {
	opaque
	*options.Parsed
	// grammar is the row of the innermost subcommand.
	grammar starlark.Value
}

func parseOptions(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var c *command
	var top *starlark.Dict
	var subcommand starlark.Callable
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "command", &c, "grammar??", &top, "subcommand??", &subcommand); err != nil {
		return nil, err
	}
	if top == nil {
		top = new(starlark.Dict)
	}
	p := &parsed{opaque: "options", grammar: top}
	words := c.Argv[min(1, len(c.Argv)):]
	if !c.inShell() {
		p.Parsed = options.Named(words, c.Named)
		return p, nil
	}
	var failure error
	var describe func(r row) *options.Grammar
	describe = func(r row) *options.Grammar {
		p.grammar = r.Dict
		g := grammarOf(r)
		if subcommand == nil || !r.flag("subcommands") {
			return g
		}
		g.Sub = func(word string) (*options.Grammar, string) {
			found, err := starlark.Call(thread, subcommand, starlark.Tuple{r.get("id"), starlark.String(word)}, nil)
			if dict, ok := found.(*starlark.Dict); ok {
				return describe(row{dict}), usualName(row{dict}, word)
			}
			failure = err
			return nil, ""
		}
		return g
	}
	p.Parsed = options.Parse(words, describe(row{top}))
	return p, failure
}

// usualName is the last word of a row's id, unless the row serves several names.
func usualName(r row, word string) string {
	if r.flag("members") {
		return word
	}
	id := r.text("id")
	return id[strings.LastIndexByte(id, ' ')+1:]
}

func grammarOf(r row) *options.Grammar {
	g := &options.Grammar{
		Style: options.Style(r.text("style")), Valued: r.text("valued"), Attached: r.text("attached"),
		Plain: r.text("plain"), Final: r.text("final"), Abbreviates: r.flag("abbreviates"), Plus: r.flag("plus_flags"),
	}
	if own, ok := r.get("own_operands").(starlark.Int); ok {
		count, _ := own.Int64()
		g.Ordered, g.Own = true, int(count)
	}
	return g
}

func (p *parsed) AttrNames() []string {
	return []string{"after", "dash", "flags", "grammar", "has", "operands", "subcommands", "value", "values", "words"}
}

func (p *parsed) Attr(name string) (starlark.Value, error) {
	switch name {
	case "words":
		return starlib.List(p.Operands), nil
	case "subcommands":
		return starlib.List(p.Operands[:p.Subcommands]), nil
	case "operands":
		return starlib.List(p.Operands[p.Subcommands:]), nil
	case "dash":
		if p.Dash < 0 {
			return starlark.None, nil
		}
		return starlark.MakeInt(p.Dash - p.Subcommands), nil
	case "grammar":
		return p.grammar, nil
	case "flags":
		names := make([]string, len(p.Flags))
		for i, flag := range p.Flags {
			names[i] = flag.Name
		}
		return starlib.List(names), nil
	case "after", "has", "value", "values":
		return starlark.NewBuiltin(name, query).BindReceiver(p), nil
	}
	return nil, nil
}

// query answers the methods, which all take a list of names or phrases, or None.
func query(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var names starlib.Strings
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "names??", &names); err != nil {
		return nil, err
	}
	p := b.Receiver().(*parsed)
	switch b.Name() {
	case "has":
		return starlark.Bool(p.Has(strings.Join(names, " "))), nil
	case "values":
		return starlib.List(p.Values(strings.Join(names, " "))), nil
	case "value":
		if values := p.Values(strings.Join(names, " ")); len(values) > 0 {
			return starlark.String(values[len(values)-1]), nil
		}
	case "after":
		for _, phrase := range names {
			if rest, ok := p.After(phrase); ok {
				return starlib.List(rest), nil
			}
		}
	}
	return starlark.None, nil
}
