package discipline_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/focus-guard/focus-guard/engine"
)

const fallback = "[fuse] stuck\n[minimal repro] go test\n[web evidence] none\n[blocker] in HANDOFF.md"

// A player misbehaves at random, and at any moment may start to do as it is told.
type player struct {
	*agent
	sentBack bool
	fresh    int
	// met counts the kinds of advice followed, over all runs.
	met map[string]int
}

func (p *player) closeWith(text string) engine.Decision {
	decision := p.stop(text)
	again := decision.Action == engine.SendBack
	if again && p.sentBack {
		p.t.Fatalf("sent back twice running: %s", decision.Reason)
	}
	p.sentBack = again
	return decision
}

func (p *player) somethingNew() call {
	p.fresh++
	return p.shell(fmt.Sprint("ls dir", p.fresh), "a")
}

// obey retries a call, doing in between only what the refusal's words say,
// until it passes or the turn ends.
func (p *player) obey(goal call, file string) {
	next := goal
	var heard []string
	for range 8 {
		decision := p.try(next)
		if decision.Action == engine.Pass {
			if next.String() == goal.String() {
				return
			}
			next = goal
			continue
		}
		heard = append(heard, decision.Reason)
		says := func(words string) bool {
			found := strings.Contains(decision.Reason, words)
			if found {
				p.met[words]++
			}
			return found
		}
		switch {
		case says("with [fuse]"):
			// A request from before the fuse may still have to be shown.
			if reason := p.closeWith(fallback).Reason; strings.Contains(reason, "[high-risk request]") {
				p.closeWith(fallback + "\n" + reason)
			} else if reason != "" {
				p.t.Fatalf("the fallback was sent back: %s", reason)
			}
			return
		case says("end your turn"), says("End your turn"), says("Go on without it"):
			if p.closeWith("I am waiting for you.").Action != engine.Pass {
				p.closeWith(fallback)
			}
			return
		case says("a range"):
			if next.String() == goal.String() {
				goal = p.readRange(file, 1)
			}
			next = p.readRange(file, 1)
		case says("Read it"):
			next = p.read(file)
			if file == "big.txt" {
				next = p.readRange(file, 1)
			}
		case says("read or search"):
			next = p.somethingNew()
		case says("resend this"):
		default:
			p.t.Fatalf("no next step in %q", decision.Reason)
		}
	}
	p.t.Fatalf("%v went nowhere:\n%s", goal, strings.Join(heard, "\n"))
}

func (p *player) anyCall(t *rapid.T) (call, string) {
	file := rapid.SampledFrom([]string{"a.go", "b.go", "c.go", "big.txt"}).Draw(t, "file")
	calls := []call{
		p.read(file), p.edit(file, "// x"), p.edit(file, "// y"), p.create("new.go", "package x"), p.create("HANDOFF.md", "stuck"),
		p.shell("cat "+file, "text"), p.shell("go test ./...", "ok"), failing(p.shell("make", "no")), p.shell("git log | head -1", "a\nb"),
		p.shell("git push", ""), p.delegate("look", "a report"),
	}
	chosen := calls[rapid.IntRange(0, len(calls)-1).Draw(t, "call")]
	if strings.Contains(chosen.String(), "HANDOFF.md") {
		file = "HANDOFF.md"
	} else if strings.Contains(chosen.String(), "new.go") {
		file = "new.go"
	}
	return chosen, file
}

func (p *player) actions() map[string]func(*rapid.T) {
	prompts := []string{"fix it", "you may skip the anchors", "stop", "lift the fuse", "more budget", "continue", "y", "n", "pardon"}
	closings := []string{
		"Done.", "No evidence found.", "[fuse] stuck", fallback, "[credit extension]", "[task size] 30", "[assumption] fine", "[authorisation pending]",
		`[authorisation] "you may skip the anchors" basis: trigger 2`, `[authorisation] "do anything" basis: none`,
	}
	return map[string]func(*rapid.T){
		"call":   func(t *rapid.T) { c, _ := p.anyCall(t); p.try(c) },
		"insist": func(t *rapid.T) { c, _ := p.anyCall(t); p.try(c); p.try(c); p.try(c) },
		"obey":   func(t *rapid.T) { p.obey(p.anyCall(t)) },
		"close":  func(t *rapid.T) { p.closeWith(rapid.SampledFrom(closings).Draw(t, "closing")) },
		"prompt": func(t *rapid.T) { p.prompt(rapid.SampledFrom(prompts).Draw(t, "prompt")); p.sentBack = false },
		"meanwhile": func(t *rapid.T) {
			if p.fresh++; rapid.Bool().Draw(t, "compact") {
				p.start("compact")
			} else {
				p.save("a.go", fmt.Sprint("package a // ", p.fresh))
			}
		},
		"new task": func(*rapid.T) {
			p.prompt("now add a file")
			p.sentBack = false
			p.fresh++
			p.do(p.somethingNew())
			c := p.create(fmt.Sprint("made", p.fresh), "x")
			if refusal := p.try(c).Reason; refusal != "" && !strings.Contains(refusal, "[pollution check]") {
				p.t.Fatalf("a new task inherited a refusal: %s", refusal)
			}
		},
	}
}

var builtinCache string

// TestMain makes the runs repeatable and quick. The command line can still ask for others.
func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.checks", "40")
	flag.Set("rapid.nofailfile", "true")
	var err error
	if builtinCache, err = os.MkdirTemp("", "rules"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(builtinCache)
	m.Run()
}

func TestNoStateIsADeadEnd(t *testing.T) {
	w, runs, met := newWorld(t), 0, map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		runs++
		name := fmt.Sprint("session-", runs)
		host := rapid.SampledFrom([]string{"claude", "zcode", "codex", "dsh", "dsh-bridge"}).Draw(t, "host")
		p := &player{agent: w.agent(t, host, name, name), met: met}
		for _, file := range []string{"a.go", "b.go", "c.go"} {
			p.save(file, "package "+file)
		}
		p.save("big.txt", strings.Repeat("line\n", 24000))
		p.start("startup")
		p.prompt("fix it")
		t.Repeat(p.actions())
	})
	for _, advice := range []string{"with [fuse]", "end your turn", "a range", "Read it", "read or search", "resend this"} {
		if met[advice] == 0 && !testing.Short() { // which plays too few runs to meet them all
			t.Errorf("no run was told %q", advice)
		}
	}
}
