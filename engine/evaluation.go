package engine

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/engine/internal/pack"
	"github.com/focus-guard/focus-guard/engine/internal/script"
)

// The rule files that the engine calls by name.
const (
	eventScript   = layer.EventScript
	decideScript  = script.DecideScript
	explainScript = "explain.star"
	redactScript  = "base/redact.star"
)

// statuteSteps bounds each handler of a statute that is no gate. Steps, unlike
// time, do not depend on how busy the machine is.
const statuteSteps = 20_000_000

// evaluation is one pass of an event through one pack.
type evaluation struct {
	ctx      *script.Context
	deadline time.Time
	// gatesOnly leaves out the statutes that need state.
	gatesOnly bool
	// replay is set for a recorded session, whose commit handlers run although it is a dry run.
	replay *Replay
	// onGates is told, once the gates have run, whether they let the call by.
	onGates func(cleared bool)

	subject starlark.Value
	verdict starlark.Value
	skipped []skippedStatute
	// untried names the statutes that apply, but that an imagined session cannot try.
	untried []string
}

type skippedStatute struct {
	name    string
	problem layer.Problem
}

// decide returns an error only for a failure of what the gates rest on.
func (ev *evaluation) decide(event Event) (Decision, error) {
	var err error
	ev.subject, err = ev.callRule(eventScript, "describe", ev.ctx, eventValue(event))
	if err != nil || ev.subject == starlark.None {
		return Decision{Action: Pass}, err
	}
	ev.subject.Freeze()
	for _, gate := range []bool{true, false} {
		for _, phase := range []string{script.Update, script.Check} {
			if err := ev.runPhase(phase, func(s pack.Statute) bool { return s.Gate == gate }); err != nil {
				return Decision{}, err
			}
		}
		if gate {
			ev.onGates(!slices.ContainsFunc(ev.ctx.Findings, script.Refuses))
		}
	}
	if ev.verdict, err = ev.callRule(decideScript, "decide", ev.ctx, ev.subject, ev.findings()); err != nil {
		return Decision{}, err
	}
	ev.verdict.Freeze()
	decision, err := decisionOf(ev.verdict)
	if err != nil || ev.ctx.DryRun && ev.replay == nil || event.Rehearsal && decision.Action == Pass {
		return decision, err
	}
	return decision, ev.runPhase(script.Commit, func(pack.Statute) bool { return true })
}

func (ev *evaluation) findings() *starlark.List {
	return starlark.NewList(slices.Clone(ev.ctx.Findings))
}

// callRule calls a pure function. One whose file the pack lacks returns None.
func (ev *evaluation) callRule(file, name string, args ...starlark.Value) (starlark.Value, error) {
	function, err := ev.ctx.Runtime.Function(file, name)
	if function == nil {
		return starlark.None, err
	}
	return ev.ctx.Run(script.Job{Deadline: ev.deadline}, function, args...)
}

// runPhase runs the handlers that apply. It loads no other handler's file.
func (ev *evaluation) runPhase(phase string, chosen func(pack.Statute) bool) error {
	for _, handler := range ev.ctx.Runtime.Handlers(ev.ctx.Event) {
		statute := handler.Statute
		if handler.Phase != phase || !chosen(statute) || ev.gatesOnly && !statute.Gate || ev.hasSkipped(statute.Name) {
			continue
		}
		if ev.replay != nil && slices.Contains(ev.replay.options.Without, statute.Name) {
			continue
		}
		applies, err := ev.passesFilter(handler)
		if applies {
			var mode string
			if mode, err = ev.ctx.ModeOf(statute, ev.deadline); err != nil {
				return err
			}
			switch {
			case mode == "off":
			case statute.NeedsSession && ev.ctx.Scratch:
				ev.untried = append(ev.untried, statute.Name)
			default:
				err = ev.runHandler(handler, mode)
			}
		}
		if err != nil && statute.Gate {
			return err
		}
		if err != nil {
			ev.skipped = append(ev.skipped, skippedStatute{statute.Name, script.Locate(err)})
		}
	}
	return nil
}

// passesFilter looks at the subject, at the session's state and, for a commit handler, at the decision.
func (ev *evaluation) passesFilter(handler pack.Registered) (bool, error) {
	if handler.Filter == "" {
		return true, nil
	}
	wanted, unwanted, excepts := strings.Cut(handler.Filter, script.UnlessFilter)
	if excepts && isTrue(field(ev.subject, unwanted)) {
		return false, nil
	}
	for name := range strings.SplitSeq(wanted, "|") {
		if section, ofState := strings.CutPrefix(name, script.StateFilter); ofState {
			section, list, isShared := strings.Cut(section, script.SharedFilter)
			if ev.ctx.HasChanged(section) && (!isShared || ev.ctx.Shares(section, list, field(ev.subject, list))) {
				return true, nil
			}
			continue
		}
		value := field(ev.subject, name)
		if value == nil {
			value = field(ev.verdict, name)
		}
		if value == nil && ev.ctx.Runtime.Pack.RowsWith("subject", "fields", name) != nil {
			continue // a layer describes this event itself, and lacks a newer field
		}
		if value == nil {
			at := layer.Position{File: "rules/" + handler.Statute.Script}
			complaint := fmt.Sprintf("the filter %q names nothing that %s has", name, handler.Event)
			return false, layer.Problem{Position: at, Message: complaint}
		}
		if value.Truth() {
			return true, nil
		}
	}
	return false, nil
}

func isTrue(value starlark.Value) bool { return value != nil && bool(value.Truth()) }

func (ev *evaluation) runHandler(handler pack.Registered, mode string) error {
	function, err := ev.ctx.Runtime.Handler(handler)
	if err != nil {
		return err
	}
	job := script.Job{
		Origin:    script.Origin{Statute: handler.Statute.Name, Mode: mode, Gate: handler.Statute.Gate},
		MayChange: handler.Phase != script.Check,
		Deadline:  ev.deadline,
	}
	if !job.Gate {
		// Slow statutes must always leave some time for decide.
		job.MaxSteps, job.Deadline = statuteSteps, time.Now().Add(time.Until(ev.deadline)*2/3)
	}
	if handler.Phase == script.Commit {
		_, err := ev.ctx.Run(job, function, ev.ctx, ev.subject, ev.verdict)
		return script.Blame(function, err)
	}
	result, err := ev.ctx.Run(job, function, ev.ctx, ev.subject)
	if err == nil {
		var findings []starlark.Value
		findings, err = script.Findings(result)
		ev.ctx.Findings = append(ev.ctx.Findings, findings...)
	}
	return script.Blame(function, err)
}

func (ev *evaluation) hasSkipped(statute string) bool {
	return slices.ContainsFunc(ev.skipped, func(s skippedStatute) bool { return s.name == statute })
}
