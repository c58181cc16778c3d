package shell

import (
	"cmp"
	"strings"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/starlib"
	"github.com/focus-guard/focus-guard/starlib/shell/internal/options"
)

// parsed is one reading of a command line, as rules see it.
type parsed struct {
	opaque
	*options.Parsed
}

// grammars turns rows into grammars, and asks the rules for those of subcommands.
type grammars struct {
	thread     *starlark.Thread
	subcommand starlark.Callable
	err        error
}

func (gs *grammars) describe(r row) *options.Grammar {
	g := grammarOf(r)
	if gs.subcommand == nil || !r.flag("subcommands") {
		return g
	}
	g.Sub = func(word string) (*options.Grammar, string) {
		found, err := starlark.Call(gs.thread, gs.subcommand, starlark.Tuple{r.get("id"), starlark.String(word)}, nil)
		if dict, ok := found.(*starlark.Dict); ok {
			return gs.describe(row{dict}), usualName(row{dict}, word)
		}
		gs.err = cmp.Or(gs.err, err)
		return nil, ""
	}
	return g
}

// unpack reads the arguments that options and readings share.
func (gs *grammars) unpack(
	name string, args starlark.Tuple, kwargs []starlark.Tuple,
) (*command, *options.Grammar, error) {
	var c *command
	var top *starlark.Dict
	err := starlark.UnpackArgs(name, args, kwargs, "command", &c, "grammar??", &top, "subcommand??", &gs.subcommand)
	if top == nil {
		top = new(starlark.Dict)
	}
	return c, gs.describe(row{top}), err
}

func parseOptions(
	thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	gs := grammars{thread: thread}
	c, grammar, err := gs.unpack(b.Name(), args, kwargs)
	if err != nil {
		return nil, err
	}
	if !c.inShell() {
		return &parsed{opaque: "options", Parsed: options.Named(c.arguments(), c.Named, grammar)}, nil
	}
	p := options.Parse(c.arguments(), grammar)
	return &parsed{opaque: "options", Parsed: p}, gs.err
}

func readings(
	thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	gs := grammars{thread: thread}
	c, grammar, err := gs.unpack(b.Name(), args, kwargs)
	if err != nil {
		return nil, err
	}
	var values []starlark.Value
	for _, p := range options.Readings(c.arguments(), grammar) {
		values = append(values, &parsed{opaque: "options", Parsed: p})
	}
	return starlark.NewList(values), gs.err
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
		Source: r.Dict,
	}
	if own, ok := r.get("own_operands").(starlark.Int); ok {
		count, _ := own.Int64()
		g.Ordered, g.Own = true, int(count)
	}
	return g
}

func (p *parsed) AttrNames() []string {
	return strings.Fields("after dash depth doubtful flags grammar has operands subcommands value values words")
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
		return p.Grammar().Source.(*starlark.Dict), nil
	case "doubtful":
		return starlark.Bool(p.Doubts > 0), nil
	case "flags":
		names := make([]string, len(p.Flags))
		for i, flag := range p.Flags {
			names[i] = flag.Name
		}
		return starlib.List(names), nil
	case "after", "depth", "has", "value", "values":
		return starlark.NewBuiltin(name, query).BindReceiver(p), nil
	}
	return nil, nil
}

// query answers the methods, which all take a list of names or phrases, or None.
func query(
	_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	var names starlib.Strings
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "names??", &names); err != nil {
		return nil, err
	}
	p := b.Receiver().(*parsed)
	switch b.Name() {
	case "depth":
		return starlark.MakeInt(p.Depth(names)), nil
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
