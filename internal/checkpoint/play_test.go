package checkpoint

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/focus-guard/focus-guard/internal/regularfile"
)

var playNames = []string{"a", "b", "src/c", "src/d", "data/rows", ".env"}

// play is two sessions and a person at work on the same few files. Every line
// that anyone writes is unique, so that it can be followed wherever it goes.
type play struct {
	*site
	*rand.Rand
	story  []string
	counts map[string]int
	lines  int

	played  []*playedTask
	current map[string]*playedTask
	open    []*playedCall
	// persons holds the lines that the person wrote between steps, and owed what passed calls have destroyed.
	persons map[string]bool
	owed    []debt
}

type playedTask struct {
	*agent
	// atFirst is the files at its start. mixed holds those of which an undo need not give just that back.
	atFirst files
	mixed   map[string]bool
}

type playedCall struct {
	Call
	task   *playedTask
	result func()
	// saw is the files before it, but for those that it was told are not saved.
	saw   files
	wrote []string
	// isLost says that no result will come, isJob that one has, and isAlone that nothing else may claim its work.
	isLost, isJob, isAlone bool
}

type debt struct {
	task          *playedTask
	name, content string
}

func (p *play) Fatalf(format string, args ...any) {
	p.site.t.(*storyteller).T.Fatalf("%s\n%s", strings.Join(p.story, "\n"), fmt.Sprintf(format, args...))
}

// storyteller adds the sequence so far to a failure.
type storyteller struct {
	*testing.T
	play *play
}

func (s *storyteller) Fatal(args ...any)                 { s.play.Fatalf("%s", fmt.Sprint(args...)) }
func (s *storyteller) Fatalf(format string, args ...any) { s.play.Fatalf(format, args...) }

func (p *play) say(kind string, words ...any) {
	p.counts[kind]++
	p.story = append(p.story, strings.ReplaceAll(fmt.Sprint(kind, " ", words), p.workspace+"/", ""))
}

func pick[T any](p *play, from []T) T { return from[p.IntN(len(from))] }

func (p *play) files() files {
	found := files{}
	for _, name := range playNames {
		if content, err := os.ReadFile(p.at(name)); err == nil {
			found[name] = string(content)
		}
	}
	return found
}

func (p *play) line() string {
	p.lines++
	return fmt.Sprintf("<%d>\n", p.lines)
}

// change edits, replaces, deletes or moves one of the names, and returns the paths that it touched and its new line.
func (p *play) change(names []string, onlyDeletes bool) (touched []string, line string) {
	name, now := pick(p, names), p.files()
	old, exists := now[name]
	switch kind := p.IntN(10); {
	case onlyDeletes || kind == 0:
		p.remove(name)
	case kind == 1 && exists:
		to := pick(p, names)
		p.must(os.MkdirAll(path.Dir(p.at(to)), 0o755))
		p.must(os.Rename(p.at(name), p.at(to)))
		return []string{name, to}, ""
	case kind == 2 || !exists:
		line = p.line()
		p.write(files{name: line + "1\n2\n3\n4\n5\n6\n"})
	default:
		lines := strings.SplitAfter(old, "\n")
		line = p.line()
		if kind == 3 {
			p.remove(name) // as an editor or sed -i saves
		}
		p.write(files{name: strings.Join(slices.Insert(lines, p.IntN(len(lines)), line), "")})
	}
	return []string{name}, line
}

func (p *play) mix(touched []string, except *playedTask) {
	for _, task := range p.played {
		for _, name := range touched {
			task.mixed[name] = task.mixed[name] || task != except || len(touched) > 1
		}
	}
}

func (p *play) prompt(session string) {
	task := &playedTask{p.newTask(session), p.files(), map[string]bool{}}
	p.say("prompt", session, task.ID)
	task.lapse(NewTask)
	p.open = slices.DeleteFunc(p.open, func(c *playedCall) bool { return c.task.session == session && (c.isJob || c.isLost) })
	p.played, p.current[session] = append(p.played, task), task
}

