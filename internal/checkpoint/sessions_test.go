package checkpoint

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var (
	sequences = flag.Int("sequences", 60, "how many random sequences of two sessions and a person to play")
	firstSeed = flag.Uint64("first", 1, "the seed of the first of them")
)

// undo tries a selection, and often its redo.
func (p *play) undo(task *playedTask) {
	p.must(p.Refresh(context.Background()))
	var what Selection
	if steps := task.History().Steps; len(steps) > 0 && p.IntN(2) == 0 {
		if what.To = p.IntN(len(steps) + 1); p.IntN(2) == 0 {
			what.Paths = []string{string(pick(p, pick(p, steps).Changes).Path)}
		}
	}
	before, wasKilled := p.files(), p.IntN(6) == 0
	p.say("undo", task.ID, what, "killed", wasKilled)
	if wasKilled {
		p.killUndo(task, what)
	}
	done := p.carryOut(task, what)
	after := p.files()
	for _, edit := range done.Edits {
		if p.counts["edit"]++; edit.Merged {
			p.counts["merge"]++
		}
	}
	p.checkUndo(task, what, before, after)
	if !maps.Equal(before, after) && p.IntN(3) > 0 {
		p.say("redo")
		if p.carryOut(task, Selection{Redo: true}); !maps.Equal(p.files(), before) {
			p.Fatalf("the redo gave %q, want %q", p.files(), before)
		}
	}
	for name, content := range p.files() {
		if content != before[name] {
			p.mix([]string{name}, nil)
		}
	}
	for name := range before {
		if p.files()[name] == "" {
			p.mix([]string{name}, nil)
		}
	}
	for _, c := range p.open {
		maps.DeleteFunc(c.saw, func(name, content string) bool { return after[name] != content })
	}
}

func (p *play) carryOut(task *playedTask, what Selection) Undone {
	done, err := task.Undo(context.Background(), what, nil, "undo")
	if p.must(err); len(done.Failures) > 0 {
		p.Fatalf("%v", done.Failures)
	}
	p.story = append(p.story, fmt.Sprintf("   left %q", p.spell(done.Left)))
	return done
}

func (p *play) killUndo(task *playedTask, what Selection) {
	plan, err := task.Plan(context.Background(), what)
	p.must(err)
	defer plan.Close()
	if len(plan.Edits) > 0 {
		p.must(plan.announce(false))
		plan.Edits = plan.Edits[p.IntN(len(plan.Edits)):]
		plan.apply()
	}
}

func (p *play) checkUndo(task *playedTask, what Selection, before, after files) {
	all := strings.Join(slices.Collect(maps.Values(after)), "")
	for name, content := range before {
		if after[name] != content && !p.holds(content) {
			p.Fatalf("the undo replaced %s and kept no copy", name)
		}
		for line := range strings.Lines(content) {
			// Naming a path takes what may be the person's too.
			if p.persons[line] && !strings.Contains(all, line) && len(what.Paths) == 0 {
				p.Fatalf("the undo took the person's line %q out of %s", line, name)
			}
		}
	}
	isRunning := slices.ContainsFunc(p.open, func(c *playedCall) bool { return c.task == task })
	for _, name := range playNames {
		if !task.mixed[name] && !isRunning && what.To == 0 && len(what.Paths) == 0 && before[name] != task.atFirst[name] {
			if p.counts["exact"]++; after[name] != task.atFirst[name] {
				p.Fatalf("only the task changed %s, and it is %q, not %q", name, after[name], task.atFirst[name])
			}
		}
	}
}

// checkDebts wants all that a call destroyed to be in its task's log, and in the vault after a collection.
func (p *play) checkDebts() {
	p.must(p.Refresh(context.Background()))
	p.collect(context.Background(), &usage{})
	v := p.openVault()
	defer v.close()
	for _, owed := range p.owed {
		id, _ := v.identifyBytes([]byte(owed.content))
		isLogged := slices.ContainsFunc(owed.task.Task.read().changes, func(c *heard) bool { return c.Before.ID == id })
		if p.files()[owed.name] == owed.content {
			continue // Someone moved it back before any scan.
		}
		if p.counts["destroyed"]++; !isLogged || !p.holds(owed.content) {
			p.Fatalf("%s destroyed %s as %q: logged %v, held %v", owed.task.ID, owed.name, owed.content, isLogged, p.holds(owed.content))
		}
	}
}

func (p *play) run() {
	p.write(files{".gitignore": "data/\n.env\n"})
	for range 6 {
		p.person()
	}
	p.prompt("one")
	p.prompt("two")
	isCalm := p.IntN(4) == 0 // One call at a time, as most sessions go.
	for range 30 {
		switch kind := p.IntN(20); {
		case isCalm && len(p.open) > 0:
			c := p.open[0]
			p.act(c)
			if p.end(c); len(p.open) > 0 {
				p.prompt(c.task.session)
			}
		case kind < 4 || kind < 13 && len(p.open) == 0:
			p.begin()
		case kind < 8:
			p.act(pick(p, p.open))
		case kind < 13:
			c := pick(p, p.open)
			p.act(c)
			p.end(c)
		case kind < 17:
			p.person()
		case kind < 18:
			p.prompt(pick(p, []string{"one", "two"}))
		default:
			p.undo(pick(p, p.played))
		}
	}
	p.undo(p.current["one"])
	p.checkDebts()
}

func TestTwoSessionsAndAPersonLoseNothing(t *testing.T) {
	needGit(t)
	counts, dir := map[string]int{}, t.TempDir()
	if testing.Short() {
		*sequences = min(*sequences, 15)
	}
	seeds := []uint64{7967} // A job moves a file onto one that an interrupted call named.
	for seed := *firstSeed; seed < *firstSeed+uint64(*sequences); seed++ {
		seeds = append(seeds, seed)
	}
	slices.Sort(seeds)
	for _, seed := range slices.Compact(seeds) {
		p := &play{Rand: rand.New(rand.NewPCG(seed, 0)), counts: counts}
		p.story = []string{fmt.Sprint("-first ", seed)}
		p.current, p.persons = map[string]*playedTask{}, map[string]bool{}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			p.site = siteIn(&storyteller{t, p}, dir)
			defer p.remove("../work", "../guard")
			p.run()
		})
	}
	t.Log(counts)
	for _, kind := range []string{"asked", "kill", "interrupt", "merge", "exact", "redo", "destroyed"} {
		if counts[kind] == 0 && *sequences >= 60 {
			t.Errorf("no sequence came to %q", kind)
		}
	}
}
