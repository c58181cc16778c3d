//go:build unix

package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

var checkpointFiles = flag.Int("files", 20_000, "the size of the repository in the benchmarks of checkpoints")

// repository commits so many files of about 1 KB, a hundred to a folder.
func repository(b *testing.B, count int, config string) place {
	p := newPlace(b)
	p.file("../home/.focus-guard/config.toml", config)
	for i := range count {
		line := fmt.Sprintf("var name%d = lookUp(%d)\n", i, i*i)
		p.file(fmt.Sprintf("pkg%d/mod%d/file%d.go", i/2000, i/100, i), strings.Repeat(line, 32))
	}
	const commit = "git init -q && git add -A && " +
		"git -c user.name=t -c user.email=t@example.com -c gc.auto=0 commit -qm All"
	if got := run(p.command(nil, "sh", "-c", commit)); got.status != 0 {
		b.Fatal(got.said)
	}
	// Git rereads a file that is as new as its index, which would flatter the checkpoint.
	time.Sleep(time.Second)
	run(p.command(nil, "git", "status"))
	p.hook(p.start("s"))
	return p
}

// repeatable lets a benchmark send the same calls over and over.
const repeatable = "[statutes]\nbudget = \"off\"\nre-read = \"off\"\ncircles = \"off\"\n"

// program is both sides of a shell call that changes ten files.
func (p place) program() (before, after *contender) {
	round := 0
	args := func() fields { return fields{"command": fmt.Sprint("./generate ", round)} }
	return &contender{next: func() *exec.Cmd {
			round++
			return p.command(p.before("s", "Bash", args()), fg, "hook")
		}}, &contender{next: func() *exec.Cmd {
			for i := range 10 {
				p.file(fmt.Sprintf("pkg0/mod0/file%d.go", i), fmt.Sprintln("// round", round))
			}
			return p.command(p.after("s", "Bash", args(), "done"), fg, "hook")
		}}
}

// runSteps sends so many such calls, and returns how long their hooks took.
func (p place) runSteps(calls int, before, after *contender) (took time.Duration) {
	for range calls {
		for _, side := range []*contender{before, after} {
			command, began := side.next(), time.Now()
			if got := run(command); got.status != passed || got.said != "" {
				p.Fatalf("%+v", got)
			}
			took += time.Since(began)
		}
	}
	return took
}

// BenchmarkShellStep times the whole hook on each side of a shell call, against
// git status. The first call may not have time to save everything, and then says so.
func BenchmarkShellStep(b *testing.B) {
	p := repository(b, *checkpointFiles, repeatable)
	p.hook(p.prompt("s", "regenerate the code"))
	before, after := p.program()
	began := time.Now()
	said := run(before.next()).said + run(after.next()).said
	first := time.Since(began)
	b.Logf("the first call heard: %.120q", said)
	for range 10 { // Each scan goes on where the last had to stop.
		run(before.next())
		run(after.next())
	}
	status := p.running(nil, "sh", "-c", "exec git status >/dev/null")
	race(b, before, after, status)
	b.ReportMetric(status.median(), "ms-git-status")
	b.ReportMetric(before.median()/status.median(), "x-before")
	b.ReportMetric(after.median()/status.median(), "x-after")
	b.ReportMetric(before.medianCPU()/status.medianCPU(), "x-cpu-before")
	b.ReportMetric(after.medianCPU()/status.medianCPU(), "x-cpu-after")
	b.ReportMetric(after.peakMB, "peak-MB")
	b.ReportMetric(first.Seconds(), "s-first-ever")
}

// BenchmarkOtherSteps gives what checkpoints add to each side of a look and of a file tool's call.
func BenchmarkOtherSteps(b *testing.B) {
	on := repository(b, *checkpointFiles, repeatable)
	off := repository(b, *checkpointFiles/100, repeatable+"checkpoints = \"off\"\nunsaved = \"off\"\n")
	for _, p := range []place{on, off} {
		p.hook(p.prompt("s", "refactor the next part"))
		before, after := p.program()
		p.runSteps(1, before, after)
	}
	with, without := on.looksAndAnEdit(), off.looksAndAnEdit()
	race(b, slices.Concat(with, without)...)
	for i, name := range stepNames[:6] {
		b.ReportMetric(with[i].median()-without[i].median(), "ms-"+name)
		b.ReportMetric(with[i].medianCPU()-without[i].medianCPU(), "ms-cpu-"+name)
	}
}

