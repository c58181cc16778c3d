package rewind

import "testing"

func TestCommitsCountsWhatWasMadeAndStands(t *testing.T) {
	for name, c := range map[string]struct {
		script []string
		want   int
	}{
		"two in a step, and one more": {[]string{"agent: " + commitA + "; " + commitB, "agent: edit a 2; commit -qam C"}, 3},
		"amended":                     {[]string{"agent: " + commitA, "agent: commit -q --amend -m Better"}, 1},
		"dropped again":               {[]string{"agent: " + commitA, "agent: reset -q --hard HEAD~1"}, 0},
		"on a branch that was left":   {[]string{"agent: checkout -qb new; " + commitA, "agent: checkout -q main"}, 1},
		"pulled":                      {[]string{upstreamed, "agent: pull -q", "agent: " + commitB}, 1},
	} {
		s := newStage(t)
		s.play(c.script)
		if got := Commits(t.Context(), s.steps); got != c.want {
			t.Errorf("%s: %d commits, want %d", name, got, c.want)
		}
	}
}
