package engine

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/focus-guard/focus-guard/engine/internal/script"
	"github.com/focus-guard/focus-guard/engine/internal/session"
	"github.com/focus-guard/focus-guard/internal/audit"
	"github.com/focus-guard/focus-guard/internal/pace"
	"github.com/focus-guard/focus-guard/internal/plaintext"
	"github.com/focus-guard/focus-guard/internal/stack"
)

// A host lets the call through if its hook is late, so these stay well inside its timeout.
const (
	// ruleTime is when Starlark is cancelled.
	ruleTime = 6 * time.Second * pace.Slowdown
	// answerTime is when Handle answers even though a builtin or the disk hangs.
	answerTime   = 8 * time.Second * pace.Slowdown
	lastWordTime = 500 * time.Millisecond
)

const gateFailed = "gate-failed"

// prefix begins what the engine itself says, as it does the rules' messages.
const prefix = "[FocusGuard] "

// Handle decides an event, records it in its session and writes the audit log.
// It always answers in time: a call that the gates could not judge is denied,
// any other fault lets the event pass, and Decision.Notice names the fault.
func (e *Engine) Handle(event Event) Decision {
	decision := e.answerInTime(event)
	for _, said := range []*string{&decision.Reason, &decision.Context, &decision.Notice} {
		*said = plaintext.Inert(*said)
	}
	return decision
}

func (e *Engine) answerInTime(event Event) Decision {
	answers := make(chan Decision, 1)
	var w watchdog
	late := time.NewTimer(answerTime) // first, or another thread takes the goroutine while this one is busy
	defer late.Stop()
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				answers <- e.answerAfterFault(w.giveUp(), event, fmt.Errorf("internal error: %v", cause))
			}
		}()
		stack.GrowForRules()
		answers <- e.decideAndRecord(event, &w)
	}()
	select {
	case decision := <-answers:
		return decision
	case <-late.C:
		return e.answerAfterFault(w.giveUp(), event, errors.New("it ran out of time"))
	}
}

// answerAfterFault returns the answer that was ready when a fault struck, and logs
// the fault if that is quick.
func (e *Engine) answerAfterFault(fallback *Decision, event Event, fault error) Decision {
	logged := make(chan error, 1)
	go func() {
		now := e.options.Now()
		logged <- e.appendUnaided(Workspace(event.Cwd), audit.Record{
			Time: now, Session: event.Session, Seq: audit.NewSeq(now),
			Action: gateFailed, Trigger: gateFailed, Evidence: fault.Error(),
		})
	}()
	select {
	case <-logged:
	case <-time.After(lastWordTime):
	}
	if fallback == nil {
		return uncheckedAnswer(event, fault)
	}
	decision := *fallback
	decision.Notice = prefix + "The guard did not finish with this event: " + fault.Error()
	return decision
}

// uncheckedAnswer is the answer when the gates could not run.
func uncheckedAnswer(event Event, fault error) Decision {
	cause := script.Locate(fault).Error()
	if event.Kind != PreTool {
		return Decision{Action: Pass, Notice: prefix + "This event passed unchecked: " + cause}
	}
	return Decision{Action: Deny, Reason: prefix + "This call could not be checked, so it was not run: " + cause +
		". Make it smaller or simpler, or tell the user."}
}

func (e *Engine) decideAndRecord(event Event, w *watchdog) Decision {
	deadline := time.Now().Add(ruleTime)
	onGates := func(cleared bool) {
		if cleared {
			w.setFallback(&Decision{Action: Pass})
		}
	}
	r, stateErr := e.begin(event)
	defer r.close()
	w.watch(r.session)
	var result outcome
	if stateErr == nil {
		var earlier Decision
		var delivered bool
		stateErr = r.saveAfter(func() error {
			if earlier, delivered = r.alreadyDelivered(); !delivered {
				result = r.evaluate(deadline, false, onGates)
				result.recordFailure(event)
				r.noteDelivery(result.Decision)
			}
			return nil
		})
		if delivered {
			return earlier
		}
	}
	if w.hasGivenUp() {
		return Decision{} // Handle has answered, and has logged why
	}
	if stateErr != nil {
		// What was decided on state that is not kept cannot stand: a grant
		// would be spent for ever, and a send-back repeated for ever.
		r.session, r.notices = r.statelessSession(), nil
		result = r.evaluate(deadline, true, onGates)
		result.recordFailure(event)
		r.withoutState(&result, stateErr)
	}
	w.setFallback(&result.Decision)
	decision := result.Decision
	decision.Notice = r.writeAudit(result.ctx)
	return decision
}

// recordFailure gives a failed outcome its decision and its audit record.
func (result *outcome) recordFailure(event Event) {
	if result.err == nil {
		return
	}
	result.Decision = uncheckedAnswer(event, result.err)
	record := result.ctx.NewRecord(gateFailed, script.Locate(result.err).Error())
	if result.Action == Deny {
		record.Details["outcome"], record.Details["tool"] = string(Deny), event.Tool.Name
	} else {
		result.ctx.Notices = append(result.ctx.Notices, strings.TrimPrefix(result.Notice, prefix))
	}
	result.ctx.Records = append(result.ctx.Records, record)
}

// statelessSession keeps only the language of the session that failed.
func (r *run) statelessSession() *session.Session {
	empty := session.Scratch()
	empty.SetFact("language", r.session.Fact("language"))
	r.session.Close()
	return empty
}

func (r *run) withoutState(result *outcome, cause error) {
	r.notices = append(r.notices,
		"Only the high-risk gate is in force, because the session's state cannot be kept: "+cause.Error())
	switch result.Action {
	case SendBack:
		result.Decision = Decision{Action: Pass}
	case Deny:
		result.Reason += " No approval can take effect until the user mends this: " + cause.Error()
	}
}
