package engine

import (
	"path"
	"path/filepath"
	"time"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/engine/internal/script"
	"github.com/focus-guard/focus-guard/engine/internal/session"
	"github.com/focus-guard/focus-guard/internal/audit"
	"github.com/focus-guard/focus-guard/starlib"
)

// ReplayOptions describes the machine on which a session was recorded.
type ReplayOptions struct {
	// Workspace and UserHome are as the recording spells them, and are never looked at.
	Workspace, UserHome string
	// RulesOf is the workspace whose trusted rules are in force.
	RulesOf string
	// Without names statutes that need not run.
	Without []string
	// StandIns answer for the builtins that would look at this machine.
	StandIns starlib.StandIns
}

// Replay is one recorded session. It keeps its state in memory, and writes nothing.
type Replay struct {
	engine  *Engine
	options ReplayOptions
	layers  []layer.Layer
	session *session.Session
	now     time.Time
}

// NewReplay starts a session under the rules that are in force now.
func (e *Engine) NewReplay(options ReplayOptions) *Replay {
	p := &Replay{engine: e, options: options, layers: e.layers(options.RulesOf), session: session.Scratch()}
	p.session.SetFact("workspace", options.Workspace)
	return p
}

// Handle decides an event that happened at a time, and returns the records that
// it would have logged. They still hold any secrets; see Redact.
func (p *Replay) Handle(event Event, at time.Time) (Decision, []audit.Record) {
	p.now = at
	r := p.begin(event)
	defer r.close()
	result := r.evaluate(time.Now().Add(ruleTime), false, func(bool) {})
	result.recordFailure(event)
	p.session.Settle()
	return result.Decision, result.ctx.Records
}

// Redact returns records as the log would hold them. Most are never shown, so Handle leaves this out.
func (p *Replay) Redact(records []audit.Record) []audit.Record {
	r := p.begin(Event{Kind: "command"})
	defer r.close()
	ctx := r.newContext(p.layers)
	ctx.Records = records
	return redacted(ctx)
}

// Call runs a command that the rules declare, and drops its records. args is decoded JSON.
func (p *Replay) Call(caller Caller, command string, args map[string]any, result any) error {
	r := p.begin(caller.event())
	defer r.close()
	_, value, err := r.call(command, args, nil)
	if err != nil {
		return err
	}
	return script.Export(value, result)
}

func (p *Replay) begin(event Event) *run {
	r := p.engine.beginWith(event, p.session)
	r.dryRun, r.replay = true, p
	return r
}

// relocate moves a situation from this machine and moment to the recorded ones.
func (p *Replay) relocate(s *script.Situation) {
	s.World.Now, s.World.StandIns = p.now, p.options.StandIns
	if home := p.options.UserHome; home != "" && home != filepath.ToSlash(s.World.UserHome) {
		s.World.UserHome, s.GuardHome = home, path.Join(home, ".focus-guard")
		s.StateDir = path.Join(s.GuardHome, "state")
	}
}

// layersInForce are fixed for a replay, which reads them once.
func (r *run) layersInForce() []layer.Layer {
	if r.replay != nil {
		return r.replay.layers
	}
	return r.layers(r.workspace)
}
