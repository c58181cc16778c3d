//go:build unix

package main

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// BenchmarkTask is the figure that a person feels: all of the guard's time over a task of 50 calls in a
// repository of 5,000 files, against one git status a call. The calls read, search, edit and test in turn.
func BenchmarkTask(b *testing.B) {
	const calls = 50
	p := repository(b, 5000, "")
	task, status := &contender{}, &contender{}
	byEvent := map[string]time.Duration{}
	for round := 0; b.Loop(); round++ {
		var inGuard, inGit time.Duration
		timed := func(name string, payload []byte) {
			began := time.Now()
			got := p.hook(payload)
			took := time.Since(began)
			inGuard, byEvent[name] = inGuard+took, byEvent[name]+took
			if got.status != passed || strings.Contains(got.said, `"block"`) {
				b.Fatalf("%s: %+v", name, got)
			}
		}
		timed("prompt", p.prompt("s", "refactor the next part"))
		for step := round * (calls + 2); step < round*(calls+2)+calls; step++ {
			tool, args, output := p.work(step)
			timed(stepNames[step%4*2], p.before("s", tool, args))
			if tool == "Edit" {
				p.file(sourceOf(step), fmt.Sprintln("// step", step)+p.read(sourceOf(step)))
			}
			timed(stepNames[step%4*2+1], p.after("s", tool, args, output))

			began := time.Now()
			run(p.command(nil, "git", "status"))
			inGit += time.Since(began)
		}
		timed("stop", p.closing("s", "[assumption] Done."))
		task.times, status.times = append(task.times, inGuard), append(status.times, inGit)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(task.median(), "ms-task")
	b.ReportMetric(status.median()/calls, "ms-git-status")
	b.ReportMetric(task.median()/status.median(), "x-git-status")
	for name, took := range byEvent {
		b.ReportMetric(took.Seconds()*1000/float64(len(task.times)), "ms-"+name)
	}
}
