package rewind

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/focus-guard/focus-guard/internal/git/gittest"
)

const (
	commitA    = "edit a 1; commit -qam A"
	commitB    = "edit b 1; commit -qam B"
	threeStash = "edit a 1; stash push -m one; edit a 2; stash push -m two; edit a 3; stash push -m three"
	upstreamed = commitA + "; push -q; reset -q --hard HEAD~1; update-ref refs/remotes/origin/main HEAD"
)

func TestUndoAndRedoAreExact(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts git some thousand times")
	}
	for name, script := range map[string][]string{
		"commits":              {"status", "agent: " + commitA, "agent: edit n 1; add n", "agent: commit -qm N"},
		"amend":                {commitA, "agent: edit a 2; commit -qa --amend -m Better"},
		"amend of a pushed":    {"status", "agent: commit -q --amend -m Better"},
		"rebase":               {"branch old; " + commitA + "; checkout -q old; " + commitB, "agent: rebase -q main"},
		"reset":                {commitA + "; edit b 2; add b", "agent: reset -q --hard HEAD~2"},
		"what was staged":      {"edit a 1; add a; edit a 5", "agent: commit -qm Theirs"},
		"branch made":          {"status", "agent: checkout -qb new", "agent: " + commitA},
		"branch with upstream": {"checkout -qb old; push -qu origin old; " + commitA + "; checkout -q main", "agent: branch -D old"},
		"branch renamed":       {"status", "agent: branch -m main/new"},
		"switch":               {"checkout -qb old; " + commitA, "agent: checkout -q main"},
		"merge":                {"checkout -qb old; " + commitA + "; checkout -q main", "agent: merge -q old"},
		"detached":             {"checkout -q --detach", "agent: " + commitA, "agent: checkout -q main"},
		"detaching":            {"status", "agent: checkout -q HEAD~1"},
		"tags":                 {"tag -am Old old; " + commitA, "agent: tag -d old; tag new"},
		"pull":                 {upstreamed, "agent: pull -q"},
		"pull with a rebase":   {upstreamed + "; " + commitB, "agent: pull -q --rebase"},
		"reset to the remote":  {upstreamed + "; " + commitB, "agent: fetch -q", "agent: reset -q --hard origin/main"},
		"stash made":           {"edit a 1; add a", "agent: stash -q"},
		"stash popped":         {threeStash, "agent: stash pop -q"},
		"middle stash dropped": {threeStash, "agent: stash drop -q stash@{1}"},
		"last stash dropped":   {threeStash, "agent: stash drop -q stash@{2}", "agent: edit b 1; stash -q"},
		"stash cleared":        {threeStash, "agent: stash clear"},
		"conflict resolved":    {"edit a 1; stash -q; edit a 1; edit a 1; commit -qam A; - stash pop", "agent: add a"},
		"intent to add":        {"edit n 1; add -N n", "agent: commit -qam N"},
		"intent of a step":     {"edit n 1", "agent: add -N n"},
		"split index":          {"config core.splitIndex true; update-index --index-version 4", "agent: " + commitA},
		"marked entry":         {"status; update-index --assume-unchanged b", "agent: " + commitA},
		"packed refs":          {"branch old; pack-refs --all", "agent: branch -D old; " + commitA + "; pack-refs --all"},
	} {
		t.Run(name, func(t *testing.T) { checkRoundTrip(newStage(t), script) })
	}
	t.Run("SHA-256", func(t *testing.T) {
		checkRoundTrip(newStage(t, "--object-format=sha256"), []string{threeStash, "agent: stash clear; rm -q b; " + commitA})
	})
	t.Run("first commit", func(t *testing.T) {
		checkRoundTrip(&stage{Repo: gittest.New(t), recorder: Recorder{t.TempDir()}}, []string{"status", "agent: edit a 1; add a; commit -qm A"})
	})
}

func checkRoundTrip(s *stage, script []string) {
	s.play(script[:1])
	before := s.state()
	s.play(script[1:])
	after := s.state()
	undo := s.rewind(s.steps)
	if before == after || len(undo.Left) > 0 {
		s.T.Fatalf("the steps changed nothing, or something is left: %s", leftOf(undo))
	}
	s.wantState("after the undo", before)
	if again := s.plan(s.steps); len(again.Actions)+len(again.Left) > 0 {
		s.T.Errorf("a second plan has %+v", again)
	}
	s.rewind(undo.Changes)
	s.wantState("after the redo", after)
}

