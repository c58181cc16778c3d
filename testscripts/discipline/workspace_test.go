package discipline_test

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/focus-guard/focus-guard/engine"
)

func TestRacingSessionsLoseNoCaseFileRow(t *testing.T) {
	const sessions = 100
	w := newWorld(t)
	var agents []*agent
	for n := range sessions {
		a := w.agent(t, "claude", fmt.Sprint("session-", n), "shared")
		a.save(fmt.Sprintf("file%d.go", n), "package x")
		a.do(a.read(fmt.Sprintf("file%d.go", n)))
		agents = append(agents, a)
	}
	var race sync.WaitGroup
	for _, a := range agents {
		race.Go(func() {
			w.guard.Handle(engine.Event{Kind: engine.Stop, Host: a.host, Session: a.session, Cwd: a.workspace})
		})
	}
	race.Wait()
	caseFile := agents[0].load(".ai/CASE_FILE.md")
	for n := range sessions {
		if count := strings.Count(caseFile, fmt.Sprintf("| file%d.go |", n)); count != 1 {
			t.Errorf("file%d.go has %d rows", n, count)
		}
	}
}

func TestTheRowCapSparesWhatAPersonTyped(t *testing.T) {
	a := newWorld(t).agent(t, "claude", "session", "workspace")
	read := func(from, to int) {
		a.prompt("look around")
		for n := from; n < to; n++ {
			a.save(fmt.Sprintf("f%d.go", n), "package x")
			a.do(a.read(fmt.Sprintf("f%d.go", n)))
		}
		a.close("[assumption] All is well.")
	}
	read(0, 1)
	a.save(".ai/CASE_FILE.md", strings.Replace(a.load(".ai/CASE_FILE.md"), "|  | mtime+size+sha", "| 60天 | mtime+size+sha", 1))
	read(1, 2)
	read(2, 110)
	read(110, 210)
	caseFile := a.load(".ai/CASE_FILE.md")
	if rows := strings.Count(caseFile, "mtime+size+sha"); rows != 200 {
		t.Errorf("the case file has %d rows", rows)
	}
	if !strings.Contains(caseFile, "| f0.go |") || strings.Contains(caseFile, "| f1.go |") || !strings.Contains(caseFile, "| f209.go |") {
		t.Errorf("the wrong rows were kept:\n%s", caseFile)
	}
}

func TestTheCapTripsTheFuseOnceOnWorkThatGoesNowhere(t *testing.T) {
	a := newWorld(t).agent(t, "claude", "session", "workspace")
	run := func(n int) engine.Decision { return a.try(failing(a.shell(fmt.Sprint("go test -run ", n), "FAIL"))) }
	a.prompt("test everything")
	for n := 1; n <= 200; n++ {
		if said := run(n).Context; (said != "") != (n == 200) {
			t.Fatalf("call %d: %q", n, said)
		}
	}
	if run(201).Action != engine.Deny {
		t.Error("call 201 passed")
	}
	a.prompt("lift the fuse")
	for n := 201; n < 210; n++ {
		if decision := run(n); decision != (engine.Decision{Action: engine.Pass}) {
			t.Fatalf("call %d after the lift: %+v", n, decision)
		}
	}
	records, _ := os.ReadFile(a.guard.AuditLog(a.workspace))
	if log := string(records); strings.Count(log, `"action":"stall-fuse"`) != 1 || strings.Count(log, `"trigger":"refill"`) != 19 {
		t.Errorf("want one fuse and 19 refills in\n%s", log)
	}
}

func TestAnotherAgentsWriteIsNoticedWhileACommandRuns(t *testing.T) {
	w := newWorld(t)
	for name, other := range map[string]func(*agent) *agent{
		"subagent": func(a *agent) *agent { return a.subagent("helper") },
		"session":  func(*agent) *agent { return w.agent(t, "claude", "another", "session") },
	} {
		a := w.agent(t, "claude", name, name)
		a.layOut()
		b := other(a)
		a.do(a.read("a.go"), a.read("b.go"))

		build := a.shell("make", "ok")
		a.pre(&build)
		b.do(b.read("a.go"))
		b.do(b.edit("a.go", "// the other's work"))
		a.save("b.go", "package formatted")
		time.Sleep(20 * time.Millisecond) // past a tick of the file system's clock
		a.post(build)

		if reason := a.try(a.create("a.go", "package a")).Reason; !strings.Contains(reason, "has changed") {
			t.Errorf("%s: overwriting its work met %q", name, reason)
		}
		a.do(a.create("b.go", "package b"))
		a.do(a.read("a.go"))
		a.do(a.create("a.go", "package a"))
	}
}
