package script

import (
	"cmp"
	"time"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/engine/internal/pack"
	"github.com/focus-guard/focus-guard/starlib"
)

// DecideScript is the rule file that switches statutes and weighs their findings.
const DecideScript = "decide.star"

// ModeOf asks the rules whether a statute is "on", may only "observe", or is "off".
func (c *Context) ModeOf(statute pack.Statute, deadline time.Time) (string, error) {
	return c.askMode(statute, func(f starlark.Callable, args ...starlark.Value) (starlark.Value, error) {
		return c.Run(Job{Deadline: deadline}, f, args...)
	})
}

// modeOfNamed gives a running rule the same answer. A statute that no layer declares is off.
func (c *Context) modeOfNamed(unpack starlib.Unpack) (starlark.Value, error) {
	var name string
	if err := unpack("statute", &name); err != nil {
		return nil, err
	}
	statute, isDeclared := c.Runtime.Pack.Statute(name)
	if !isDeclared {
		return starlark.String("off"), nil
	}
	mode, err := c.askMode(statute, func(f starlark.Callable, args ...starlark.Value) (starlark.Value, error) {
		return starlark.Call(c.thread, f, args, nil)
	})
	return starlark.String(mode), err
}

func (c *Context) askMode(
	statute pack.Statute, call func(starlark.Callable, ...starlark.Value) (starlark.Value, error),
) (string, error) {
	key := ModeKey{Statute: statute.Name, Profile: c.Profile(), Overrides: c.Overrides()}
	if statute.EnableEnv != "" {
		key.Variable = c.World.Getenv(statute.EnableEnv)
	}
	if mode, known := c.Runtime.Modes[key]; known {
		return mode, nil
	}
	function, err := c.Runtime.Function(DecideScript, "mode_of")
	if function == nil {
		return statute.Default, err
	}
	result, err := call(function, c, starlib.Struct(starlark.StringDict{
		"name":       starlark.String(statute.Name),
		"gate":       starlark.Bool(statute.Gate),
		"core":       starlark.Bool(statute.Core),
		"lite":       starlark.Bool(statute.Lite),
		"default":    starlark.String(statute.Default),
		"enable_env": starlark.String(statute.EnableEnv),
	}))
	if err != nil {
		return "", err
	}
	mode, _ := starlark.AsString(result)
	c.Runtime.Modes[key] = cmp.Or(mode, statute.Default)
	return c.Runtime.Modes[key], nil
}
