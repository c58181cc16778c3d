package pack

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Statute is what a call of statute() declares.
type Statute struct {
	Name string
	// Script is the rule file that declares it, and Source the line.
	Script string
	Source Position
	// A gate runs first and without state, and fails closed. A core statute is
	// bookkeeping that runs in every mode.
	Gate, Core bool
	// Default is its mode where no setting names it. EnableEnv names an
	// environment variable that switches it on.
	Default, EnableEnv string
	Order              int
	Handlers           []Handler
}

// Handler is one of a statute's functions.
type Handler struct {
	// Phase is "update", "check" or "commit".
	Phase string
	Event string
	// Filter names attributes of the subject, one of which must be true.
	Filter string
}

// Registered is a handler and its statute, which has no Handlers or Source.
type Registered struct {
	Handler
	Statute Statute
}

// Declarations is what running every rule file's top level reveals.
type Declarations struct {
	Statutes []Statute
	// Commands maps each command to the rule file that declares it.
	Commands map[string]string
	Problems []Problem
}

// compileStatutes lists the handlers of each event, so that an event loads only
// the files that it needs.
func (c *compilation) compileStatutes() {
	declared := c.language.Declare(&Pack{blobs: c.blobs}, slices.Sorted(maps.Keys(c.scripts)))
	c.found = append(c.found, declared.Problems...)
	c.statutes = declared.Statutes
	slices.SortFunc(c.statutes, func(a, b Statute) int {
		return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(a.Name, b.Name))
	})
	for _, s := range c.statutes {
		for _, h := range s.Handlers {
			c.blobs[handlersBlob+h.Event] = fmt.Appendf(c.blobs[handlersBlob+h.Event], "%s\t%s\t%s\t%s\t%t\t%t\t%s\t%s\n",
				h.Phase, h.Filter, s.Name, s.Script, s.Gate, s.Core, s.Default, s.EnableEnv)
		}
	}
	for command, script := range declared.Commands {
		c.blobs[commandBlob+command] = []byte(script)
	}
}

// Handlers returns the handlers of an event, in the order that they run.
func (p *Pack) Handlers(event string) (handlers []Registered) {
	for line := range strings.Lines(string(p.blob(handlersBlob + event))) {
		f := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		handlers = append(handlers, Registered{
			Handler{Phase: f[0], Event: event, Filter: f[1]},
			Statute{Name: f[2], Script: f[3], Gate: f[4] == "true", Core: f[5] == "true", Default: f[6], EnableEnv: f[7]},
		})
	}
	return handlers
}

// CommandScript returns the rule file that declares a command, or "".
func (p *Pack) CommandScript(command string) string { return string(p.blob(commandBlob + command)) }
