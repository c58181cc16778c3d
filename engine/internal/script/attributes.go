package script

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/engine/internal/session"
	"github.com/focus-guard/focus-guard/engine/internal/storage"
	"github.com/focus-guard/focus-guard/internal/audit"
	"github.com/focus-guard/focus-guard/internal/plaintext"
	"github.com/focus-guard/focus-guard/starlib"
)

var _ starlark.HasSetField = (*Context)(nil)

// Type implements starlark.Value.
func (c *Context) Type() string   { return "ctx" }
func (c *Context) String() string { return "ctx" }

// members is everything that a rule finds on ctx.
var members = map[string]func(*Context) starlark.Value{
	"agent":            func(c *Context) starlark.Value { return starlark.String(c.Agent) },
	"audit":            func(c *Context) starlark.Value { return starlark.NewBuiltin("audit", c.audit) },
	"chain":            func(c *Context) starlark.Value { return starlark.String(c.Chain()) },
	"clock_steps":      func(c *Context) starlark.Value { return starlark.MakeInt(c.ClockSteps) },
	"cwd":              func(c *Context) starlark.Value { return pathValue(c.World.Cwd) },
	"drop_tickets":     func(c *Context) starlark.Value { return c.changer("drop_tickets", c.dropTickets) },
	"event":            func(c *Context) starlark.Value { return starlark.String(c.Event) },
	"findings":         func(c *Context) starlark.Value { return starlark.Tuple(c.Findings) },
	"guard_home":       func(c *Context) starlark.Value { return pathValue(c.GuardHome) },
	"host":             func(c *Context) starlark.Value { return starlark.String(c.Host) },
	"language":         func(c *Context) starlark.Value { return starlark.String(c.language()) },
	"leave_ticket":     func(c *Context) starlark.Value { return c.changer("leave_ticket", c.leaveTicket) },
	"locked":           func(c *Context) starlark.Value { return Method("locked", c.locked) },
	"mode":             func(c *Context) starlark.Value { return starlark.String(c.job.Mode) },
	"mode_of":          func(c *Context) starlark.Value { return Method("mode_of", c.modeOfNamed) },
	"model":            func(c *Context) starlark.Value { return starlark.String(c.Model) },
	"new_seq":          func(c *Context) starlark.Value { return Method("new_seq", c.newSeq) },
	"now":              func(c *Context) starlark.Value { return starlark.MakeInt64(c.World.Now.UnixMilli()) },
	"overridden_until": func(c *Context) starlark.Value { return c.overriddenUntil() },
	"override":         func(c *Context) starlark.Value { return c.changer("override", c.setOverride) },
	"permission_mode":  func(c *Context) starlark.Value { return starlark.String(c.PermissionMode) },
	"preview":          func(c *Context) starlark.Value { return Method("preview", c.preview) },
	"profile":          func(c *Context) starlark.Value { return starlark.String(c.Profile()) },
	"program":          func(*Context) starlark.Value { return pathValue(ownProgram()) },
	"rules_dirs":       func(c *Context) starlark.Value { return starlib.List(c.RulesDirs) },
	"say":              func(c *Context) starlark.Value { return starlark.NewBuiltin("say", c.say) },
	"scratch":          func(c *Context) starlark.Value { return starlark.Bool(c.Scratch) },
	"session":          func(c *Context) starlark.Value { return starlark.String(c.SessionID) },
	"set_chain":        func(c *Context) starlark.Value { return c.changer("set_chain", c.setChain) },
	"settings":         func(c *Context) starlark.Value { return c.settings },
	"state_dir":        func(c *Context) starlark.Value { return pathValue(c.StateDir) },
	"step":             func(c *Context) starlark.Value { return starlark.MakeInt(c.step()) },
	"records":          func(c *Context) starlark.Value { return pathValue(c.World.Records()) },
	"storage":          func(c *Context) starlark.Value { return pathValue(c.World.Storage()) },
	"sweep_sessions":   func(c *Context) starlark.Value { return Method("sweep_sessions", c.sweepSessions) },
	"tell":             func(c *Context) starlark.Value { return c.withText("tell", c.tell) },
	"user_home":        func(c *Context) starlark.Value { return pathValue(c.World.UserHome) },
	"version":          func(c *Context) starlark.Value { return starlark.String(c.Version) },
	"workspace":        func(c *Context) starlark.Value { return pathValue(c.World.Workspace) },
}

