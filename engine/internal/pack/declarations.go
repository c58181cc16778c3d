package pack

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
)

// Declared is a name that a rule file's top level has taken.
type Declared struct {
	// Kind is the builtin that took it. For an extension it is the point.
	Kind, Name string
	Script     string
	Source     layer.Position
}

// Declarations is what running every rule file's top level reveals.
type Declarations struct {
	Statutes                    []Statute
	Commands, Extensions, State []Declared
	Problems                    []layer.Problem
}

func (c *compilation) compileDeclarations() {
	declared := c.language.Declare(&Pack{blobs: c.blobs}, slices.Sorted(maps.Keys(c.scripts)))
	if c.found = append(c.found, declared.Problems...); len(c.found) > 0 {
		return
	}
	if c.authority != nil {
		c.siftDeclarations(&declared)
	}
	c.compileStatutes(declared.Statutes)
	c.state = declared.State
	itself := func(d Declared) Declared { return d }
	for _, command := range inForce(c, declared.Commands, itself) {
		c.blobs[commandBlob+command.Name] = []byte(command.Script)
	}
	for _, extension := range inForce(c, declared.Extensions, itself) {
		blob := extensionsBlob + extension.Kind
		c.blobs[blob] = fmt.Appendf(c.blobs[blob], "%s\t%s\n", extension.Name, extension.Script)
		c.extensions[extension.Kind] = append(c.extensions[extension.Kind], extension.Name)
	}
	if apart := c.stateApart(declared.State); len(apart) > 0 {
		c.blobs[apartBlob] = encode(apart)
	}
}

// inForce keeps, of the things that share a name, the one from the highest layer.
func inForce[T any](c *compilation, all []T, describe func(T) Declared) (kept []T) {
	for _, thing := range all {
		d := describe(thing)
		isSame := func(other T) bool { return describe(other).Kind == d.Kind && describe(other).Name == d.Name }
		at := slices.IndexFunc(kept, isSame)
		switch {
		case at < 0:
			kept = append(kept, thing)
		case c.height[d.Script] > c.height[describe(kept[at]).Script]:
			kept[at] = thing
		case c.height[d.Script] == c.height[describe(kept[at]).Script]:
			c.reportTaken(d, describe(kept[at]))
		}
	}
	return kept
}

func (c *compilation) reportTaken(late, first Declared) {
	c.found.add(late.Source, "%s %q is already declared in rules/%s", late.Kind, late.Name, first.Script)
}

// stateApart lets each layer name its state freely: the lowest layer to take a
// name stores under it, and the others apart. A file that stands in for a
// built-in one shares the built-in state.
func (c *compilation) stateApart(state []Declared) map[string][]string {
	owner := func(d Declared) int {
		if c.original[d.Script] {
			return 0
		}
		return c.height[d.Script]
	}
	slices.SortStableFunc(state, func(a, b Declared) int { return cmp.Compare(owner(a), owner(b)) })
	apart, takers := map[string][]string{}, map[[2]string][]Declared{}
	for _, d := range state {
		name := [2]string{d.Kind, d.Name}
		earlier := takers[name]
		takers[name] = append(earlier, d)
		if len(earlier) == 0 {
			continue
		}
		last := earlier[len(earlier)-1]
		areRivals := c.height[last.Script] == c.height[d.Script] && c.original[last.Script] == c.original[d.Script]
		if areRivals && owner(last) == owner(d) {
			c.reportTaken(d, last)
		} else if owner(earlier[0]) != owner(d) {
			apart[d.Script] = append(apart[d.Script], d.Kind+" "+d.Name)
		}
	}
	return apart
}

// StateApart lists the names of each file's state that a lower layer has taken too. Most packs have none.
func (p *Pack) StateApart() (apart map[string][]string) {
	if encoded := p.blob(apartBlob); encoded != nil {
		json.Unmarshal(encoded, &apart)
	}
	return apart
}

// CommandScript returns the rule file that declares a command, or "".
func (p *Pack) CommandScript(command string) string { return string(p.blob(commandBlob + command)) }

// Extensions returns the functions declared at a point, by file and then by line.
func (p *Pack) Extensions(point string) (extensions []Declared) {
	for line := range strings.Lines(string(p.blob(extensionsBlob + point))) {
		name, script, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		extensions = append(extensions, Declared{Kind: point, Name: name, Script: script})
	}
	return extensions
}
