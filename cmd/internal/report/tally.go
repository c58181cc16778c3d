package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
)

// tally counts what the guard answered, under one statute or for one cause.
type tally struct {
	Name                              string
	Example                           *trail.Event
	Denied, SentBack, Asked, Observed int
}

func tallyOf(tallies map[string]*tally, name string) *tally {
	if tallies[name] == nil {
		tallies[name] = &tally{Name: name}
	}
	return tallies[name]
}

// ranked puts the costliest first.
func ranked(tallies map[string]*tally) []*tally {
	return slices.SortedFunc(maps.Values(tallies), func(a, b *tally) int {
		return cmp.Or(b.RoundTrips()-a.RoundTrips(), b.Observed-a.Observed, cmp.Compare(a.Name, b.Name))
	})
}

// RoundTrips is how often the model or the person had to answer the guard.
func (t *tally) RoundTrips() int { return t.Denied + t.SentBack + t.Asked }

// All includes what would have cost a round trip had it been enforced.
func (t *tally) All() int { return t.RoundTrips() + t.Observed }

func (t *tally) count(e *trail.Event) {
	switch e.Outcome {
	case "deny":
		t.Denied++
	case "send_back":
		t.SentBack++
	case "ask":
		t.Asked++
	case "observed":
		t.Observed++
	}
}
