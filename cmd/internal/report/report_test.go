package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
)

func TestBothLanguagesHaveTheSameWords(t *testing.T) {
	var words vocabulary
	if _, err := toml.Decode(wordsFile, &words); err != nil {
		t.Fatal(err)
	}
	maps.DeleteFunc(words["en"], func(key, _ string) bool { return strings.HasSuffix(key, "-one") })
	if en, zh := slices.Sorted(maps.Keys(words["en"])), slices.Sorted(maps.Keys(words["zh"])); !slices.Equal(en, zh) {
		t.Errorf("en has %v\nzh has %v", en, zh)
	}
}

// steps builds events about one command from "action:kind" pairs.
func steps(list string) (events []*trail.Event) {
	for i, step := range strings.Fields(list) {
		action, kind, _ := strings.Cut(step, ":")
		meaning := &trail.Meaning{Kind: kind}
		event := &trail.Event{Number: i + 1, Chain: "T1", Action: action, Evidence: "x", Meaning: meaning}
		events = append(events, event)
	}
	return events
}

func pageOf(events []*trail.Event, limit int) *Page {
	p := NewPage(limit)
	for _, e := range events {
		p.Add(e)
	}
	return p
}

func TestARequestThatIsSentAgainIsAskedOnce(t *testing.T) {
	events := steps("ask:request ask:request yes:grant run:execution ask:request ask:request")
	for i, outcome := range []string{"deny", "deny", "", "", "deny", "observed"} {
		events[i].Outcome = outcome
	}
	p := pageOf(events, 10)
	got := fmt.Sprint(p.RequestCount, p.Granted, p.Total.Asked, p.Total.Denied, p.Total.Observed)
	if got != "2 1 2 1 1" {
		t.Errorf("requests, granted, asked, denied and observed are %s", got)
	}
}

func TestApprovalsJoinTheirSteps(t *testing.T) {
	for list, want := range map[string]string{
		"ask:request ask:request yes:grant run:execution": "[true]",
		"ask:request appeal:request yes:grant":            "[true]",
		"ask:request yes:grant run:execution ask:request": "[true false]",
		"ask:request yes:grant revoke:rejection":          "[false]",
		"run:execution":                                   "[true]",
	} {
		var granted []bool
		for _, a := range pageOf(steps(list), 10).Approvals.items {
			granted = append(granted, a.Granted())
		}
		if got := fmt.Sprint(granted); got != want {
			t.Errorf("%s gave %s, want %s", list, got, want)
		}
	}
}

func TestTotalsCountWhatThePageLeavesOut(t *testing.T) {
	events := steps(strings.Repeat("new:task no:refusal would:refusal ", 3))
	for i, e := range events {
		e.Chain, e.Outcome = fmt.Sprint("T", i/3), []string{"", "deny", "observed"}[i%3]
	}
	var html strings.Builder
	if err := pageOf(events, 1).render(&html); err != nil {
		t.Fatal(err)
	}
	wanted := []string{"<b>3</b><p>3 denied", `3 <span class="muted">+3</span>`, "2 older ones are counted"}
	for _, want := range wanted {
		if !strings.Contains(html.String(), want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}
