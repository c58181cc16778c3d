package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/engine/internal/pack"
	"github.com/focus-guard/focus-guard/engine/internal/script"
	"github.com/focus-guard/focus-guard/starlib"
)

// The rule files that the engine calls by name.
const (
	eventScript   = "event.star"
	decideScript  = "decide.star"
	explainScript = "explain.star"
	redactScript  = "lib/redact.star"
)

// statuteSteps bounds each handler of a statute that is no gate. Steps, unlike
// time, do not depend on how busy the machine is.
const statuteSteps = 20_000_000

// trial is one pass of an event through one pack.
type trial struct {
	ctx      *script.Context
	deadline time.Time
	// gatesOnly leaves out the statutes that need state.
	gatesOnly bool
	// onGates is told, once the gates have been heard, whether they let the call by.
	onGates func(cleared bool)

	subject  starlark.Value
	findings []starlark.Value
	verdict  starlark.Value
	skipped  []skippedStatute
}

type skippedStatute struct {
	name    string
	problem pack.Problem
}

// run returns an error only for a failure of what the gates rest on.
func (t *trial) run(event Event) (Decision, error) {
	var err error
	if t.subject, err = t.callRule(eventScript, "describe", t.ctx, eventValue(event)); err != nil || t.subject == starlark.None {
		return Decision{Action: Pass}, err
	}
	t.subject.Freeze()
	for _, gate := range []bool{true, false} {
		for _, phase := range []string{script.Update, script.Check} {
			if err := t.runPhase(phase, func(s pack.Statute) bool { return s.Gate == gate }); err != nil {
				return Decision{}, err
			}
		}
		if gate {
			t.onGates(!slices.ContainsFunc(t.findings, script.Refuses))
		}
	}
	if t.verdict, err = t.callRule(decideScript, "decide", t.ctx, t.subject, starlark.NewList(t.findings)); err != nil {
		return Decision{}, err
	}
	t.verdict.Freeze()
	decision, err := decisionOf(t.verdict)
	if err != nil || t.ctx.DryRun {
		return decision, err
	}
	return decision, t.runPhase(script.Commit, func(pack.Statute) bool { return true })
}

// callRule calls a pure function. One whose file the pack lacks returns None.
func (t *trial) callRule(file, name string, args ...starlark.Value) (starlark.Value, error) {
	function, err := t.ctx.Runtime.Function(file, name)
	if function == nil {
		return starlark.None, err
	}
	return t.ctx.Run(script.Job{Deadline: t.deadline}, function, args...)
}

// runPhase runs the handlers that apply. It loads no other handler's file.
func (t *trial) runPhase(phase string, chosen func(pack.Statute) bool) error {
	for _, handler := range t.ctx.Runtime.Handlers(t.ctx.Event) {
		statute := handler.Statute
		if handler.Phase != phase || !chosen(statute) || t.gatesOnly && !statute.Gate || t.hasSkipped(statute.Name) {
			continue
		}
		applies, err := t.passesFilter(handler)
		if applies {
			var mode string
			if mode, err = t.modeOf(statute); err != nil {
				return err
			}
			if mode != "off" {
				err = t.runHandler(handler, mode)
			}
		}
		if err != nil && statute.Gate {
			return err
		}
		if err != nil {
			t.skipped = append(t.skipped, skippedStatute{statute.Name, script.Locate(err)})
		}
	}
	return nil
}

// passesFilter looks at the subject and, for a commit handler, at the decision.
func (t *trial) passesFilter(handler pack.Registered) (bool, error) {
	if handler.Filter == "" {
		return true, nil
	}
	for name := range strings.SplitSeq(handler.Filter, "|") {
		value := field(t.subject, name)
		if value == nil {
			value = field(t.verdict, name)
		}
		if value == nil {
			at := pack.Position{File: "rules/" + handler.Statute.Script}
			return false, pack.Problem{Position: at, Message: fmt.Sprintf("the filter %q names nothing that %s has", name, handler.Event)}
		}
		if value.Truth() {
			return true, nil
		}
	}
	return false, nil
}

func (t *trial) modeOf(statute pack.Statute) (string, error) {
	key := script.ModeKey{Statute: statute.Name, Profile: t.ctx.Profile()}
	if statute.EnableEnv != "" {
		key.Variable = t.ctx.World.Getenv(statute.EnableEnv)
	}
	if mode, known := t.ctx.Runtime.Modes[key]; known {
		return mode, nil
	}
	result, err := t.callRule(decideScript, "mode_of", t.ctx, starlib.Struct(starlark.StringDict{
		"name":       starlark.String(statute.Name),
		"gate":       starlark.Bool(statute.Gate),
		"core":       starlark.Bool(statute.Core),
		"default":    starlark.String(statute.Default),
		"enable_env": starlark.String(statute.EnableEnv),
	}))
	if err != nil {
		return "", err
	}
	mode, _ := starlark.AsString(result)
	t.ctx.Runtime.Modes[key] = cmp.Or(mode, statute.Default)
	return t.ctx.Runtime.Modes[key], nil
}

func (t *trial) runHandler(handler pack.Registered, mode string) error {
	function, err := t.ctx.Runtime.Handler(handler)
	if err != nil {
		return err
	}
	job := script.Job{
		Origin:    script.Origin{Statute: handler.Statute.Name, Mode: mode, Gate: handler.Statute.Gate},
		MayChange: handler.Phase != script.Check,
		Deadline:  t.deadline,
	}
	if !job.Gate {
		// Slow statutes must always leave some time for decide.
		job.MaxSteps, job.Deadline = statuteSteps, time.Now().Add(time.Until(t.deadline)*2/3)
	}
	if handler.Phase == script.Commit {
		_, err := t.ctx.Run(job, function, t.ctx, t.subject, t.verdict)
		return script.Blame(function, err)
	}
	result, err := t.ctx.Run(job, function, t.ctx, t.subject)
	if err == nil {
		var findings []starlark.Value
		findings, err = script.Findings(result)
		t.findings = append(t.findings, findings...)
	}
	return script.Blame(function, err)
}

func (t *trial) hasSkipped(statute string) bool {
	return slices.ContainsFunc(t.skipped, func(s skippedStatute) bool { return s.name == statute })
}
