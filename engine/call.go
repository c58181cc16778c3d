package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/engine/internal/script"
	"github.com/focus-guard/focus-guard/engine/internal/session"
)

// commandTime is generous: no host is waiting to let a call through.
const commandTime = 30 * time.Second

const watchedTime = 24 * time.Hour

// Caller is on whose behalf a command runs.
type Caller struct {
	Host string
	// Session is "" for a command that belongs to none; its state is not kept.
	Session string
	Agent   string
	// Cwd is "" for the session's workspace or, without one, the current folder.
	Cwd string
	// PermissionMode is the host's, where a hook saw it.
	PermissionMode string
}

func (c Caller) event() Event {
	return Event{
		Kind: "command", Host: c.Host, Session: c.Session, Agent: c.Agent, Cwd: c.Cwd, PermissionMode: c.PermissionMode,
	}
}

// Call runs a command that the rules declare, such as "approve" or "fg_apply".
// args and result go through JSON, and result may be nil.
func (e *Engine) Call(caller Caller, command string, args, result any) error {
	return e.CallWatched(caller, command, args, result, nil)
}

// CallWatched is Call for work that a person watches, and can break off. It may
// take as long as it needs, and progress hears how far it has come.
func (e *Engine) CallWatched(caller Caller, command string, args, result any, progress func(done, total int)) error {
	var decoded any = map[string]any{}
	if encoded, err := json.Marshal(args); err != nil {
		return err
	} else if string(encoded) != "null" {
		json.Unmarshal(encoded, &decoded)
	}
	r, err := e.beginFor(caller)
	defer r.close()
	if err != nil {
		return fmt.Errorf("cannot open the session: %w", err)
	}
	var ctx *script.Context
	var value starlark.Value
	var callErr error
	err = r.saveAfter(func() error {
		ctx, value, callErr = r.call(command, decoded, progress)
		return callErr
	})
	if callErr != nil {
		return callErr
	}
	if err != nil {
		return fmt.Errorf("cannot save the session: %w", err)
	}
	if notice := r.writeAudit(ctx); notice != "" && e.options.Warn != nil {
		e.options.Warn(notice)
	}
	if result == nil {
		return nil
	}
	return script.Export(value, result)
}

func (r *run) call(command string, args any, progress func(int, int)) (*script.Context, starlark.Value, error) {
	ctx := r.newContext(r.layersInForce())
	function, err := ctx.Runtime.Command(command)
	if err != nil {
		return nil, nil, err
	}
	job := script.Job{MayChange: true, Deadline: time.Now().Add(commandTime)}
	if ctx.World.Progress = progress; progress != nil {
		job.Deadline = time.Now().Add(watchedTime)
	}
	ctx.Preview = func(tool string, args map[string]any) (starlark.Value, error) {
		return r.preview(Tool{Name: tool, Args: args})
	}
	value, err := ctx.Run(job, function, ctx, script.Import(args))
	if err != nil {
		return nil, nil, commandError(err)
	}
	return ctx, value, nil
}

func (e *Engine) beginFor(caller Caller) (*run, error) {
	event := caller.event()
	if caller.Session == "" {
		return e.beginWith(event, session.Scratch()), nil
	}
	return e.holderOf(caller.Session).begin(event)
}

// commandError keeps what a rule said with fail() as it is: that is meant for
// the person. Any other error is a fault, and needs its line.
func commandError(err error) error {
	problem := script.Locate(err)
	if message, deliberate := strings.CutPrefix(problem.Message, "fail: "); deliberate {
		return errors.New(message)
	}
	return problem
}

// Claim returns who is calling one of the guard's tools with these arguments,
// as the hook saw just before the call. Each call can be claimed once.
func (e *Engine) Claim(tool string, args map[string]any) (Caller, bool) {
	for _, dir := range e.stateDirs() {
		if ticket, ok := session.ClaimTicket(dir, tool, args); ok {
			return Caller{ticket.Host, ticket.Session, ticket.Agent, ticket.Cwd, ticket.Mode}, true
		}
	}
	return Caller{}, false
}
