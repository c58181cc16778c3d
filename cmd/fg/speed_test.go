//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// contender is one of the programs that a benchmark runs in turn, so that the
// machine's moods reach them all alike.
type contender struct {
	// next returns the process of a round.
	next func() *exec.Cmd
	// times are by the clock. cpuTimes suffer less from a busy machine.
	times, cpuTimes []time.Duration
	peakMB          float64
}

func (c *contender) median() float64 { return medianMilliseconds(c.times) }

func (c *contender) medianCPU() float64 { return medianMilliseconds(c.cpuTimes) }

func medianMilliseconds(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

func race(b *testing.B, contenders ...*contender) {
	for b.Loop() {
		for _, c := range contenders {
			command := c.next()
			began := time.Now()
			got := run(command)
			c.times = append(c.times, time.Since(began))
			if got.status != passed || got.said != "" {
				b.Fatalf("%v: status %d, %s", command.Args, got.status, got.said)
			}
			c.cpuTimes = append(c.cpuTimes, command.ProcessState.UserTime()+command.ProcessState.SystemTime())
			peak := float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
			if runtime.GOOS == "darwin" { // which counts bytes
				peak /= 1024
			}
			c.peakMB = max(c.peakMB, peak)
		}
	}
	b.ReportMetric(0, "ns/op")
}

// work is the call of a careful agent's step: it reads, searches, edits and tests.
func (p place) work(step int) (tool string, args fields, output string) {
	path := filepath.Join(p.workspace, sourceOf(step))
	output = fmt.Sprintln("output of step", step, strings.Repeat("and so on ", 40))
	switch step % 4 {
	case 0:
		p.writeSource(step)
		return "Read", fields{"file_path": path}, output
	case 1:
		return "Bash", fields{"command": fmt.Sprintf("grep -n name%d src/notes.txt | head -5", step)}, output
	case 2:
		return "Edit", fields{"file_path": path, "old_string": "line", "new_string": "row"}, output
	}
	return "Bash", fields{"command": fmt.Sprintf("go test ./src -run Case%d", step)}, output
}

func sourceOf(step int) string { return fmt.Sprintf("src/file%d.go", step/4) }

// writeSource leaves a file that exists alone, or the guard would see someone else's change.
func (p place) writeSource(step int) {
	if p.read(sourceOf(step)) == "" {
		p.file(sourceOf(step), strings.Repeat("// a line of code\n", 200))
	}
}

// playTo brings a session to the given number of calls, in tasks of 50.
func (p place) playTo(session string, calls int) {
	p.hook(p.start(session))
	p.play(session, 0, calls)
}

func (p place) play(session string, first, calls int) {
	for step := first; step < first+calls; step++ {
		p.beginTaskAt(session, step)
		tool, args, output := p.work(step)
		if got := p.hook(p.before(session, tool, args)); got.status != passed {
			p.Fatalf("step %d: %s", step, got.said)
		}
		p.hook(p.after(session, tool, args, output))
	}
}

func (p place) beginTaskAt(session string, step int) {
	if step%50 == 0 {
		p.hook(p.closing(session, "[assumption] Done."))
		p.hook(p.prompt(session, "refactor the next part"))
	}
}

func (p place) running(payload []byte, argv ...string) *contender {
	return &contender{next: func() *exec.Cmd { return p.command(payload, argv...) }}
}

func (p place) empty() *contender {
	program := filepath.Join(binDir, "empty")
	if err := goBuild(program, "./testdata/empty"); err != nil {
		p.Fatal(err)
	}
	return p.running(p.shell("s", harmless), program)
}

const harmless = "git status --short && ls -la src"

// BenchmarkHook times a whole process for a harmless shell call. FG_PEER names
// the cc-safety-net program, to time that too.
func BenchmarkHook(b *testing.B) {
	p := newPlace(b)
	p.playTo("s", 100)
	hook, empty := p.running(p.shell("s", harmless), fg, "hook"), p.empty()
	contenders := []*contender{hook, empty}
	if peer := os.Getenv("FG_PEER"); peer != "" {
		contenders = append(contenders, p.running(p.shell("s", harmless), peer, "hook", "--coding-cli"))
	}
	race(b, contenders...)
	b.ReportMetric(hook.median(), "ms")
	b.ReportMetric(empty.median(), "ms-empty")
	b.ReportMetric(hook.median()/empty.median(), "x-empty")
	b.ReportMetric(hook.medianCPU()/empty.medianCPU(), "x-empty-cpu")
	b.ReportMetric(hook.peakMB, "peak-MB")
	if len(contenders) > 2 {
		b.ReportMetric(contenders[2].median()/hook.median(), "x-faster-than-peer")
	}
}

// steps returns contenders for the event before and the event after each of the
// four kinds of work, from the session's step first on. again is called
// before each round, to take the session back.
func (p place) steps(program, session string, first int, again func()) (contenders []*contender) {
	for kind := range 4 {
		var tool, output string
		var args fields
		contenders = append(contenders, &contender{next: func() *exec.Cmd {
			if kind == 0 {
				again()
			}
			tool, args, output = p.work(first + kind)
			return p.command(p.before(session, tool, args), program, "hook")
		}}, &contender{next: func() *exec.Cmd {
			return p.command(p.after(session, tool, args, output), program, "hook")
		}})
	}
	return contenders
}

// placeFor is a place whose events go to program.
func placeFor(b *testing.B, program string) place {
	p := newPlace(b)
	p.server = func(payload []byte) outcome { return run(p.command(payload, program, "hook")) }
	return p
}

// at returns the events of four calls in a task that begins after the given
// number of calls. Four calls before them have made the task's checkpoint.
func at(b *testing.B, program string, calls int) []*contender {
	p := placeFor(b, program)
	p.playTo("s", calls)
	p.writeSource(calls + 4)
	p.beginTaskAt("s", 0)
	p.play("s", calls, 4)
	state, saved := filepath.Join(p.home, ".focus-guard", "state"), filepath.Join(p.root, "saved")
	if err := os.CopyFS(saved, os.DirFS(state)); err != nil {
		b.Fatal(err)
	}
	return p.steps(program, "s", calls+4, func() {
		os.RemoveAll(state)
		os.CopyFS(state, os.DirFS(saved))
	})
}

var stepNames = []string{"pre-read", "post-read", "pre-search", "post-search", "pre-edit", "post-edit", "pre-run", "post-run"}

// BenchmarkEvents times each event of a call against the empty program.
func BenchmarkEvents(b *testing.B) {
	events, empty := at(b, fg, 100), newPlace(b).empty()
	race(b, append(events, empty)...)
	peak := 0.0
	for i, event := range events {
		b.ReportMetric(event.median()/empty.median(), "x-"+stepNames[i])
		peak = max(peak, event.peakMB)
	}
	b.ReportMetric(peak, "peak-MB")
}

// BenchmarkEarlier compares the CPU time of each event with that of the fg that FG_EARLIER names.
func BenchmarkEarlier(b *testing.B) {
	earlier := os.Getenv("FG_EARLIER")
	if earlier == "" {
		b.Skip("FG_EARLIER names no program")
	}
	eventsOf := func(program string) []*contender {
		p := placeFor(b, program)
		p.playTo("s", 100)
		return append(at(b, program, 100), p.running(p.shell("s", harmless), program, "hook"))
	}
	now, then := eventsOf(fg), eventsOf(earlier)
	race(b, slices.Concat(now, then)...)
	for i, name := range append(stepNames, "harmless") {
		b.ReportMetric(now[i].medianCPU()/then[i].medianCPU(), "x-"+name)
	}
}

// BenchmarkLongSession compares the calls after call 5,000 with those after call 50.
func BenchmarkLongSession(b *testing.B) {
	early, late := at(b, fg, 52), at(b, fg, 5000)
	race(b, slices.Concat(early, late)...)
	var earlyTotal, lateTotal, worst float64
	for i := range early {
		earlyTotal, lateTotal = earlyTotal+early[i].median(), lateTotal+late[i].median()
		worst = max(worst, late[i].median()/early[i].median())
	}
	b.ReportMetric(lateTotal/earlyTotal, "late/early")
	b.ReportMetric(worst, "worst-event-late/early")
}
