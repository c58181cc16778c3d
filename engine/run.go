package engine

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/focus-guard/focus-guard/engine/internal/pack"
	"github.com/focus-guard/focus-guard/engine/internal/script"
	"github.com/focus-guard/focus-guard/engine/internal/session"
	"github.com/focus-guard/focus-guard/starlib"
)

var errNoHome = errors.New("there is no home folder to keep state in; set HOME or pass --home")

// run is the engine's work on one event or command: a session, its
// workspace, and what the person must be told.
type run struct {
	*Engine
	event     Event
	session   *session.Session
	workspace string
	// scratch is set where the session is an imagined one.
	scratch, dryRun bool
	// replay is set where the session is a recorded one.
	replay  *Replay
	notices []string
	// returns gives back the rules that were borrowed.
	returns []func()
}

// begin opens the event's session. On an error the run has an empty one.
func (e *Engine) begin(event Event) (*run, error) {
	opened, err := session.Scratch(), errNoHome
	if e.options.StateDir != "" {
		var locked *session.Session
		if locked, err = session.Open(e.options.StateDir, event.Session); err == nil {
			opened = locked
		}
	}
	return e.beginWith(event, opened), err
}

// beginWith fixes a session's host and workspace at its first event, because a
// host's cwd follows the agent's cd.
func (e *Engine) beginWith(event Event, s *session.Session) *run {
	if event.Cwd == "" {
		event.Cwd = cmp.Or(s.Fact("workspace"), absolute("."))
	}
	if s.Fact("workspace") == "" {
		s.SetFact("id", event.Session)
		s.SetFact("host", event.Host)
		s.SetFact("workspace", Workspace(event.Cwd))
	}
	if event.Model != "" {
		s.SetFact("model/"+event.Agent, event.Model)
	} else {
		event.Model = cmp.Or(s.Fact("model/"+event.Agent), s.Fact("model/"))
	}
	noteClock(s, e.options.Now())
	return &run{Engine: e, event: event, session: s, workspace: s.Fact("workspace")}
}

func (r *run) close() {
	r.session.Close()
	for _, giveBack := range r.returns {
		giveBack()
	}
}

func (r *run) newContext(layers []pack.Layer) (*script.Context, error) {
	rules, giveBack := r.borrow(layers, r.dryRun)
	r.returns = append(r.returns, giveBack)
	situation := script.Situation{
		Runtime: rules,
		Session: r.session,
		World: starlib.World{
			Workspace: r.workspace, Cwd: r.event.Cwd, UserHome: r.userHome,
			Now: r.options.Now(), Getenv: r.getenv,
		},
		Event: string(r.event.Kind), Host: r.event.Host, SessionID: r.event.Session, Agent: r.event.Agent,
		Model: r.event.Model, PermissionMode: r.event.PermissionMode,
		GuardHome: r.options.Home, StateDir: r.options.StateDir, Version: Version, RulesDirs: r.options.Rules,
		ClockSteps: clockSteps(r.session), Scratch: r.scratch, DryRun: r.dryRun,
	}
	if r.replay != nil {
		r.replay.relocate(&situation)
	}
	return script.NewContext(situation)
}

func (r *run) getenv(name string) string {
	if r.event.Env == nil {
		return r.options.Getenv(name)
	}
	for variable, value := range r.event.Env {
		if variable == name || runtime.GOOS == "windows" && strings.EqualFold(variable, name) {
			return value
		}
	}
	return ""
}

// outcome is how a run's evaluations ended.
type outcome struct {
	// evaluation is the last one, which failed if err is set.
	*evaluation
	Decision
	err error
}

// evaluate tries the event until a pack gets through it. When what the gates rest
// on fails, it drops the highest layer of rules and starts again: an author's
// slip then neither locks the agent out nor lets a call through.
func (r *run) evaluate(deadline time.Time, gatesOnly bool, onGates func(cleared bool)) outcome {
	inForce := r.layersInForce()
	layers := inForce
	var first error
	var blamed pack.Layer
	for {
		rest, dropped, canRetry := withoutTopRules(layers)
		ctx, err := r.newContext(layers)
		result := outcome{evaluation: &evaluation{ctx: ctx, deadline: deadline, gatesOnly: gatesOnly, onGates: onGates}, err: err}
		result.commitsDry = r.replay != nil
		if canRetry {
			result.deadline = time.Now().Add(time.Until(deadline) / 2)
		}
		undo := r.session.Checkpoint()
		if err == nil {
			result.Decision, result.err = result.decide(r.event)
		}
		if result.err == nil {
			if first != nil {
				r.reportFault(ctx, "layer-failed", script.Locate(first).Error(), blamed.Digest(),
					fmt.Sprintf("The %s rules failed, so the rules beneath them decided", blamed.Name))
			}
			r.reportRules(result.evaluation, inForce)
			return result
		}
		undo()
		ctx.Records, ctx.Notices = nil, nil
		if !canRetry {
			return result
		}
		layers, blamed, first = rest, dropped, result.err
	}
}
