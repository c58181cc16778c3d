package script

import (
	"fmt"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/starlib"
)

// overrideFact holds the session's override of one top-level setting.
const (
	overrideFact   = "override"
	overrideFormat = "%q %q %d %d"
)

type override struct {
	setting, value string
	until          int64
	clockSteps     int
}

// activeOverride ends one across a step of the clock, which could otherwise lengthen it.
func (c *Context) activeOverride() (o override, active bool) {
	stored := c.Session.Fact(overrideFact)
	if stored == "" {
		return o, false
	}
	fmt.Sscanf(stored, overrideFormat, &o.setting, &o.value, &o.until, &o.clockSteps)
	inTime := c.World.Now.UnixMilli() < o.until && o.clockSteps == c.ClockSteps
	return o, inTime && !c.Runtime.locks.Forbids(o.setting, o.value)
}

func (c *Context) applyOverride() {
	o, active := c.activeOverride()
	if !active {
		return
	}
	values := dictOf(c.settings.whole().Items())
	values.SetKey(starlark.String(o.setting), starlark.String(o.value))
	values.Freeze()
	c.settings.values, c.settings.decoded, c.settings.overridden = values, nil, o.setting+"="+o.value
}

// Overrides tells the session's settings from those of the pack. It is "" for most.
func (c *Context) Overrides() string { return c.settings.overridden }

func (c *Context) setOverride(unpack starlib.Unpack) error {
	var o override
	if err := unpack("setting", &o.setting, "value", &o.value, "until", &o.until); err != nil {
		return err
	}
	if _, isText := starlark.AsString(c.settings.value(o.setting)); !isText {
		return fmt.Errorf("override: %s is no top-level setting of text", o.setting)
	}
	c.Session.SetFact(overrideFact, fmt.Sprintf(overrideFormat, o.setting, o.value, o.until, c.ClockSteps))
	return nil
}

func (c *Context) overriddenUntil() starlark.Value {
	if o, active := c.activeOverride(); active {
		return starlark.MakeInt64(o.until)
	}
	return starlark.MakeInt(0)
}
