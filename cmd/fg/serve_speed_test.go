//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
	"time"
)

// BenchmarkServe times the round trip of a harmless shell call, 100 calls into a session. Turns of
// 20 calls alternate with turns of the empty program, so that the machine's moods reach both.
func BenchmarkServe(b *testing.B) {
	p := newPlace(b)
	p.playTo("s", 100)
	s, call := p.serve("--host", "claude"), p.shell("s", harmless)
	serve, empty := &contender{}, p.empty()
	timed := func(c *contender, work func() outcome) {
		for range 20 {
			began := time.Now()
			got := work()
			c.times = append(c.times, time.Since(began))
			p.expect(got, passed)
		}
	}
	for b.Loop() {
		timed(serve, func() outcome { return s.ask(call) })
		timed(empty, func() outcome { return run(empty.next()) })
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(serve.median(), "ms")
	b.ReportMetric(empty.median(), "ms-empty")
	b.ReportMetric(serve.median()/empty.median(), "x-empty")
}

// BenchmarkServeFromNode times the DSH plugin with its child, against the same plugin starting a hook.
func BenchmarkServeFromNode(b *testing.B) {
	node, err := exec.LookPath("node")
	if err != nil {
		b.Skip("it needs node")
	}
	p := newPlace(b)
	p.playTo("s", 100)
	script, _ := filepath.Abs("testdata/from-node.mjs")
	plugin, _ := filepath.Abs("../internal/install/assets/dsh-plugin.mjs")
	var kept, started float64
	for b.Loop() {
		got := run(p.command(nil, node, script, plugin, fg, harmless, "25"))
		if _, err := fmt.Sscan(got.said, &kept, &started); err != nil {
			b.Fatal(got.said)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(kept, "ms")
	b.ReportMetric(started, "ms-hook")
	b.ReportMetric(started/kept, "x-faster")
}

// BenchmarkServeMemory plays 100,000 events of 1,000 sessions, eight at a time. Each session
// runs programs that no other does, and is denied once.
func BenchmarkServeMemory(b *testing.B) {
	const sessions, atOnce, tenths = 1000, 8, 10
	if _, err := os.Stat("/proc/self/status"); err != nil {
		b.Skip("it reads /proc")
	}
	for b.Loop() {
		p := newPlace(b)
		s := p.serve("--host", "claude")
		p.server = s.shared()
		p.file("notes.txt", "text")
		for tenth := 1; tenth <= tenths; tenth++ {
			together(atOnce, func(first int) {
				for i := first; i < sessions/tenths; i += atOnce {
					p.playHundredEvents(fmt.Sprint("s", tenth, "-", i))
				}
			})
			if tenth == 1 || tenth%5 == 0 {
				b.ReportMetric(s.megabytes("VmRSS"), fmt.Sprintf("MB-at-%d0k", tenth))
			}
		}
		b.ReportMetric(s.megabytes("VmHWM"), "peak-MB")
	}
}

func (p place) playHundredEvents(session string) {
	p.hook(p.start(session))
	p.hook(p.prompt(session, "run the tools of "+session))
	for call := range 48 {
		args := fields{"command": fmt.Sprintf("tool-%s-%d --check | grep -n 'name%d' notes.txt", session, call, call)}
		if got := p.hook(p.before(session, "Bash", args)); got.status != passed {
			p.Error(got.said)
		}
		p.hook(p.after(session, "Bash", args, fmt.Sprint("output ", call)))
	}
	p.expect(p.hook(p.shell(session, "git push")), denied)
	p.hook(p.closing(session, "[assumption] Done."))
}

func (s *server) megabytes(field string) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid))
	kilobytes, _ := strconv.ParseFloat(string(regexp.MustCompile(field + `:\s+(\d+)`).FindSubmatch(status)[1]), 64)
	return kilobytes / 1024
}