// AttrNames implements starlark.HasAttrs.
func (c *Context) AttrNames() []string { return slices.Sorted(maps.Keys(members)) }

// Attr implements starlark.HasAttrs.
func (c *Context) Attr(name string) (starlark.Value, error) {
	if member, exists := members[name]; exists {
		return member(c), nil
	}
	return nil, nil
}

func pathValue(path string) starlark.Value { return starlark.String(filepath.ToSlash(path)) }

func ownProgram() string {
	path, _ := os.Executable()
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

func (c *Context) newSeq(unpack starlib.Unpack) (starlark.Value, error) {
	return starlark.String(audit.NewSeq(c.World.Now)), unpack()
}

func (c *Context) tell(text string) { c.Notices = append(c.Notices, text) }

// SetField implements starlark.HasSetField.
func (c *Context) SetField(name string, value starlark.Value) error {
	text, fits := starlark.AsString(value)
	if name == "step" {
		text, fits = value.String(), value.Type() == "int"
	}
	if name != "language" && name != "chain" && name != "step" || !fits {
		return fmt.Errorf("only ctx.language and ctx.chain can be set, each to a string, and ctx.step, to an int")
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

// step is how far the session has come, as its rules count.
func (c *Context) step() int {
	step, _ := strconv.Atoi(c.Session.Fact("step"))
	return step
}

func (c *Context) setChain(unpack starlib.Unpack) error {
	var agent, chain string
	err := unpack("agent", &agent, "chain", &chain)
	c.Session.SetFact("chain/"+agent, chain)
	return err
}

// say fills a message in one pass, so that a value which looks like a
// placeholder stays text, as does one that holds a terminal's escapes.
func (c *Context) say(
	_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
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
			piece = plaintext.Inert(asText(value)) + rest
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

func (c *Context) audit(
	_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
) (starlark.Value, error) {
	if err := c.mustChange(); err != nil {
		return nil, err
	}
	var action string
	var evidence starlark.Value = starlark.None
	if err := starlark.UnpackPositionalArgs(b.Name(), args, nil, 1, &action, &evidence); err != nil {
		return nil, err
	}
	record := c.NewRecord(action, asText(evidence))
	texts := map[string]*string{"evidence": &record.Evidence, "ref": &record.Ref, "trigger": &record.Trigger,
		"chain": &record.Chain, "seq": &record.Seq}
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
	if step := c.step(); step > 0 {
		record.Details["step"] = step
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
	issued := session.Ticket{Host: c.Host, Session: c.SessionID, Agent: c.Agent, Cwd: c.World.Cwd,
		Mode: c.PermissionMode}
	return session.LeaveTicket(c.StateDir, tool, exported, issued)
}

func (c *Context) preview(unpack starlib.Unpack) (starlark.Value, error) {
	var tool string
	var args *starlark.Dict
	var exported map[string]any
	if err := unpack("tool", &tool, "args", &args); err != nil {
		return nil, err
	}
	if c.Preview == nil {
		return nil, errors.New("only a command may preview a call")
	}
	if err := Export(args, &exported); err != nil {
		return nil, err
	}
	return c.Preview(tool, exported)
}

func (c *Context) dropTickets(unpack starlib.Unpack) error {
	if !c.DryRun && c.StateDir != "" {
		session.DropTickets(c.StateDir, c.SessionID, c.Agent)
	}
	return unpack()
}

func (c *Context) sweepSessions(unpack starlib.Unpack) (starlark.Value, error) {
	var age int64
	if err := unpack("older_than_ms", &age); err != nil {
		return nil, err
	}
	if err := c.mustChange(); err != nil || c.DryRun || c.StateDir == "" {
		return starlark.MakeInt(0), err
	}
	storage.Sweep(c.World.Storage())
	storage.Sweep(c.World.Records())
	swept := session.Sweep(c.StateDir, c.Session, c.World.Now.Add(-time.Duration(age)*time.Millisecond))
	return starlark.MakeInt(swept), nil
}