func (p *play) begin() {
	c := &playedCall{task: p.current[pick(p, []string{"one", "one", "two"})], isLost: p.IntN(8) == 0}
	switch kind := p.IntN(8); {
	case kind < 3:
		c.Call = p.tool(pick(p, playNames))
	case kind < 5:
		c.Call = p.shell(pick(p, playNames))
		c.Deletes = true
	default:
		c.Call = p.shell()
		c.Reach, c.LeavesJob = pick(p, []Reach{Any, Any, Build, Test}), p.IntN(6) == 0
	}
	room := p.StoreBytes
	if p.IntN(10) == 0 {
		p.StoreBytes = 0
	}
	var gaps []Left
	c.result, gaps = c.task.start(c.Call)
	p.StoreBytes, c.saw = room, p.files()
	p.say("call", c.task.ID, p.calls, c.Paths, c.Reach, "deletes", c.Deletes, "job", c.LeavesJob, "lost", c.isLost, gaps)
	for _, gap := range gaps {
		name, _ := below(string(gap.Path), p.workspace)
		delete(c.saw, name)
		p.mix([]string{name}, nil)
		if c.Deletes && slices.Contains(c.Paths, string(gap.Path)) {
			p.say("asked")
			p.must(c.task.Cancel(p.openSteps()[len(p.openSteps())-1].At))
			return
		}
	}
	c.isAlone = !c.isLost && c.Reach != Test
	c.ID = fmt.Sprint(p.calls)
	p.open = append(p.open, c)
}

func (p *play) act(c *playedCall) {
	names := playNames
	if len(c.Paths) > 0 {
		name, _ := below(c.Paths[0], p.workspace)
		names = []string{name}
	}
	before := p.files()
	touched, _ := p.change(names, c.Deletes)
	p.say("act", c.ID, touched, p.files()[touched[0]] != "")
	for _, name := range touched {
		if content, existed := c.saw[name]; existed && before[name] == content && p.files()[name] != content {
			p.owed = append(p.owed, debt{c.task, name, content})
		}
		delete(c.saw, name)
	}
	if len(p.open) == 1 && c.isAlone && !c.isJob {
		p.mix(touched, c.task)
		c.wrote = append(c.wrote, touched...)
	} else {
		p.mix(touched, nil)
	}
}

func (p *play) end(c *playedCall) {
	if c.isLost || c.isJob {
		p.say("interrupt", c.task.session)
		c.task.lapse("")
		return
	}
	if p.IntN(12) == 0 {
		p.killScan()
		c.isLost, c.isAlone = true, false
		p.mix(c.wrote, nil)
		return
	}
	p.say("result", c.ID)
	c.result()
	if c.isJob = c.LeavesJob; !c.isJob {
		p.open = slices.DeleteFunc(p.open, func(other *playedCall) bool { return other == c })
	}
}

// killScan leaves what a hook does that dies after telling the tasks, and in the middle of a write.
func (p *play) killScan() {
	p.say("kill")
	s := p.newScan(context.Background())
	for range s.catalog.all {
	}
	s.catalog.dir = p.at(".gitignore/nowhere")
	s.run(scopeOf(s.listeners))
	torn := pick(p, []string{"packs/1", "catalog/" + fmt.Sprint(p.IntN(shardCount)), "objects/" + fmt.Sprint(p.IntN(shardCount))})
	regularfile.Append(p.path(torn), []byte("\x00\x00\x01\x00torn"))
	regularfile.Append(pick(p, p.played).file(pick(p, []string{"changes", "steps"})), []byte("\n{\"hear"))
}

func (p *play) person() {
	before := p.files()
	touched, line := p.change(playNames, false)
	isBetweenSteps := !slices.ContainsFunc(p.open, func(c *playedCall) bool {
		isNamed := slices.ContainsFunc(touched, func(name string) bool { return slices.Contains(c.Paths, p.at(name)) })
		return !c.isJob && (isNamed || !c.isLost && len(c.Roots) > 0)
	})
	p.say("person", touched, strings.TrimSpace(line), isBetweenSteps)
	p.mix(touched, nil)
	if isBetweenSteps && line != "" {
		p.persons[line] = true
	} else if !isBetweenSteps && len(touched) > 1 {
		for moved := range strings.Lines(before[touched[0]]) {
			delete(p.persons, moved)
		}
	}
	for _, c := range p.open {
		for _, name := range touched {
			delete(c.saw, name)
		}
	}
}
