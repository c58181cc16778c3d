package author

import (
	"io/fs"
	"os"
	"time"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/engine/internal/script"
	"github.com/focus-guard/focus-guard/starlib"
)

// predeclared returns what a *_test.star file may use. docs/reference/rule-api.md describes it.
func (b *bench) predeclared() starlark.StringDict {
	names := starlark.StringDict{"session": script.Method("session", b.session), "assert": assertions()}
	ofRules := script.Language{}.Predeclared()
	for _, name := range []string{"json", "range", "re", "struct", "text"} {
		names[name] = ofRules[name]
	}
	return names
}

type function = func(starlib.Unpack) (starlark.Value, error)

func module(name string, functions map[string]function) *starlarkstruct.Module {
	members := starlark.StringDict{}
	for member, f := range functions {
		members[member] = script.Method(member, f)
	}
	return &starlarkstruct.Module{Name: name, Members: members}
}

// dict is an argument that is a dict with values of one type.
type dict[V any] map[string]V

func (d *dict[V]) Unpack(value starlark.Value) error { return script.Export(value, d) }

func (b *bench) session(unpack starlib.Unpack) (starlark.Value, error) {
	var files, env, rules dict[string]
	config, host, model := "", "claude", ""
	err := unpack("files?", &files, "config?", &config, "env?", &env,
		"host?", &host, "model?", &model, "rules?", &rules)
	if err != nil {
		return nil, err
	}
	p, err := b.newPlayer(config, rules, env)
	if err != nil {
		return nil, err
	}
	p.host, p.model = host, model
	for name, text := range files {
		if err := p.write(name, text); err != nil {
			return nil, err
		}
	}
	if _, err := p.send(engine.Event{Kind: engine.SessionStart, Source: "startup"}); err != nil {
		return nil, err
	}
	return p.value(), nil
}

func (p player) value() starlark.Value {
	return module("session", map[string]function{
		"start": decides(p.start), "prompt": decides(p.prompt), "close": decides(p.close),
		"shell": decides(p.shell(false)), "ran": decides(p.shell(true)),
		"tool": decides(p.tool(false)), "used": decides(p.tool(true)),
		"read": p.readFile, "write": p.writeFile, "wait": p.wait, "subagent": p.subagent, "command": p.command,
		"audit": func(unpack starlib.Unpack) (starlark.Value, error) { return script.Import(p.audit()), unpack() },
	})
}

type move = func(starlib.Unpack) (engine.Decision, error)

func decides(play move) function {
	return func(unpack starlib.Unpack) (starlark.Value, error) {
		d, err := play(unpack)
		return decision{d}, err
	}
}

func (p player) start(unpack starlib.Unpack) (d engine.Decision, err error) {
	event := engine.Event{Kind: engine.SessionStart}
	if err := unpack("source", &event.Source); err != nil {
		return d, err
	}
	return p.send(event)
}

func (p player) prompt(unpack starlib.Unpack) (d engine.Decision, err error) {
	event := engine.Event{Kind: engine.Prompt, Human: p.agent == ""}
	if err := unpack("text", &event.Text, "human?", &event.Human); err != nil {
		return d, err
	}
	return p.send(event)
}

func (p player) close(unpack starlib.Unpack) (d engine.Decision, err error) {
	event := engine.Event{Kind: engine.Stop, HasText: true}
	if p.agent != "" {
		event.Kind = engine.SubagentStop
	}
	if err := unpack("text", &event.Text); err != nil {
		return d, err
	}
	return p.send(event)
}

func (p player) shell(completes bool) move {
	return func(unpack starlib.Unpack) (d engine.Decision, err error) {
		var command string
		tool := engine.Tool{Name: "Bash"}
		if err := unpack("command", &command, "result?", &tool.Result, "failed?", &tool.Failed); err != nil {
			return d, err
		}
		tool.Args = map[string]any{"command": command}
		return p.use(tool, completes)
	}
}

func (p player) tool(completes bool) move {
	return func(unpack starlib.Unpack) (d engine.Decision, err error) {
		var tool engine.Tool
		var args dict[any]
		err = unpack("name", &tool.Name, "args", &args, "result?", &tool.Result, "failed?", &tool.Failed)
		if err != nil {
			return d, err
		}
		tool.Args = args
		return p.use(tool, completes)
	}
}

func (p player) writeFile(unpack starlib.Unpack) (starlark.Value, error) {
	var path, text string
	if err := unpack("path", &path, "text", &text); err != nil {
		return nil, err
	}
	return starlark.None, p.write(path, text)
}

func (p player) readFile(unpack starlib.Unpack) (starlark.Value, error) {
	var path string
	if err := unpack("path", &path); err != nil {
		return nil, err
	}
	text, err := fs.ReadFile(os.DirFS(p.workspace), path)
	return starlark.String(text), err
}

func (p player) wait(unpack starlib.Unpack) (starlark.Value, error) {
	var minutes int
	err := unpack("minutes", &minutes)
	p.ahead += time.Duration(minutes) * time.Minute
	return starlark.None, err
}

func (p player) subagent(unpack starlib.Unpack) (starlark.Value, error) {
	err := unpack("name", &p.agent)
	return p.value(), err
}

func (p player) command(unpack starlib.Unpack) (starlark.Value, error) {
	var name string
	var args dict[any]
	var result any
	if err := unpack("name", &name, "args?", &args); err != nil {
		return nil, err
	}
	err := p.engine.Call(p.caller(), name, args, &result)
	return script.Import(result), err
}
