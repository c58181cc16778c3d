package script

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/engine/internal/pack"
	"github.com/focus-guard/focus-guard/engine/internal/session"
	"github.com/focus-guard/focus-guard/internal/audit"
	"github.com/focus-guard/focus-guard/starlib"
)

const contextKey = "script.context"

var errFrozen = errors.New("only update, commit and command handlers may change anything")

// Situation is what the engine knows of an event before any rule runs.
type Situation struct {
	Runtime *Runtime
	Session *session.Session
	World   starlib.World

	Event, Host, SessionID, Agent string
	Model, PermissionMode         string
	GuardHome, StateDir, Version  string
	RulesDirs                     []string
	// ClockSteps counts the times that the session saw the clock step back.
	ClockSteps int
	// Scratch is set where the session is an imagined one, and DryRun where
	// nothing may be written.
	Scratch, DryRun bool
}

// Context is the ctx of a rule. It gathers what handlers want recorded and said.
type Context struct {
	opaque
	Situation
	Records []audit.Record
	Notices []string
	// Findings holds what the handlers have returned so far.
	Findings []starlark.Value
	// Running holds the paths of the files that were running when a job last failed, innermost first.
	Running []string
	// Preview judges a call as the hook would. It is set for a command.
	Preview func(tool string, args map[string]any) (starlark.Value, error)

	settings *settings
	records  map[string]*fieldValues
	job      Job
	thread   *starlark.Thread
}

// NewContext returns the ctx for one event.
func NewContext(situation Situation) *Context {
	c := &Context{Situation: situation, settings: situation.Runtime.topSettings(), records: map[string]*fieldValues{}}
	c.settings.profile = c.Runtime.Pack.Profile(c.Model, c.settings.text("model"))
	c.applyOverride()
	return c
}

// Job is one call into the rules.
type Job struct {
	Origin
	MayChange bool
	// MaxSteps is 0 where only the deadline bounds the job.
	MaxSteps uint64
	Deadline time.Time
}

// stepsPerLook is how often a job's limits are looked at. A timer would wake
// another thread for every handler.
const stepsPerLook = 128

func (c *Context) enforceLimits(thread *starlark.Thread) {
	switch job := c.job; {
	case job.MaxSteps > 0 && thread.Steps > job.MaxSteps:
		thread.Cancel("too many steps")
	case time.Until(job.Deadline) < 0:
		thread.Cancel("it ran out of time")
	default:
		c.Session.LendIfSlow()
		thread.SetMaxExecutionSteps(thread.Steps + stepsPerLook)
	}
}

// resetThread returns a thread that is as good as new, but keeps its frames.
func (c *Context) resetThread() *starlark.Thread {
	if c.thread == nil {
		// A hook's output streams are its answer, so print() goes nowhere.
		c.thread = &starlark.Thread{Print: func(*starlark.Thread, string) {}, OnMaxSteps: c.enforceLimits}
		c.thread.SetLocal(contextKey, c)
		c.World.Attach(c.thread)
	}
	c.thread.Steps = 0
	c.thread.SetMaxExecutionSteps(stepsPerLook)
	return c.thread
}

// Run calls function within the job's limits. If it fails, what it changed is taken back.
func (c *Context) Run(job Job, function starlark.Callable, args ...starlark.Value) (result starlark.Value, err error) {
	c.job, c.World.Deadline, c.World.IsDryRun = job, job.Deadline, c.DryRun
	switch {
	case !job.MayChange:
		c.World.Effects = starlib.Forbidden
	case c.DryRun:
		c.World.Effects = starlib.Skipped
	default:
		c.World.Effects = starlib.Applied
	}
	thread := c.resetThread()

	undo, records, notices := c.Session.Checkpoint(), len(c.Records), len(c.Notices)
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a builtin failed: %v", cause)
		}
		if err != nil {
			undo()
			c.Running = runningFiles(function, err)
			c.thread = nil
			clear(c.records)
			c.Records, c.Notices = c.Records[:records], c.Notices[:notices]
		}
	}()
	if result, err = starlark.Call(thread, function, args, nil); err != nil {
		return nil, err
	}
	return result, c.flush()
}

func runningFiles(function starlark.Callable, err error) (paths []string) {
	if failure, ok := errors.AsType[*starlark.EvalError](err); ok {
		for _, frame := range slices.Backward(failure.CallStack) {
			paths = append(paths, frame.Pos.Filename())
		}
	}
	if defined, ok := function.(*starlark.Function); ok {
		paths = append(paths, defined.Position().Filename())
	}
	return paths
}

// StorageSetting returns the setting storage, or "" if a file that may set it was left out.
func (c *Context) StorageSetting() string {
	setting := c.settings.text("storage")
	if setting != "home" && slices.ContainsFunc(c.Runtime.Pack.Rejections(), pack.Rejection.LosesSettings) {
		return ""
	}
	if setting == "auto" && c.settings.value("strict") == starlark.True {
		return "workspace"
	}
	return setting
}

func (c *Context) mustChange() error {
	if !c.job.MayChange {
		return errFrozen
	}
	return nil
}

func (c *Context) language() string {
	if set := c.settings.text("language"); set != "auto" && set != "" {
		return set
	}
	return cmp.Or(c.Session.Fact("language"), "en")
}

// Profile names the model profile in force.
func (c *Context) Profile() string { return c.settings.profile }

// Chain is the audit chain of this agent, or else of the root agent.
func (c *Context) Chain() string {
	return cmp.Or(c.Session.Fact("chain/"+c.Agent), c.Session.Fact("chain/"))
}
