//go:build unix

package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func TestRacingCallsSpendAGrantOnce(t *testing.T) { bothWays(t, racingCallsSpendAGrantOnce) }

func racingCallsSpendAGrantOnce(t *testing.T, p place) {
	p.grant("s", "git push")
	var passes, denials atomic.Int32
	together(32, func(int) {
		switch p.hook(p.shell("s", "git push")).status {
		case passed:
			passes.Add(1)
		case denied:
			denials.Add(1)
		}
	})
	if passes.Load() != 1 || denials.Load() != 31 || p.audited("high-risk-executed") != 1 {
		t.Errorf("%d passed, %d were denied, %d were logged as executed", passes.Load(), denials.Load(), p.audited("high-risk-executed"))
	}
}

func TestRacingSessionsLoseNothing(t *testing.T) { bothWays(t, racingSessionsLoseNothing) }

// There is no cache yet, and no log or case file.
func racingSessionsLoseNothing(t *testing.T, p place) {
	const sessions = 100
	together(sessions, func(i int) {
		session, read := fmt.Sprint("s", i), fields{"file_path": p.file(fmt.Sprintf("file%03d.txt", i), "text")}
		p.expect(p.hook(p.after(session, "Read", read, "text")), passed)
		p.expect(p.hook(p.shell(session, "git push --force")), denied)
		p.expect(p.hook(p.closing(session, "I left it alone.")), passed)
	})
	if got := p.audited("high-risk-request"); got != sessions {
		t.Errorf("%d of %d requests are in the log", got, sessions)
	}
	p.expectAuditVerifies()
	for i := range sessions {
		if name := fmt.Sprintf("file%03d.txt", i); strings.Count(p.read(".ai/CASE_FILE.md"), name) != 1 {
			t.Errorf("the case file does not have one row for %s", name)
		}
	}
}

func TestKillsLeaveEverythingUsable(t *testing.T) { bothWays(t, killsLeaveEverythingUsable) }

// The server that is not killed must get over what the others leave.
func killsLeaveEverythingUsable(t *testing.T, p place) {
	const note = "A note that a person typed."
	kills := 500
	if p.server != nil {
		kills = 200 // each in the middle of six events
	}
	if testing.Short() {
		kills /= 10
	}
	p.hook(p.start("s"))
	p.hook(p.closing("s", "Hello."))
	p.file(".ai/CASE_FILE.md", p.read(".ai/CASE_FILE.md")+"\n"+note+"\n")
	random := rand.New(rand.NewPCG(1, 1))
	// Each kind of event is killed somewhere within the time it last took to finish.
	lifetimes := map[int]time.Duration{}
	for round, killed := 0, 0; killed < kills; round++ {
		if round > 20*kills {
			t.Fatalf("only %d hooks were killed in time", killed)
		}
		file := fields{"file_path": p.file(fmt.Sprint("file", round%40), fmt.Sprint(round))}
		events := [][]byte{
			p.prompt("s", "do the next thing"), p.after("s", "Read", file, fmt.Sprint(round)), p.shell("s", "git push"),
			p.before("s", "Edit", file), p.closing("s", "[assumption] done"), p.start("s"),
		}
		kind := round % len(events)
		hook := p.command(events[kind], fg, "hook")
		if p.server != nil {
			hook, kind = p.command(bytes.Join(events, []byte("\n")), fg, "serve"), 0
		}
		if round%100 == 50 {
			os.RemoveAll(filepath.Join(p.home, ".focus-guard", "cache"))
			kind = -1 // this one compiles, and writes the cache
		}
		began := time.Now()
		if err := hook.Start(); err != nil {
			t.Fatal(err)
		}
		if lifetime := lifetimes[kind]; lifetime > 0 {
			time.AfterFunc(time.Duration(random.Int64N(int64(lifetime*5/4))), func() { hook.Process.Kill() })
		}
		if hook.Wait(); hook.ProcessState.Exited() {
			lifetimes[kind] = time.Since(began)
		} else {
			killed++
		}
		if kind == -1 {
			p.hook(p.shell("s", "ls"))
		}
	}

	p.hook(p.closing("s", "[assumption] done"))
	p.hook(p.prompt("s", "one last task"))
	p.expect(p.hook(p.shell("s", "ls")), passed)
	p.grant("s", "git push origin last")
	p.expect(p.hook(p.shell("s", "git push origin last")), passed)
	p.expectAuditVerifies()
	if lost := p.audited("state-failed") + p.audited("statute-failed") + p.audited("gate-failed"); lost > 0 {
		t.Errorf("%d faults were logged", lost)
	}
	if caseFile := p.read(".ai/CASE_FILE.md"); strings.Count(caseFile, note) != 1 || strings.Count(caseFile, "### [") != 4 {
		t.Errorf("the case file is damaged:\n%s", caseFile)
	}
}
