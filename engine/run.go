package engine

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/engine/internal/script"
	"github.com/focus-guard/focus-guard/engine/internal/session"
	"github.com/focus-guard/focus-guard/engine/internal/storage"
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

	// These last through every attempt at the event.
	now    time.Time
	slow   starlib.SlowWork
	firsts []string
	// root is the folder of the workspace's files, once that is known.
	storageSetting string
	roots          storage.Roots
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

func (e *Engine) beginWith(event Event, s *session.Session) *run {
	r := &run{Engine: e, event: event, session: s, now: e.options.Now()}
	r.slow.Unlock = s.Lend
	r.noteEvent()
	return r
}

// noteEvent fixes a session's host and workspace at its first event, because a
// host's cwd follows the agent's cd.
func (r *run) noteEvent() {
	event, s := &r.event, r.session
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
	noteClock(s, r.options.Now())
	r.workspace = s.Fact("workspace")
}

// saveAfter does work and saves the session. Slow work gives up the session's
// lock; if another process then changes what it read, it is done again.
func (r *run) saveAfter(work func() error) error {
	for {
		if err := work(); err != nil {
			return err
		}
		if err := r.session.Save(); !errors.Is(err, session.ErrOvertaken) {
			return err
		}
		r.notices = nil
		r.slow.StartOver()
		r.noteEvent()
	}
}

func (r *run) close() {
	r.session.Close()
	for _, giveBack := range r.returns {
		giveBack()
	}
	r.slow.Wait()
}

func (r *run) newContext(layers []layer.Layer) *script.Context {
	source := r.source(layers, r.dryRun)
	source.BeforeCompiling = r.session.Lend
	rules, giveBack := r.borrow(source)
	r.returns = append(r.returns, giveBack)
	situation := script.Situation{
		Runtime: rules,
		Session: r.session,
		World: starlib.World{
			Workspace: r.workspace, Cwd: r.event.Cwd, UserHome: r.userHome, GuardHome: r.options.Home,
			Now: r.now, Getenv: r.getenv, Environ: r.environ, Slow: &r.slow,
			FindStorage: r.filesRoot, FindRecords: r.recordsRoot,
			StateDir: r.options.StateDir, FindStateDirs: r.stateDirs,
		},
		Event: string(r.event.Kind), Host: r.event.Host, SessionID: r.event.Session, Agent: r.event.Agent,
		Model: r.event.Model, PermissionMode: r.event.PermissionMode,
		GuardHome: r.options.Home, StateDir: r.options.StateDir, Version: Version, RulesDirs: r.options.Rules,
		ClockSteps: clockSteps(r.session), Scratch: r.scratch, DryRun: r.dryRun,
	}
	if r.replay != nil {
		r.replay.relocate(&situation)
	}
	ctx := script.NewContext(situation)
	r.storageSetting = ctx.StorageSetting()
	return ctx
}

func (r *run) environ() (variables []string) {
	if r.event.Env == nil {
		return r.options.Environ()
	}
	for name, value := range r.event.Env {
		variables = append(variables, name+"="+value)
	}
	return variables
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
// on fails, it leaves out the file to blame and starts again: an author's
// slip then neither locks the agent out nor lets a call through.
func (r *run) evaluate(deadline time.Time, gatesOnly bool, onGates func(cleared bool)) outcome {
	inForce := r.layersInForce()
	layers := inForce
	var faults []fault
	for {
		canRetry := layer.CanReduce(layers)
		ctx := r.newContext(layers)
		pending := &evaluation{ctx: ctx, deadline: deadline, gatesOnly: gatesOnly, onGates: onGates}
		result := outcome{evaluation: pending}
		result.replay = r.replay
		if canRetry {
			result.deadline = time.Now().Add(time.Until(deadline) / 2)
		}
		undo := r.session.Checkpoint()
		if result.Decision, result.err = result.decide(r.event); result.err == nil {
			for _, f := range faults {
				r.reportFault(ctx, inForce, f)
			}
			r.reportRules(result.evaluation, inForce)
			return result
		}
		undo()
		r.slow.StartOver()
		ctx.Records, ctx.Notices = nil, nil
		if !canRetry {
			return result
		}
		problem := script.Locate(result.err)
		var leftOut []string
		layers, leftOut = layer.Reduce(layers, append([]string{problem.File}, ctx.Running...))
		summary := fmt.Sprintf("A rule failed, so this event was decided without %s", strings.Join(leftOut, ", "))
		faults = append(faults, fault{layerFailed, summary, problem.Error(), problem.Position.String()})
	}
}
