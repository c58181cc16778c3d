package replay

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/cmd/internal/replay/disk"
	"github.com/focus-guard/focus-guard/cmd/internal/replay/recording"
	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/audit"
)

// The actions of an intervention, beside those of a decision.
const (
	fuse engine.Action = "fuse"
	note engine.Action = "note"
)

// intervention is one thing that the guard would have done.
type intervention struct {
	Session string        `json:"session"`
	Action  engine.Action `json:"action"`
	Statute string        `json:"statute"`
	Subject string        `json:"subject"`
	// Was is the action without the rules of --against.
	Was engine.Action `json:"was,omitempty"`
	// Approval is set where the person would have been asked.
	Approval  bool   `json:"approval,omitempty"`
	Record    string `json:"record,omitempty"`
	Signature string `json:"signature,omitempty"`
	Agent     string `json:"agent,omitempty"`
	Reason    string `json:"reason,omitempty"`
	File      string `json:"file"`
	Line      int    `json:"line"`

	step int
}

// player plays sessions through one set of rules.
type player struct {
	engine   *engine.Engine
	meanings trail.Meanings
	// rulesOf is the workspace whose rules are in force, or "" for each session's own.
	rulesOf string
	without []string
	reports bool
}

// playing is one session in a player.
type playing struct {
	*player
	steps  []recording.Step
	replay *engine.Replay
	disk   *disk.Disk
	// calls holds, for the steps that begin and end a call, what it did.
	calls []*disk.Call
	*outcome
}

// outcome is all that is kept of a session once it has been played.
type outcome struct {
	tasks, callCount int
	interventions    []intervention
	faults           []error
	// events is filled only for the report.
	events []*trail.Event
}

func (p *player) play(session recording.Session) *outcome {
	workspace := workspaceOf(session.Steps)
	home := homeAbove(workspace)
	s := &playing{player: p, outcome: &outcome{}, steps: session.Steps, disk: disk.New(session.Steps[0].At, workspace)}
	s.replay = p.engine.NewReplay(engine.ReplayOptions{
		Workspace: workspace, UserHome: home, StandIns: s.disk.StandIns(),
		RulesOf: cmp.Or(p.rulesOf, workspace), Without: p.without,
	})
	s.disk.Lay(s.describeCalls())
	for i := range s.steps {
		s.playStep(i)
	}
	return s.outcome
}

