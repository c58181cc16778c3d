package engine

import (
	"strconv"
	"strings"
	"time"
)

// When two registrations of the hook deliver each event, it must count once.
// Tool calls are told apart by their ids, so no call ever goes unjudged. Other
// events have none, and belong to the registration that holds the lease.
const (
	deliveryLease = 10 * time.Second
	recentCalls   = 64
)

// alreadyDelivered returns the answer to an event that another registration has
// delivered, or will.
func (s *sitting) alreadyDelivered() (Decision, bool) {
	tag, agent := s.event.Tag, s.event.Agent
	if first := s.session.Fact("tag/" + agent); first == "" {
		s.session.SetFact("tag/"+agent, "="+tag)
	} else if first != "="+tag {
		s.session.SetFact("doubled/"+agent, "yes")
	}
	if s.event.Kind != PreTool && s.event.Kind != PostTool {
		return Decision{Action: Pass}, !s.takeLease()
	}
	if !s.tracksCalls() {
		return Decision{}, false
	}
	earlier, _ := strconv.Unquote(s.session.Store("delivered", recentCalls).Get(s.callKey()))
	earlierTag, reason, seen := strings.Cut(earlier, "\n")
	if !seen || earlierTag == tag {
		return Decision{}, false
	}
	if reason != "" {
		return Decision{Action: Deny, Reason: reason}, true
	}
	return Decision{Action: Pass}, true
}

func (s *sitting) takeLease() bool {
	now, name := s.options.Now(), "lease/"+s.event.Agent
	until, holder, _ := strings.Cut(s.session.Fact(name), " ")
	if expiry, _ := strconv.ParseInt(until, 10, 64); holder != s.event.Tag && now.UnixMilli() < expiry {
		return false
	}
	s.session.SetFact(name, strconv.FormatInt(now.Add(deliveryLease).UnixMilli(), 10)+" "+s.event.Tag)
	return true
}

// tracksCalls spares the usual session, with one registration, a write for each call.
func (s *sitting) tracksCalls() bool {
	return s.event.Tool.ID != "" && s.session.Fact("doubled/"+s.event.Agent) != ""
}

func (s *sitting) callKey() string {
	return strings.Join([]string{string(s.event.Kind), s.event.Agent, s.event.Tool.ID, s.event.Tool.Name}, " ")
}

func (s *sitting) noteDelivery(decision Decision) {
	if !s.tracksCalls() {
		return
	}
	earlier := s.event.Tag + "\n"
	if decision.Action == Deny {
		earlier += decision.Reason
	}
	s.session.Store("delivered", recentCalls).Put(s.callKey(), strconv.Quote(earlier))
}
