package trail

import "strings"

// Chain is the events of one session start, task or delegation.
type Chain struct {
	Session, ID string // ID is "" for a session's records that name no chain
	Events      []*Event
	Parent      *Chain // the chain that delegated, if it is among the events
	Origin      *Event // the event of Parent that did
}

// Chains groups events, in the order in which their chains first appear.
func Chains(events []*Event) []*Chain {
	type key struct{ session, id string }
	var chains []*Chain
	byID, announced := map[key]*Chain{}, map[key]*Event{}
	for _, event := range events {
		id := key{event.Session, event.Chain}
		chain := byID[id]
		if chain == nil {
			chain = &Chain{Session: event.Session, ID: event.Chain}
			if slash := strings.LastIndexByte(chain.ID, '/'); slash > 0 {
				chain.adopt(byID[key{event.Session, chain.ID[:slash]}], announced[id], event.Cause)
			}
			byID[id], chains = chain, append(chains, chain)
		}
		chain.Events = append(chain.Events, event)
		if event.Child != "" {
			announced[key{event.Session, event.Child}] = event
		}
	}
	return chains
}

// adopt takes as origin the first of the candidates that is the parent's, or
// else the parent's latest event.
func (c *Chain) adopt(parent *Chain, candidates ...*Event) {
	if parent == nil {
		return
	}
	c.Parent, c.Origin = parent, parent.Events[len(parent.Events)-1]
	for _, event := range candidates {
		if parent.Holds(event) {
			c.Origin = event
			return
		}
	}
}

// Holds reports whether event, which may be nil, is one of the chain's. A
// chain may lack its oldest events, but no others.
func (c *Chain) Holds(event *Event) bool {
	return event != nil && event.Session == c.Session && event.Chain == c.ID && event.Number >= c.Events[0].Number
}
