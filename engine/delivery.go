package engine

import (
	"strconv"
	"strings"
	"time"
)

// When two registrations of the hook deliver each event, it must count once.
// Tool calls are told apart by their ids, so no call ever goes unchecked. Other
// events have none, and belong to the registration that holds the lease.
const (
	deliveryLease = 10 * time.Second
	recentCalls   = 64
)

// alreadyDelivered returns the answer to an event that another registration has
// delivered, or will.
func (r *run) alreadyDelivered() (Decision, bool) {
	tag, agent := r.event.Tag, r.event.Agent
	if first := r.session.Fact("tag/" + agent); first == "" {
		r.session.SetFact("tag/"+agent, "="+tag)
	} else if first != "="+tag {
		r.session.SetFact("doubled/"+agent, "yes")
	}
	if r.event.Kind != PreTool && r.event.Kind != PostTool {
		return Decision{Action: Pass}, !r.takeLease()
	}
	if !r.tracksCalls() {
		return Decision{}, false
	}
	earlier, _ := strconv.Unquote(r.session.Store("delivered", recentCalls).Get(r.callKey()))
	earlierTag, reason, seen := strings.Cut(earlier, "\n")
	if !seen || earlierTag == tag {
		return Decision{}, false
	}
	if reason != "" {
		return Decision{Action: Deny, Reason: reason}, true
	}
	return Decision{Action: Pass}, true
}

func (r *run) takeLease() bool {
	now, name := r.options.Now(), "lease/"+r.event.Agent
	until, holder, _ := strings.Cut(r.session.Fact(name), " ")
	if expiry, _ := strconv.ParseInt(until, 10, 64); holder != r.event.Tag && now.UnixMilli() < expiry {
		return false
	}
	r.session.SetFact(name, strconv.FormatInt(now.Add(deliveryLease).UnixMilli(), 10)+" "+r.event.Tag)
	return true
}

// tracksCalls spares the usual session, with one registration, a write for each call.
func (r *run) tracksCalls() bool {
	return r.event.Tool.ID != "" && r.session.Fact("doubled/"+r.event.Agent) != ""
}

func (r *run) callKey() string {
	return strings.Join([]string{string(r.event.Kind), r.event.Agent, r.event.Tool.ID, r.event.Tool.Name}, " ")
}

func (r *run) noteDelivery(decision Decision) {
	if !r.tracksCalls() {
		return
	}
	earlier := r.event.Tag + "\n"
	if decision.Action == Deny {
		earlier += decision.Reason
	}
	r.session.Store("delivered", recentCalls).Put(r.callKey(), strconv.Quote(earlier))
}
