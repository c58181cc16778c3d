//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// compare runs the same step in a new place and an old one, in turn, and reports
// the ratio of their median times, by the clock and on the processor.
func compare(b *testing.B, fresh, old place, step func(p place, round int) *exec.Cmd) {
	var wall, cpu [2][]time.Duration
	for round := 0; b.Loop(); round++ {
		for i, p := range []place{fresh, old} {
			command := step(p, round)
			began := time.Now()
			if got := run(command); got.status != passed {
				b.Fatalf("%v: status %d, %s", command.Args, got.status, got.said)
			}
			wall[i] = append(wall[i], time.Since(began))
			cpu[i] = append(cpu[i], command.ProcessState.UserTime()+command.ProcessState.SystemTime())
		}
	}
	median := func(times []time.Duration) float64 {
		return slices.Sorted(slices.Values(times))[len(times)/2].Seconds()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(wall[1])/median(wall[0]), "x-fresh")
	b.ReportMetric(median(cpu[1])/median(cpu[0]), "x-fresh-cpu")
}

func usedPlace(b *testing.B) place {
	p := newPlace(b)
	p.playTo("s", 4)
	return p
}

// addOldSessions copies the one session that there is, and ages the copies.
func (p place) addOldSessions(count int, age time.Duration) {
	sessions := filepath.Join(p.home, ".focus-guard", "state", "sessions")
	original, _ := filepath.Glob(filepath.Join(sessions, "*"))
	then := time.Now().Add(-age)
	for i := range count {
		dir := filepath.Join(sessions, fmt.Sprintf("%x", i+1))
		if err := os.CopyFS(dir, os.DirFS(original[0])); err != nil {
			p.Fatal(err)
		}
		os.Chtimes(filepath.Join(dir, "state"), then, then)
	}
}

// BenchmarkOldSessions has 5,000 of them in the same workspace: a week old, and
// then so old that each start has some to sweep.
func BenchmarkOldSessions(b *testing.B) {
	fresh, old := usedPlace(b), usedPlace(b)
	old.addOldSessions(5000, 7*24*time.Hour)
	b.Run("status", func(b *testing.B) {
		compare(b, fresh, old, func(p place, _ int) *exec.Cmd { return p.command(nil, fg, "status") })
	})
	b.Run("approve", func(b *testing.B) {
		compare(b, fresh, old, func(p place, round int) *exec.Cmd {
			p.beginTaskAt("s", 0)
			p.hook(p.after("s", "Bash", fields{"command": "ls"}, "src"))
			p.hook(p.shell("s", fmt.Sprint("git push origin b", round)))
			return p.command(nil, fg, "approve")
		})
	})
	starts := 0
	start := func(p place, _ int) *exec.Cmd {
		starts++
		return p.command(p.start(fmt.Sprint("new", starts)), fg, "hook")
	}
	b.Run("start", func(b *testing.B) { compare(b, fresh, old, start) })
	b.Run("start-sweeping", func(b *testing.B) {
		fresh, stale := usedPlace(b), usedPlace(b)
		stale.addOldSessions(5000, 90*24*time.Hour)
		os.Remove(filepath.Join(stale.home, ".focus-guard", "state", "index", "round"))
		compare(b, fresh, stale, start)
	})
}

// BenchmarkFinishedSubagents times a harmless call after 600 of them.
func BenchmarkFinishedSubagents(b *testing.B) {
	fresh, old := usedPlace(b), usedPlace(b)
	for i := range 600 {
		agent := fields{"agent_id": fmt.Sprintf("a%016x", i)}
		old.beginTaskAt("s", i*5)
		old.hook(old.payload("pre-bash", "s", agent))
		old.hook(old.payload("post-bash", "s", agent))
		old.hook(old.payload("subagent-stop", "s", agent))
	}
	old.beginTaskAt("s", 0)
	compare(b, fresh, old, func(p place, _ int) *exec.Cmd { return p.command(p.shell("s", harmless), fg, "hook") })
}