// looksAndAnEdit really changes the file between the two sides of the edit.
func (p place) looksAndAnEdit() []*contender {
	sides := p.steps(fg, "s", 0, func() {})[:6]
	result := sides[5].next
	sides[5].next = func() *exec.Cmd {
		p.file(sourceOf(2), p.read(sourceOf(2))+"// one more line\n")
		return result()
	}
	return sides
}

// BenchmarkTenTimesTheSteps compares a task of 300 steps with its first 30.
func BenchmarkTenTimesTheSteps(b *testing.B) {
	for b.Loop() {
		p := repository(b, *checkpointFiles/10, repeatable)
		p.hook(p.prompt("s", "regenerate the code"))
		before, after := p.program()
		p.runSteps(1, before, after)
		empty := p.stored()
		few, small := p.runSteps(30, before, after), p.stored()
		many := few + p.runSteps(270, before, after)
		b.ReportMetric(many.Seconds()/few.Seconds(), "x-time")
		b.ReportMetric(float64(p.stored()-empty)/float64(small-empty), "x-disk")
	}
	b.ReportMetric(0, "ns/op")
}

func (p place) stored() (bytes int64) {
	store := filepath.Join(p.root, "home", ".focus-guard", "checkpoints")
	filepath.Walk(store, func(_ string, info os.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			bytes += info.Size()
		}
		return err
	})
	return bytes
}

func TestASlowCheckpointHoldsUpNoOtherAgent(t *testing.T) {
	git, err := exec.LookPath("git")
	if err != nil {
		t.Skip("git is not installed")
	}
	p := newPlace(t)
	p.file("a.txt", "one")
	if got := run(p.command(nil, "git", "init", "-q")); got.status != 0 {
		t.Fatal(got.said)
	}
	started, released := filepath.Join(p.root, "started"), filepath.Join(p.root, "released")
	const waitingGit = "#!/bin/sh\ntouch '%s'\nuntil [ -e '%s' ]; do sleep 0.02; done\nexec '%s' \"$@\"\n"
	slow := p.file("../bin/git", fmt.Sprintf(waitingGit, started, released, git))
	os.Chmod(slow, 0o755)
	defer os.WriteFile(released, nil, 0o644)
	p.hook(p.prompt("s", "build it"))

	first := p.command(p.shell("s", "python3 job.py"), fg, "hook")
	first.Env = append(first.Env, "PATH="+filepath.Dir(slow)+":"+os.Getenv("PATH"))
	done := make(chan outcome, 1)
	go func() { done <- run(first) }()
	for _, err := os.Stat(started); err != nil && len(done) == 0; _, err = os.Stat(started) {
		time.Sleep(5 * time.Millisecond)
	}
	other := p.hook(p.payload("subagent-pre-bash", "s", fields{"tool_input": fields{"command": "ls"}}))
	if other.status != passed || other.said != "" || len(done) > 0 {
		t.Errorf("the other agent was held up, or no checkpoint was running: %+v", other)
	}
	os.WriteFile(released, nil, 0o644)
	if got := <-done; got.status != passed {
		t.Errorf("%+v", got)
	}
}

func TestSubagentsThatStartAtOnceShareOneTask(t *testing.T) {
	p := newPlace(t)
	p.file("a.txt", "one")
	p.hook(p.prompt("s", "build it"))
	var agents sync.WaitGroup
	for i := range 6 {
		call := fields{"agent_id": fmt.Sprint("agent", i), "tool_use_id": fmt.Sprint("call", i)}
		call["tool_input"] = fields{"command": fmt.Sprint("./part ", i)}
		before := p.command(p.payload("subagent-pre-bash", "s", call), fg, "hook")
		call["hook_event_name"], call["tool_response"] = "PostToolUse", "done"
		after := p.command(p.payload("subagent-pre-bash", "s", call), fg, "hook")
		agents.Go(func() {
			run(before)
			os.WriteFile(filepath.Join(p.workspace, fmt.Sprint("part", i)), []byte("made"), 0o644)
			run(after)
		})
	}
	agents.Wait()
	p.file("a.txt", "the person's")
	got := run(p.command(nil, fg, "undo", "--yes"))
	if left, _ := filepath.Glob(filepath.Join(p.workspace, "part*")); len(left) > 0 || p.read("a.txt") != "the person's" {
		t.Errorf("one undo left %q, and a.txt as %q: %+v", left, p.read("a.txt"), got)
	}
}
