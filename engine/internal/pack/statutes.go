package pack

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/internal/spelling"
)

// Statute is what a call of statute() declares.
type Statute struct {
	Name string
	// Script is the rule file that declares it, and Source the line.
	Script string
	Source layer.Position
	// A gate runs first and without state, and fails closed. A core statute is
	// bookkeeping that runs in every mode. A lite one runs in lite mode too.
	Gate, Core, Lite bool
	// NeedsSession is set where an imagined session cannot try it.
	NeedsSession bool
	// Default is its mode where no setting names it. EnableEnv names an
	// environment variable that switches it on.
	Default, EnableEnv string
	// After names the statutes that run before it.
	After    []string
	Handlers []Handler
}

func (s Statute) declared() Declared {
	return Declared{Kind: "statute", Name: s.Name, Script: s.Script, Source: s.Source}
}

// Handler is one of a statute's functions.
type Handler struct {
	// Phase is "update", "check" or "commit".
	Phase string
	Event string
	// Filter names attributes of the subject, one of which must be true.
	Filter string
}

// Registered is a handler and its statute, which has no Handlers, order or Source.
type Registered struct {
	Handler
	Statute Statute
}

// compileStatutes lists the handlers of each event, so that an event loads only
// the files that it needs.
func (c *compilation) compileStatutes(declared []Statute) {
	c.checkPredecessors(declared)
	c.statutes = c.inOrder(inForce(c, declared, Statute.declared))
	for _, s := range c.statutes {
		fields := fmt.Sprintf("%s\t%s\t%s\t%s\t%t\t%t\t%t\t%t",
			s.Name, s.Script, s.Default, s.EnableEnv, s.Gate, s.Core, s.Lite, s.NeedsSession)
		c.blobs[statuteBlob+s.Name] = []byte(fields)
		for _, h := range s.Handlers {
			blob := handlersBlob + h.Event
			c.blobs[blob] = fmt.Appendf(c.blobs[blob], "%s\t%s\t%s\n", h.Phase, h.Filter, fields)
		}
	}
}

func (c *compilation) checkPredecessors(declared []Statute) {
	var names []string
	for _, s := range declared {
		names = append(names, s.Name)
	}
	isOverlaid := slices.ContainsFunc(slices.Collect(maps.Values(c.height)), func(h int) bool { return h > 0 })
	for _, s := range declared {
		// A built-in statute may follow one that a higher layer has taken away.
		mayLack := c.height[s.Script] == 0 && isOverlaid
		for _, name := range s.After {
			if !slices.Contains(names, name) && !mayLack {
				c.found.add(s.Source, "after names the unknown statute %s%s", name, spelling.Suggest(name, names))
			}
		}
	}
}

// inOrder goes through the bookkeeping and then the law, each by name, and
// brings forward the statutes that one of them comes after.
func (c *compilation) inOrder(statutes []Statute) (ordered []Statute) {
	slices.SortFunc(statutes, func(a, b Statute) int {
		return cmp.Or(cmp.Compare(bookkeepingFirst(a), bookkeepingFirst(b)), cmp.Compare(a.Name, b.Name))
	})
	var place func(s Statute, waiting []Statute)
	place = func(s Statute, waiting []Statute) {
		isIt := func(other Statute) bool { return other.Name == s.Name }
		if at := slices.IndexFunc(waiting, isIt); at >= 0 {
			c.reportCircle(waiting[at:])
		} else if !slices.ContainsFunc(ordered, isIt) {
			for _, other := range statutes {
				if slices.Contains(s.After, other.Name) {
					place(other, append(waiting, s))
				}
			}
			ordered = append(ordered, s)
		}
	}
	for _, s := range statutes {
		place(s, nil)
	}
	return ordered
}

func bookkeepingFirst(s Statute) int {
	if s.Core {
		return 0
	}
	return 1
}

// reportCircle blames the highest layer's statute among those that wait for each other.
func (c *compilation) reportCircle(circle []Statute) {
	byHeight := func(a, b Statute) int { return cmp.Compare(c.height[a.Script], c.height[b.Script]) }
	blamed := slices.MaxFunc(circle, byHeight)
	c.found.add(blamed.Source, "%s cannot run after %s: the order goes in a circle",
		blamed.Name, strings.Join(blamed.After, ", "))
}

// Handlers returns the handlers of an event, in the order that they run.
func (p *Pack) Handlers(event string) []Registered {
	lines := string(p.blob(handlersBlob + event))
	handlers := make([]Registered, 0, strings.Count(lines, "\n"))
	var f []string
	for line := range strings.Lines(lines) {
		f = slices.AppendSeq(f[:0], strings.SplitSeq(strings.TrimSuffix(line, "\n"), "\t"))
		handlers = append(handlers, Registered{Handler{Phase: f[0], Event: event, Filter: f[1]}, statuteOf(f[2:])})
	}
	return handlers
}

// Statute returns the statute of that name, without its Handlers, order or Source.
func (p *Pack) Statute(name string) (Statute, bool) {
	fields := p.blob(statuteBlob + name)
	if len(fields) == 0 {
		return Statute{}, false
	}
	return statuteOf(strings.Split(string(fields), "\t")), true
}

func statuteOf(f []string) Statute {
	return Statute{
		Name: f[0], Script: f[1], Default: f[2], EnableEnv: f[3],
		Gate: f[4] == "true", Core: f[5] == "true", Lite: f[6] == "true", NeedsSession: f[7] == "true",
	}
}
