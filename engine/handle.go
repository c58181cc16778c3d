package engine

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/focus-guard/focus-guard/engine/audit"
	"github.com/focus-guard/focus-guard/engine/internal/script"
	"github.com/focus-guard/focus-guard/engine/internal/session"
	"github.com/focus-guard/focus-guard/internal/pace"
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
	answers := make(chan Decision, 1)
	var standby atomic.Pointer[Decision]
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				answers <- e.abandon(standby.Load(), event, fmt.Errorf("internal error: %v", cause))
			}
		}()
		answers <- e.handle(event, standby.Store)
	}()
	late := time.NewTimer(answerTime)
	defer late.Stop()
	select {
	case decision := <-answers:
		return decision
	case <-late.C:
		return e.abandon(standby.Load(), event, errors.New("it ran out of time"))
	}
}

// abandon returns the answer that was standing by when a fault struck, and logs
// the fault if that is quick.
func (e *Engine) abandon(standby *Decision, event Event, fault error) Decision {
	logged := make(chan error, 1)
	go func() {
		now := e.options.Now()
		logged <- audit.Append(Workspace(event.Cwd), audit.Record{
			Time: now, Session: event.Session, Seq: audit.NewSeq(now), Action: gateFailed, Trigger: gateFailed, Evidence: fault.Error(),
		})
	}()
	select {
	case <-logged:
	case <-time.After(lastWordTime):
	}
	if standby == nil {
		return unjudged(event, fault)
	}
	decision := *standby
	decision.Notice = prefix + "The guard did not finish with this event: " + fault.Error()
	return decision
}

// unjudged is the answer when the gates could not be heard.
func unjudged(event Event, fault error) Decision {
	cause := script.Locate(fault).Error()
	if event.Kind != PreTool {
		return Decision{Action: Pass, Notice: prefix + "This event passed unchecked: " + cause}
	}
	return Decision{Action: Deny, Reason: prefix + "This call could not be checked, so it was not run: " + cause +
		". Make it smaller or simpler, or tell the user."}
}

func (e *Engine) handle(event Event, standBy func(*Decision)) Decision {
	deadline := time.Now().Add(ruleTime)
	onGates := func(cleared bool) {
		if cleared {
			standBy(&Decision{Action: Pass})
		}
	}
	s, stateErr := e.sit(event)
	defer s.close()
	var h hearing
	if stateErr == nil {
		if earlier, delivered := s.alreadyDelivered(); delivered {
			s.session.Save()
			return earlier
		}
		h = s.hear(deadline, false, onGates)
		h.settle(event)
		s.noteDelivery(h.Decision)
		stateErr = s.session.Save()
	}
	if stateErr != nil {
		// What was decided on state that is not kept cannot stand: a grant
		// would be spent for ever, and a send-back repeated for ever.
		s.session = s.statelessSession()
		h = s.hear(deadline, true, onGates)
		h.settle(event)
		s.withoutState(&h, stateErr)
	}
	standBy(&h.Decision)
	decision := h.Decision
	decision.Notice = s.conclude(h.ctx)
	return decision
}

// settle turns a failed hearing into its outcome and its record.
func (h *hearing) settle(event Event) {
	if h.err == nil {
		return
	}
	h.Decision = unjudged(event, h.err)
	record := h.ctx.NewRecord(gateFailed, script.Locate(h.err).Error())
	if h.Action == Deny {
		record.Details["outcome"], record.Details["tool"] = string(Deny), event.Tool.Name
	} else {
		h.ctx.Notices = append(h.ctx.Notices, strings.TrimPrefix(h.Notice, prefix))
	}
	h.ctx.Records = append(h.ctx.Records, record)
}

// statelessSession keeps only the language of the session that failed.
func (s *sitting) statelessSession() *session.Session {
	empty := session.Scratch()
	empty.SetFact("language", s.session.Fact("language"))
	s.session.Close()
	return empty
}

func (s *sitting) withoutState(h *hearing, cause error) {
	s.notices = append(s.notices, "Only the high-risk gate is in force, because the session's state cannot be kept: "+cause.Error())
	switch h.Action {
	case SendBack:
		h.Decision = Decision{Action: Pass}
	case Deny:
		h.Reason += " No approval can take effect until the user mends this: " + cause.Error()
	}
}
