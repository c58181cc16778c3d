package pack

// The organisation's layer is merged straight onto the built-in one, so that no
// other layer can keep it from loading. The others are its subjects: what they
// say is sifted before it is merged. All of that happens when a pack is compiled,
// and costs an event nothing. [schema.organisation] in rules/settings.toml says
// what is locked beside the things that the layer itself sets.

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/engine/internal/lock"
)

// authority is what a compilation knows of the organisation's layer.
type authority struct {
	// height is the layer's place in the merge. All above it are subjects.
	height int
	locks  lock.Locks
	// explicit is the part of locks that the layer sets in so many words.
	explicit lock.Locks
	// tables and settings are those of the built-in layer and the organisation's.
	tables, settings *node
	// messages are the organisation's alone.
	messages *node
	// waiting merges the subjects' settings, once the statutes are known.
	waiting   []func()
	overruled problems
}

// inMergeOrder moves the organisation's layer from the top to just above the built-in one.
func inMergeOrder(layers []layer.Layer) []layer.Layer {
	top := len(layers) - 1
	if top < 1 || !layers[top].IsOrganisation() {
		return layers
	}
	return slices.Concat(layers[:1], layers[top:], layers[1:top])
}

func (c *compilation) isSubject(height int) bool {
	return c.authority != nil && height > c.authority.height
}

func (c *compilation) policy(keys ...string) []string {
	names, _ := c.defaults.child(append([]string{schemaKey, "organisation"}, keys...)...).strings()
	return names
}

func (a *authority) overrule(at layer.Position, format string, args ...any) {
	a.overruled.add(at, "the organisation's layer %s", fmt.Sprintf(format, args...))
}

// note locks what one of the organisation's documents sets.
func (a *authority) note(kind documentKind, stem string, document *node) {
	switch kind {
	case configDocument, defaultsDocument:
		lockLeaves(&a.explicit, document)
	case profileDocument:
		a.explicit.Add(layer.ProfilesDir)
		lockLeaves(&a.explicit, document.child("settings"))
	case messagesDocument:
		a.messages.children[stem] = a.messages.children[stem].overlaid(document)
	case rowsDocument:
		for kind, rows := range document.all() {
			for _, id := range rows.keys() {
				if kind != schemaKey {
					a.locks.Add(kind + "." + id)
				}
			}
		}
	}
}

// takeCharge follows the merging of the organisation's layer.
func (c *compilation) takeCharge(l layer.Layer) {
	a := c.authority
	a.tables = c.tables
	a.locks.Add(c.policy("always")...)
	a.locks.AddMarked(lock.SharedStateMark, c.policy("shared_state"))
	for _, name := range a.explicit.Names() {
		c.lock(name)
	}
	if l.Altered {
		a.locks.Add(lock.Everything)
		a.locks.AddMarked(lock.FreeMark, c.policy("personal"))
	}
}

// lock adds a name and what goes with it.
func (c *compilation) lock(name string) {
	c.authority.locks.Add(append([]string{name}, c.policy("with", name)...)...)
}

// holdStatute locks the switch of a statute that the organisation wrote, switched
// or tuned, and keeps another layer's lite mode from stopping it.
func (c *compilation) holdStatute(s *Statute) {
	a := c.authority
	name, table := statutesKey+"."+s.Name, strings.ReplaceAll(s.Name, "-", "_")
	isOwn := c.height[s.Script] == a.height || a.explicit.Has(name)
	isInTable := func(set string) bool { return strings.HasPrefix(set, table+".") }
	isTuned := slices.ContainsFunc(a.explicit.Names(), isInTable)
	if c.isSubject(c.height[s.Script]) {
		a.locks.Add(lock.SubjectStatuteMark + s.Name)
	}
	if !isOwn && !isTuned {
		return
	}
	c.lock(name)
	if isOwn && c.defaults.child(table).isTable() {
		a.locks.Add(table)
	}
	switch mode := c.settingsFor("").child(statutesKey, s.Name); {
	case s.Gate || s.Lite || a.explicit.Has("mode") || mode != nil && mode.value != "on":
	case c.height[s.Script] == a.height:
		s.Lite = true
	default:
		c.lock("mode") // a built-in statute needs the others that lite mode stops
	}
}

// Overruled lists what other layers say in vain, because the organisation's locks it.
func (p *Pack) Overruled() (overruled []layer.Problem) {
	if slices.ContainsFunc(p.source.Layers, layer.Layer.IsOrganisation) {
		json.Unmarshal(p.blob(overruledBlob), &overruled)
	}
	return overruled
}

// Locks returns what the organisation's layer holds.
func (p *Pack) Locks() lock.Locks {
	if !slices.ContainsFunc(p.source.Layers, layer.Layer.IsOrganisation) {
		return ""
	}
	return lock.Locks(p.blob(locksBlob))
}

// lockLeaves locks each value of a table of settings.
func lockLeaves(l *lock.Locks, settings *node) {
	for key, value := range settings.all() {
		for _, leaf := range value.leaves([]string{key}) {
			if _, isTable := leaf.Value.(map[string]any); !isTable && key != schemaKey {
				l.Add(strings.Join(leaf.Keys, "."))
			}
		}
	}
}
