package script

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/engine/audit"
	"github.com/focus-guard/focus-guard/engine/internal/session"
	"github.com/focus-guard/focus-guard/starlib"
)

var _ starlark.HasSetField = (*Context)(nil)

// Type implements starlark.Value.
func (c *Context) Type() string   { return "ctx" }
func (c *Context) String() string { return "ctx" }

// AttrNames implements starlark.HasAttrs.
func (c *Context) AttrNames() []string {
	return strings.Fields(`agent audit chain cwd event guard_home host language leave_ticket mode model new_seq now
		permission_mode profile program rules_dirs say scratch session set_chain settings state_dir sweep_sessions tell user_home
		version workspace`)
}

// Attr implements starlark.HasAttrs.
func (c *Context) Attr(name string) (starlark.Value, error) {
	switch name {
	case "settings":
		return c.settings, nil
	case "now":
		return starlark.MakeInt64(c.World.Now.UnixMilli()), nil
	case "scratch":
		return starlark.Bool(c.Scratch), nil
	case "rules_dirs":
		return starlib.List(c.RulesDirs), nil
	case "say":
		return starlark.NewBuiltin(name, c.say), nil
	case "audit":
		return starlark.NewBuiltin(name, c.audit), nil
	case "new_seq":
		return method(name, func(unpack starlib.Unpack) (starlark.Value, error) {
			return starlark.String(audit.NewSeq(c.World.Now)), unpack()
		}), nil
	case "tell":
		return c.withText(name, func(text string) { c.Notices = append(c.Notices, text) }), nil
	case "set_chain":
		return c.changer(name, c.setChain), nil
	case "leave_ticket":
		return c.changer(name, c.leaveTicket), nil
	case "sweep_sessions":
		return method(name, c.sweepSessions), nil
	}
	if text, ok := c.textAttr(name); ok {
		return starlark.String(text), nil
	}
	return nil, nil
}

func (c *Context) textAttr(name string) (string, bool) {
	switch name {
	case "event":
		return c.Event, true
	case "host":
		return c.Host, true
	case "session":
		return c.SessionID, true
	case "agent":
		return c.Agent, true
	case "model":
		return c.Model, true
	case "profile":
		return c.settings.profile, true
	case "permission_mode":
		return c.PermissionMode, true
	case "mode":
		return c.job.Mode, true
	case "version":
		return c.Version, true
	case "language":
		return c.language(), true
	case "chain":
		return c.Chain(), true
	case "cwd":
		return filepath.ToSlash(c.World.Cwd), true
	case "workspace":
		return filepath.ToSlash(c.World.Workspace), true
	case "user_home":
		return filepath.ToSlash(c.World.UserHome), true
	case "guard_home":
		return filepath.ToSlash(c.GuardHome), true
	case "state_dir":
		return filepath.ToSlash(c.StateDir), true
	case "program":
		path, _ := os.Executable()
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			path = resolved
		}
		return filepath.ToSlash(path), true
	}
	return "", false
}

// SetField implements starlark.HasSetField.
func (c *Context) SetField(name string, value starlark.Value) error {
	text, isText := starlark.AsString(value)
	if name != "language" && name != "chain" || !isText {
		return fmt.Errorf("only ctx.language and ctx.chain can be set, each to a string")
	}
	if err := c.mustChange(); err != nil {
		return err
	}
	if name == "chain" {
		name += "/" + c.Agent
	}
	c.Session.SetFact(name, text)
	return nil
}

func (c *Context) setChain(unpack starlib.Unpack) error {
	var agent, chain string
	err := unpack("agent", &agent, "chain", &chain)
	c.Session.SetFact("chain/"+agent, chain)
	return err
}

// say fills a message in one pass, so that a value which looks like a
// placeholder stays text.
func (c *Context) say(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var key string
	if err := starlark.UnpackPositionalArgs(b.Name(), args, nil, 1, &key); err != nil {
		return nil, err
	}
	params := dictOf(kwargs)
	language, _ := starlark.AsString(lookup(params, "language"))
	template, exists := c.Runtime.Pack.Message(cmp.Or(language, c.language()), key)
	if !exists {
		return nil, fmt.Errorf("say: there is no message %q", key)
	}
	var said strings.Builder
	for i, piece := range strings.Split(template, "{") {
		name, rest, closed := strings.Cut(piece, "}")
		if value := lookup(params, name); i > 0 && closed && value != nil {
			piece = asText(value) + rest
		} else if i > 0 {
			piece = "{" + piece
		}
		said.WriteString(piece)
	}
	return starlark.String(said.String()), nil
}

// asText is str(), except that None is no text.
func asText(value starlark.Value) string {
	if text, ok := starlark.AsString(value); ok || value == starlark.None {
		return text
	}
	return value.String()
}

func (c *Context) audit(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if err := c.mustChange(); err != nil {
		return nil, err
	}
	var action string
	var evidence starlark.Value = starlark.None
	if err := starlark.UnpackPositionalArgs(b.Name(), args, nil, 1, &action, &evidence); err != nil {
		return nil, err
	}
	record := c.NewRecord(action, asText(evidence))
	texts := map[string]*string{"evidence": &record.Evidence, "ref": &record.Ref, "trigger": &record.Trigger, "chain": &record.Chain, "seq": &record.Seq}
	for _, pair := range kwargs {
		name, value := asText(pair[0]), pair[1]
		var exported any
		switch {
		case value == starlark.None:
		case texts[name] != nil:
			*texts[name] = asText(value)
		case name == "pardon":
			record.Pardon = bool(value.Truth())
		default:
			if err := Export(value, &exported); err != nil {
				return nil, fmt.Errorf("audit: %s: %w", name, err)
			}
			if name == "level" {
				record.Level = exported
			} else {
				record.Details[name] = exported
			}
		}
	}
	c.Records = append(c.Records, record)
	return starlark.String(record.Seq), nil
}

// NewRecord returns an audit record of this event.
func (c *Context) NewRecord(action, evidence string) audit.Record {
	record := audit.Record{
		Time: c.World.Now, Session: c.SessionID, Seq: audit.NewSeq(c.World.Now), Chain: c.Chain(),
		Action: action, Trigger: action, Evidence: evidence, Details: map[string]any{},
	}
	if c.Agent != "" {
		record.Details["agent"] = c.Agent
	}
	return record
}

func (c *Context) leaveTicket(unpack starlib.Unpack) error {
	var tool string
	var args *starlark.Dict
	var exported map[string]any
	if err := unpack("tool", &tool, "args", &args); err != nil {
		return err
	}
	if err := Export(args, &exported); err != nil || c.DryRun {
		return err
	}
	return session.LeaveTicket(c.StateDir, tool, exported, session.Ticket{Host: c.Host, Session: c.SessionID, Agent: c.Agent, Cwd: c.World.Cwd})
}

func (c *Context) sweepSessions(unpack starlib.Unpack) (starlark.Value, error) {
	var age int64
	if err := unpack("older_than_ms", &age); err != nil {
		return nil, err
	}
	if err := c.mustChange(); err != nil || c.DryRun || c.StateDir == "" {
		return starlark.MakeInt(0), err
	}
	swept, err := session.Sweep(c.StateDir, c.Session, c.World.Now.Add(-time.Duration(age)*time.Millisecond))
	return starlark.MakeInt(swept), err
}
