package discipline_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/focus-guard/focus-guard/engine"
)

var sources = []string{"a.go", "b.go", "c.go", "d.go", "big.txt"}

func (a *agent) layOut() {
	for _, file := range sources {
		a.save(file, "package "+file)
	}
	a.save("big.txt", strings.Repeat("line\n", 24000))
}

// A pupil tries anything once, and then does what the refusal says.
type pupil struct {
	*agent
	fresh int
	met   map[string]int
}

var (
	penalty   = regexp.MustCompile(`\b(L[2-6]|fuse)\b`)
	namedFile = regexp.MustCompile(`\w+\.(go|txt)`)
)

func (p *pupil) attempt(t *rapid.T, goal call) {
	for range 8 {
		decision := p.try(goal)
		if said := decision.Reason + decision.Context; penalty.MatchString(said) {
			t.Fatalf("%v: %s", goal, said)
		}
		if decision.Action == engine.Pass {
			return
		}
		p.met[decision.Statute]++
		p.fresh++
		named := namedFile.FindAllString(decision.Reason, -1)
		switch decision.Statute {
		case "evidence-first":
			p.attempt(t, p.shell(fmt.Sprint("ls dir", p.fresh), "a"))
		case "blind-write": // It may read only some of the files that are named.
			for _, file := range named[:rapid.IntRange(1, len(named)).Draw(t, "files read")] {
				p.attempt(t, p.readRange(file, p.fresh))
			}
		case "size":
			goal = p.readRange("big.txt", p.fresh)
			if named == nil {
				goal = call{tool: "Grep", args: args{"pattern": fmt.Sprint(p.fresh), "head_limit": 9.0}, effect: returning("")}
			}
		default:
			return // a re-read, which it does without
		}
	}
	t.Fatalf("%v never passed", goal)
}

func TestObeyingNeverClimbsTheLadder(t *testing.T) {
	w, runs, met := newWorld(t), 0, map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		runs++
		name := fmt.Sprint("session-", runs)
		host := rapid.SampledFrom([]string{"claude", "zcode", "codex", "dsh"}).Draw(t, "host")
		p := &pupil{agent: w.agent(t, host, name, name), met: met}
		p.layOut()
		p.prompt("fix it")
		file := rapid.SampledFrom(sources)
		unique := func() string { p.fresh++; return fmt.Sprint("x", p.fresh) }
		t.Repeat(map[string]func(*rapid.T){
			"edit":  func(t *rapid.T) { p.attempt(t, p.edit(file.Draw(t, "file"), unique())) },
			"write": func(t *rapid.T) { p.attempt(t, p.create(rapid.SampledFrom(sources[:4]).Draw(t, "file"), unique())) },
			"sed":   func(t *rapid.T) { p.attempt(t, p.shell("sed -i s/q/"+unique()+"/ a.go b.go c.go d.go", "")) },
			"print": func(t *rapid.T) { p.attempt(t, p.shell("cat big.txt", unique())) },
			"search": func(t *rapid.T) {
				p.attempt(t, call{tool: "Grep", args: args{"pattern": unique(), "output_mode": "content"}, effect: returning("")})
			},
			"meanwhile": func(t *rapid.T) { p.save("a.go", unique()) },
			"new task":  func(*rapid.T) { p.prompt("now the next thing") },
		})
	})
	for _, statute := range []string{"evidence-first", "blind-write", "size"} {
		if met[statute] == 0 {
			t.Errorf("no run was refused by %s", statute)
		}
	}
}
