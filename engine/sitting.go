package engine

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/focus-guard/focus-guard/engine/internal/pack"
	"github.com/focus-guard/focus-guard/engine/internal/script"
	"github.com/focus-guard/focus-guard/engine/internal/session"
	"github.com/focus-guard/focus-guard/starlib"
)

var errNoHome = errors.New("there is no home folder to keep state in; set HOME or pass --home")

// sitting is the engine's work on one event or command: a session, its
// workspace, and what the person must be told.
type sitting struct {
	*Engine
	event     Event
	session   *session.Session
	workspace string
	// scratch is set where the session is an imagined one.
	scratch, dryRun bool
	notices         []string
	// returns gives back the rules that were borrowed.
	returns []func()
}

// sit opens the event's session. On an error the sitting has an empty one.
func (e *Engine) sit(event Event) (*sitting, error) {
	opened, err := session.Scratch(), errNoHome
	if e.options.StateDir != "" {
		var locked *session.Session
		if locked, err = session.Open(e.options.StateDir, event.Session); err == nil {
			opened = locked
		}
	}
	return e.sitWith(event, opened), err
}

// sitWith fixes a session's host and workspace at its first event, because a
// host's cwd follows the agent's cd.
func (e *Engine) sitWith(event Event, s *session.Session) *sitting {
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
	return &sitting{Engine: e, event: event, session: s, workspace: s.Fact("workspace")}
}

func (s *sitting) close() {
	s.session.Close()
	for _, giveBack := range s.returns {
		giveBack()
	}
}

func (s *sitting) newContext(layers []pack.Layer) (*script.Context, error) {
	runtime, giveBack := s.borrow(layers, s.dryRun)
	s.returns = append(s.returns, giveBack)
	return script.NewContext(script.Situation{
		Runtime: runtime,
		Session: s.session,
		World: starlib.World{
			Workspace: s.workspace, Cwd: s.event.Cwd, UserHome: s.userHome,
			Now: s.options.Now(), Getenv: s.options.Getenv,
		},
		Event: string(s.event.Kind), Host: s.event.Host, SessionID: s.event.Session, Agent: s.event.Agent,
		Model: s.event.Model, PermissionMode: s.event.PermissionMode,
		GuardHome: s.options.Home, StateDir: s.options.StateDir, Version: Version, RulesDirs: s.options.Rules,
		Scratch: s.scratch, DryRun: s.dryRun,
	})
}

// hearing is how a sitting's trials ended.
type hearing struct {
	// trial is the last one, which failed if err is set.
	*trial
	Decision
	err error
}

// hear tries the event until a pack gets through it. When what the gates rest
// on fails, it drops the highest layer of rules and starts again: an author's
// slip then neither locks the agent out nor lets a call through.
func (s *sitting) hear(deadline time.Time, gatesOnly bool, onGates func(cleared bool)) hearing {
	inForce := s.layers(s.workspace)
	layers := inForce
	var first error
	var blamed pack.Layer
	for {
		rest, dropped, canRetry := withoutTopRules(layers)
		ctx, err := s.newContext(layers)
		h := hearing{trial: &trial{ctx: ctx, deadline: deadline, gatesOnly: gatesOnly, onGates: onGates}, err: err}
		if canRetry {
			h.deadline = time.Now().Add(time.Until(deadline) / 2)
		}
		undo := s.session.Checkpoint()
		if err == nil {
			h.Decision, h.err = h.run(s.event)
		}
		if h.err == nil {
			if first != nil {
				s.reportFault(ctx, "layer-failed", script.Locate(first).Error(), blamed.Digest(),
					fmt.Sprintf("The %s rules failed, so the rules beneath them decided", blamed.Name))
			}
			s.reportRules(h.trial, inForce)
			return h
		}
		undo()
		ctx.Records, ctx.Notices = nil, nil
		if !canRetry {
			return h
		}
		layers, blamed, first = rest, dropped, h.err
	}
}
