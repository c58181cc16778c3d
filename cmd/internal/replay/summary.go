package replay

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/cmd/internal/replay/recording"
	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/plaintext"
)

// totals is the last line of --json.
type totals struct {
	Sessions  int `json:"sessions"`
	Tasks     int `json:"tasks"`
	Calls     int `json:"calls"`
	Approvals int `json:"approvals"`
	Refusals  int `json:"refusals"`
	Fuses     int `json:"fuses"`
	Notes     int `json:"notes"`
	Unread    int `json:"unread"`
	Rejected  int `json:"rejected"`
	Skipped   int `json:"skipped"`
}

func (t *totals) count(found intervention) {
	switch {
	case found.Action == note:
		t.Notes++
	case found.Action == fuse:
		t.Fuses++
	case found.Approval:
		t.Approvals++
	default:
		t.Refusals++
	}
}

// summary counts interventions by statute and kind, and keeps a few of each.
type summary struct {
	examples int
	groups   map[groupName]*group
}

type groupName struct{ statute, what string }

type group struct {
	groupName
	count    int
	examples []string
}

const exampleLength = 100

func (s *summary) add(found intervention) {
	name := groupName{cmp.Or(found.Statute, "any statute"), what(found)}
	if s.groups[name] == nil {
		s.groups[name] = &group{groupName: name}
	}
	g := s.groups[name]
	if g.count++; len(g.examples) < s.examples {
		subject := found.Subject
		if found.Action == note || found.Was == note {
			subject = found.Reason
		}
		example := fmt.Sprintf("%s\n        %s:%d", shortened(subject), trail.Printable(found.File), found.Line)
		g.examples = append(g.examples, example)
	}
}

func shortened(text string) string {
	return trail.Printable(plaintext.Cut(strings.Join(strings.Fields(text), " "), exampleLength))
}

func what(found intervention) string {
	switch {
	case found.Action == engine.Pass:
		return "no longer " + actionWords(found.Was, found.Approval)
	case found.Was != "":
		return "newly " + actionWords(found.Action, found.Approval)
	}
	return actionWords(found.Action, found.Approval)
}

func actionWords(action engine.Action, approval bool) string {
	switch {
	case approval || action == engine.Ask:
		return "held for your approval"
	case action == engine.SendBack:
		return "sent back at the closing"
	case action == fuse:
		return "fused"
	case action == note:
		return "given a note"
	}
	return "refused"
}

func (s *summary) print(out io.Writer) {
	groups := slices.SortedFunc(maps.Values(s.groups), func(a, b *group) int {
		return cmp.Or(b.count-a.count, cmp.Compare(a.statute, b.statute), cmp.Compare(a.what, b.what))
	})
	for _, g := range groups {
		fmt.Fprintf(out, "%s: %d %s\n", trail.Printable(g.statute), g.count, g.what)
		for _, example := range g.examples {
			fmt.Fprintf(out, "    %s\n", example)
		}
		fmt.Fprintln(out)
	}
}

func (t *totals) printPlayed(out io.Writer, firstUnread recording.Place) {
	tasks, calls := trail.Count(t.Tasks, "task"), trail.Count(t.Calls, "call")
	fmt.Fprintf(out, "Played %s: %s, %s.\n", trail.Count(t.Sessions, "session"), tasks, calls)
	if t.Unread > 0 {
		const unread = "Could not read %s that a script works out as it runs. The first is at %s:%d.\n"
		fmt.Fprintf(out, unread, trail.Count(t.Unread, "call"), trail.Printable(firstUnread.File), firstUnread.Line)
	}
	if t.Rejected > 0 {
		fmt.Fprintf(out, "Left out %s that you or the host turned down.\n", trail.Count(t.Rejected, "call"))
	}
	if t.Skipped > 0 {
		fmt.Fprintf(out, "Skipped %s.\n", trail.Count(t.Skipped, "torn or unknown line"))
	}
}

func (t *totals) printVerdict(out io.Writer, lead string) {
	if t.Approvals+t.Refusals+t.Fuses == 0 {
		what := "nothing would have been stopped"
		if t.Unread > 0 {
			what = "no stop among the calls that could be read"
		}
		fmt.Fprintf(out, "%s: %s.\n", lead, what)
		return
	}
	fmt.Fprintf(out, "%s: %s, %s", lead, trail.Count(t.Approvals, "approval"), trail.Count(t.Refusals, "refusal"))
	if t.Calls > 0 {
		fmt.Fprintf(out, " (%.1f in 1,000 calls)", 1000*float64(t.Refusals)/float64(t.Calls))
	}
	fmt.Fprintf(out, ", %s.\n", trail.Count(t.Fuses, "fuse"))
}
