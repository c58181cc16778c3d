//go:build unix

package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var checkpointFiles = flag.Int("files", 100_000, "the size of the larger repository in the benchmarks of checkpoints")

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

func (p place) newTask() {
	p.hook(p.closing("s", "[assumption] Done."))
	p.hook(p.prompt("s", "refactor the next part"))
}

// firstCalls is the first change of each task, after the one before has changed ten files.
func (p place) firstCalls() *contender {
	round := 0
	return &contender{next: func() *exec.Cmd {
		round++
		for i := range 10 {
			p.file(fmt.Sprintf("pkg0/mod0/file%d.go", i), fmt.Sprintln("// round", round))
		}
		p.newTask()
		return p.command(p.shell("s", fmt.Sprint("make step", round)), fg, "hook")
	}}
}

// warm takes a repository's first checkpoint, and returns how long that took and in how many tasks.
func (p place) warm() (took time.Duration, tasks int) {
	for !strings.Contains(p.log(), `"action":"checkpoint"`) {
		if tasks++; tasks > 20 {
			p.Fatal("no checkpoint was taken")
		}
		p.newTask()
		began := time.Now()
		p.hook(p.shell("s", "make"))
		took += time.Since(began)
	}
	return took, tasks
}

// BenchmarkCheckpoint times the whole hook that takes a task's checkpoint, against
// git status and against a repository of a tenth the size.
func BenchmarkCheckpoint(b *testing.B) {
	large, small := repository(b, *checkpointFiles, ""), repository(b, *checkpointFiles/10, "")
	first, tasks := large.warm()
	small.warm()
	inLarge, inSmall := large.firstCalls(), small.firstCalls()
	status := large.running(nil, "sh", "-c", "exec git status >/dev/null")
	race(b, inLarge, inSmall, status)
	if taken := strings.Count(large.log(), `"action":"checkpoint"`); taken <= len(inLarge.times) {
		b.Fatalf("only %d checkpoints were taken", taken)
	}
	b.ReportMetric(inLarge.median(), "ms")
	b.ReportMetric(inLarge.median()/status.median(), "x-git-status")
	b.ReportMetric(inLarge.median()/inSmall.median(), "x-a-tenth-the-files")
	b.ReportMetric(inLarge.peakMB, "peak-MB")
	b.ReportMetric(first.Seconds(), "s-first-ever")
	b.ReportMetric(float64(tasks), "tasks-first-ever")
}

// BenchmarkLaterCalls compares a task's other events with checkpoints on and off.
func BenchmarkLaterCalls(b *testing.B) {
	const repeatable = "[statutes]\nbudget = \"off\"\nre-read = \"off\"\n"
	on := repository(b, *checkpointFiles, repeatable)
	off := repository(b, *checkpointFiles/100, repeatable+"checkpoints = \"off\"\nunsaved = \"off\"\n")
	on.warm()
	off.newTask()
	with, without := on.steps(fg, "s", 0, func() {}), off.steps(fg, "s", 0, func() {})
	race(b, append(with, without...)...)
	for i, name := range stepNames {
		b.ReportMetric(with[i].median()/without[i].median(), "x-"+name)
	}
}

// BenchmarkPastTheLimits times a task's first change where there is too much to checkpoint.
func BenchmarkPastTheLimits(b *testing.B) {
	p := repository(b, *checkpointFiles/10, fmt.Sprintf("[undo]\nmax_files = %d\n", *checkpointFiles/20))
	p.newTask()
	if got := p.hook(p.shell("s", "make")); !strings.Contains(got.said, "no checkpoint") {
		b.Fatalf("no notice: %s", got.said)
	}
	first, empty := p.firstCalls(), p.empty()
	race(b, first, empty)
	b.ReportMetric(first.median()/empty.median(), "x-empty")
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

	first := p.command(p.shell("s", "make"), fg, "hook")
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