func TestWhatStays(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts git some thousand times")
	}
	for name, c := range map[string]struct {
		script []string
		// at is the branch and subject of HEAD afterwards, and staged the lines that are then staged.
		left, at, staged string
	}{
		"pushed":             {[]string{"agent: edit a 1; add a", "agent: commit -qm A; push -q"}, "main pushed", "main A", ""},
		"pushed and fetched": {[]string{"agent: " + commitA + "; push -q; fetch -q"}, "main pushed", "main A", ""},
		"pushed by hand":     {[]string{"agent: " + commitA, "push -q origin main:other"}, "main pushed", "main A", ""},
		"pushed in part":     {[]string{"agent: " + commitA + "; push -q", "agent: " + commitB}, "main pushed", "main A", ""},
		"pushed branch": {
			[]string{"agent: checkout -qb new", "agent: " + commitA + "; push -qu origin new"}, "new pushed", "main Write b", "",
		},
		"pushed, then a branch": {
			[]string{"agent: " + commitA + "; push -q; checkout -qb new; edit a 5; commit -qam B"},
			"main pushed, new pushed", "main A", "", // What one step did to a ref stays or goes as a whole.
		},
		"merged and pushed": {
			[]string{"checkout -qb old; " + commitA + "; push -q origin old; checkout -q main", "agent: merge -q old; push -q"},
			"main pushed", "main A", "",
		},
		"a tag":             {[]string{"agent: tag v1; push -q --tags"}, "v1 tag-pushed", "main Write b", ""},
		"built on":          {[]string{"agent: " + commitA, commitB}, "main built-on", "main B", ""},
		"built on between":  {[]string{"agent: " + commitA, commitB, "agent: edit a 5; commit -qam C"}, "main built-on", "main B", ""},
		"built on a branch": {[]string{"agent: " + commitA, "checkout -qb mine; " + commitB}, "main built-on", "mine B", ""},
		"only marked":       {[]string{"agent: " + commitA, "branch backup"}, "", "main Write b", ""},
		"amended by hand":   {[]string{"agent: " + commitA, "commit -q --amend -m Mine"}, "main since", "main Mine", ""},
		"new branch in use": {[]string{"agent: checkout -qb new", commitA}, "new built-on, HEAD since", "new A", ""},
		"switched to":       {[]string{"agent: branch new", "checkout -q new"}, "new checked-out", "new Write b", ""},
		"in a worktree":     {[]string{"agent: worktree add -q inner"}, "inner checked-out", "main Write b", ""},
		"staged since":      {[]string{"agent: " + commitA, "edit b 2; add b"}, "", "main Write b", "+2x"},
		"staged other line": {[]string{"agent: " + commitA, "edit a 5; add a"}, "", "main Write b", "+5x"},
		"staged same line":  {[]string{"agent: " + commitA, "edit a 1; add a"}, "a since", "main Write b", "+1xx"},
		"staged, and a commit beside": {
			[]string{"agent: edit a 1; add a", "edit b 1; commit -qm B b"}, "", "main B", "",
		},
		"collected": {
			[]string{
				"checkout -qb old; " + commitA + "; checkout -q main; edit b 1; stash push -m one; edit b 3; add b",
				"agent: branch -D old; stash drop; reset -q --hard; reflog expire --expire=now --all; gc -q --prune=now",
			},
			"old gone, b gone, On main: one gone", "main Write b", "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			s.play(c.script)
			before := s.state()
			undo := s.rewind(s.steps)
			added := slices.DeleteFunc(lines(s.Git("diff", "--cached")), func(line string) bool {
				return line[0] != '+' || line[1] == '+'
			})
			got := []string{leftOf(undo), s.Git("branch", "--show-current") + " " + s.Git("log", "-1", "--format=%s"), strings.Join(added, " ")}
			if want := []string{c.left, c.at, c.staged}; !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
			s.rewind(undo.Changes)
			s.wantState("after the redo", before)
		})
	}
}

func TestTalkingToARemoteIsNoChange(t *testing.T) {
	s := newStage(t)
	s.play([]string{"checkout -qb old; tag v1; push -q --tags; tag -d v1", "agent: push -qu origin old; fetch -q --tags; status"})
	if !s.steps[0].Empty() || s.Git("tag") != "v1" {
		t.Errorf("the change is %+v", s.steps[0])
	}
}

func TestOnlyOtherPeoplesFilesStayWithAPull(t *testing.T) {
	for _, how := range []string{"--rebase", "--no-rebase --no-edit"} {
		s := newStage(t)
		s.play([]string{upstreamed, "agent: " + commitB, "agent: pull -q " + how})
		if stay := s.plan(s.steps).Checkouts; len(stay) > 0 {
			t.Errorf("%s: before the push, %v stay", how, stay)
		}
		s.do("push -q")
		if stay := s.plan(s.steps).Checkouts; len(stay) != 1 || stay[s.Dir+"/a"] == nil {
			t.Errorf("%s: after the push, %v stay", how, stay)
		}
	}
}