// workspaceOf takes the first folder, since a recording does not say where the repository's root is.
func workspaceOf(steps []recording.Step) string {
	for _, step := range steps {
		if step.Cwd != "" {
			return path.Clean(strings.ReplaceAll(strings.TrimPrefix(step.Cwd, `\\?\`), `\`, "/"))
		}
	}
	return "/workspace"
}

// homeAbove returns the home folder that a workspace lies in, or "".
func homeAbove(workspace string) string {
	parts := strings.Split(workspace, "/")
	switch {
	case len(parts) > 2 && (parts[1] == "home" || parts[1] == "Users"):
		return strings.Join(parts[:3], "/")
	case len(parts) > 1 && parts[1] == "root":
		return "/root"
	}
	return ""
}

// describeCalls joins each call to its result, and asks the rules what it did to files.
func (s *playing) describeCalls() (calls []*disk.Call) {
	type key struct{ agent, tool, id string }
	open := map[key]*disk.Call{}
	s.calls = make([]*disk.Call, len(s.steps))
	for i, step := range s.steps {
		if step.Kind != engine.PreTool && step.Kind != engine.PostTool {
			continue
		}
		name := key{step.Agent, step.Tool.Name, step.Tool.ID}
		call := open[name]
		if call == nil || step.Kind == engine.PreTool {
			call = &disk.Call{}
			// A call that cannot be described fails again when it is judged, and is reported then.
			_ = s.call(step, "replay-effects", map[string]any{"tool": step.Tool.Name, "args": step.Tool.Args}, call)
			open[name], calls = call, append(calls, call)
		}
		if s.calls[i] = call; step.Kind == engine.PostTool {
			call.Succeeded = !step.Tool.Failed && !step.FailedUnseen
			call.Result, call.Before = step.Tool.Result, step.Before
			delete(open, name)
		}
	}
	return calls
}

func (s *playing) call(step recording.Step, command string, args map[string]any, result any) error {
	caller := engine.Caller{Host: step.Host, Session: step.Session, Agent: step.Agent, Cwd: step.Cwd}
	return s.replay.Call(caller, command, args, result)
}

func (s *playing) playStep(i int) {
	step := s.steps[i]
	switch step.Kind {
	case engine.PreTool:
		s.callCount++
		s.disk.Begin(s.calls[i], step.At)
	case engine.PostTool:
		s.disk.Finish(s.calls[i], step.At.Add(-1)) // while the call still ran
	}
	decision, records := s.replay.Handle(step.Event, step.At)
	if len(records) > 0 && (s.reports || decision.Action != engine.Pass || slices.ContainsFunc(records, s.isNotable)) {
		records = s.replay.Redact(records)
	}
	for _, record := range records {
		s.takeRecord(i, record, decision.Action)
	}
	if decision.Action != engine.Pass {
		s.takeRefusal(i, decision, records)
	} else if decision.Context != "" && step.Kind != engine.SessionStart {
		s.takeNote(i, decision.Context)
	}
}

func (s *playing) takeNote(i int, text string) {
	said := s.replay.Redact([]audit.Record{{Evidence: text}})[0].Evidence
	s.add(i, intervention{Action: note, Subject: cmp.Or(s.steps[i].Tool.Name, string(s.steps[i].Kind)), Reason: said})
}

// isNotable reports whether the record's text may be shown although nothing was refused.
func (s *playing) isNotable(record audit.Record) bool {
	return isFault(record) || s.meanings.Of(record.Action).Kind == "penalty"
}

func isFault(record audit.Record) bool {
	return record.Action == "statute-failed" || record.Action == "layer-failed" || record.Action == "gate-failed"
}

func (s *playing) takeRecord(i int, record audit.Record, action engine.Action) {
	isInACall := s.steps[i].Kind == engine.PostTool || s.steps[i].Kind == engine.PreTool && action == engine.Pass
	if s.reports {
		s.events = append(s.events, trail.NewEvent(audit.Entry{Record: record, Version: 1}, s.meanings))
	}
	switch kind := s.meanings.Of(record.Action).Kind; {
	case kind == "task" && s.steps[i].Agent == "":
		s.tasks++
	case kind == "penalty" && isInACall && record.Details["outcome"] == nil:
		statute, _ := record.Details["statute"].(string)
		s.add(i, intervention{Action: fuse, Statute: statute, Subject: record.Evidence, Record: record.Action})
	case isFault(record):
		s.faults = append(s.faults, fmt.Errorf("a rule failed: %s", record.Evidence))
	}
}

func (s *playing) takeRefusal(i int, decision engine.Decision, records []audit.Record) {
	found := intervention{
		Action: decision.Action, Statute: decision.Statute, Signature: decision.Signature, Reason: decision.Reason,
	}
	for _, record := range records {
		if record.Details["outcome"] == string(decision.Action) {
			found.Record, found.Subject = record.Action, record.Evidence
			found.Approval = s.meanings.Of(record.Action).Kind == "request"
			found.Reason, _ = record.Details["reason"].(string) // the same, without secrets
		}
	}
	subject := cmp.Or(found.Subject, s.steps[i].Text, s.steps[i].Tool.Name)
	if call := s.calls[i]; call != nil {
		subject = cmp.Or(call.Command, subject)
	}
	if err := s.call(s.steps[i], "replay-carry-on", map[string]any{"subject": subject}, &found.Subject); err != nil {
		s.faults = append(s.faults, fmt.Errorf("penalties may pile up, because they cannot be reset: %w", err))
	}
	s.add(i, found)
}

func (s *playing) add(i int, found intervention) {
	step := s.steps[i]
	found.Session, found.Agent = step.Session, step.Agent
	found.File, found.Line, found.step = step.Place.File, step.Place.Line, i
	s.interventions = append(s.interventions, found)
}