func TestAStashStaysWhileItsFileIsNotBack(t *testing.T) {
	s := newStage(t)
	s.play([]string{"edit new 1", "agent: stash push -um work"})
	if got := leftOf(s.plan(s.steps, s.Dir+"/new")); got != "On main: work only-copy" {
		t.Errorf("left: %q", got)
	}
	if got := leftOf(s.plan(s.steps, s.Dir+"/a")); got != "" {
		t.Errorf("left: %q", got)
	}
}

func TestARefThatMovesAfterThePlanStays(t *testing.T) {
	s := newStage(t)
	s.step(commitA)
	plan := s.plan(s.steps)
	s.do(commitB)
	before := s.state()
	if plan.Apply(t.Context(), "undo") == nil {
		t.Error("no error")
	}
	s.wantState("after the failure", before)
}

func TestTheReflogIsWrittenAndNoHookRuns(t *testing.T) {
	s := newStage(t)
	s.step(commitA)
	for _, hook := range []string{"reference-transaction", "post-index-change"} {
		s.Write(".git/hooks/"+hook, "#!/bin/sh\necho >ran\n")
		s.must(os.Chmod(s.Dir+"/.git/hooks/"+hook, 0o755))
	}
	s.rewind(s.steps)
	if s.Read("ran", "") != "" || s.Git("reflog", "-1", "--format=%gs", "main") != "undo" {
		t.Error("a hook ran, or the reflog lacks the undo")
	}
}

func TestARebaseInProgressIsAnError(t *testing.T) {
	s := newStage(t)
	s.play([]string{"branch old; " + commitA + "; checkout -q old; edit a 1; " + commitA, "agent: - rebase main"})
	_, err := Plan(t.Context(), s.steps, nil)
	if busy, ok := errors.AsType[*BusyError](err); !ok || busy.With != "rebase" {
		t.Errorf("the error is %v", err)
	}
}

func TestOverlappingStepsSeeTheSameMoves(t *testing.T) {
	s := newStage(t)
	before := s.state()
	outer, err := s.recorder.Begin(t.Context(), s.Dir)
	s.must(err)
	s.play([]string{"agent: " + commitA, "agent: edit a 5; commit -qam B"})
	whole, err := s.recorder.End(t.Context(), outer)
	s.must(err)
	for _, steps := range [][]Change{{whole, s.steps[0], s.steps[1]}, {s.steps[0], s.steps[1], whole}} {
		undo := s.rewind(steps)
		s.wantState("after the undo", before)
		s.rewind(undo.Changes)
	}
}

func TestTheRecorderIsBounded(t *testing.T) {
	s := newStage(t)
	old, err := s.recorder.Begin(t.Context(), s.Dir)
	s.must(err)
	for range keptSnapshots + 1 {
		s.step(commitA)
	}
	if kept, _ := os.ReadDir(s.recorder.Dir); len(kept) > 2*keptSnapshots {
		t.Errorf("%d snapshots are kept", len(kept))
	}
	if _, err := s.recorder.End(t.Context(), old); !errors.Is(err, ErrForgotten) {
		t.Errorf("the error is %v", err)
	}
}

func TestWorktreesShareTheirRefs(t *testing.T) {
	s := newStage(t)
	s.do("branch old; worktree add -q side; edit b 1; stash -q")
	side := &stage{Repo: gittest.Repo{T: t, Dir: s.Dir + "/side"}, recorder: s.recorder}
	before := side.state()
	mark, err := s.recorder.Begin(t.Context(), s.Dir)
	s.must(err)
	side.step(commitA + "; branch -D old; stash drop")
	echo, err := s.recorder.End(t.Context(), mark)
	s.must(err)
	if undo := s.rewind([]Change{echo, side.steps[0]}); len(undo.Left) > 0 {
		t.Errorf("left: %s", leftOf(undo))
	}
	side.wantState("after the undo", before)
}

// BenchmarkStep is both sides of a step in a repository of 20,000 files, beside one git status.
func BenchmarkStep(b *testing.B) {
	s := newStage(b)
	for i := range 20000 {
		s.Write(fmt.Sprintf("d%d/f%d", i/100, i), "text\n")
	}
	s.do("add .; commit -qm All")
	b.Run("git status", func(b *testing.B) {
		for b.Loop() {
			s.Git("status")
		}
	})
	for name, work := range map[string]string{"nothing": "", "add": "edit a 1; add a", "commit": commitA} {
		b.Run(name, func(b *testing.B) {
			for range b.N {
				mark, err := s.recorder.Begin(b.Context(), s.Dir)
				if s.must(err); work != "" {
					b.StopTimer()
					s.do(work)
					b.StartTimer()
				}
				_, err = s.recorder.End(b.Context(), mark)
				s.must(err)
			}
		})
	}
}
