package pack

// The organisation's layer is merged straight onto the built-in one, so that no
// other layer can keep it from loading. The others are its subjects: what they
// say is sifted before it is merged. All of that happens when a pack is compiled,
// and costs an event nothing. [schema.organisation] in rules/settings.toml says
// what is locked beside the things that the layer itself sets.

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// authority is what a compilation knows of the organisation's layer.
type authority struct {
	// height is the layer's place in the merge. All above it are subjects.
	height int
	locks  Locks
	// explicit is the part of locks that the layer sets in so many words.
	explicit Locks
	// tables and settings are those of the built-in layer and the organisation's.
	tables, settings *node
	// messages are the organisation's alone.
	messages *node
	// waiting merges the subjects' settings, once the statutes are known.
	waiting   []func()
	overruled problems
}

// inMergeOrder moves the organisation's layer from the top to just above the built-in one.
func inMergeOrder(layers []Layer) []Layer {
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

func (a *authority) overrule(at Position, format string, args ...any) {
	a.overruled.add(at, "the organisation's layer %s", fmt.Sprintf(format, args...))
}

// note locks what one of the organisation's documents sets.
func (a *authority) note(kind documentKind, stem string, document *node) {
	switch kind {
	case configDocument, defaultsDocument:
		a.explicit.addLeaves(document)
	case profileDocument:
		a.explicit.add(profilesDir)
		a.explicit.addLeaves(document.child("settings"))
	case messagesDocument:
		a.messages.children[stem] = a.messages.children[stem].overlaid(document)
	case rowsDocument:
		for kind, rows := range document.all() {
			for _, id := range rows.keys() {
				if kind != schemaKey {
					a.locks.add(kind + "." + id)
				}
			}
		}
	}
}

// addSubjectDocument sifts and merges a document. Settings wait until the statutes are known.
func (c *compilation) addSubjectDocument(kind documentKind, stem string, document *node) {
	a := c.authority
	switch kind {
	case configDocument, defaultsDocument, profileDocument:
		a.waiting = append(a.waiting, func() {
			if kind == profileDocument {
				c.siftProfile(stem, document)
			} else {
				c.siftSettings(document, a.settings, "")
			}
			c.addDocument(kind, stem, document, false)
		})
	case messagesDocument:
		c.addDocument(kind, stem, document.overlaid(a.messages.child(stem)), false)
	case rowsDocument:
		c.siftRows(document)
		c.addDocument(kind, stem, document, false)
	}
}

// takeCharge follows the merging of the organisation's layer.
func (c *compilation) takeCharge(layer Layer) {
	a := c.authority
	a.tables = c.tables
	a.locks.add(c.policy("always")...)
	a.locks.addMarked(sharedStateMark, c.policy("shared_state"))
	for _, name := range a.explicit.Names() {
		c.lock(name)
	}
	if layer.altered {
		a.locks.add(everything)
		a.locks.addMarked(freeMark, c.policy("personal"))
	}
}

// lock adds a name and what goes with it.
func (c *compilation) lock(name string) {
	c.authority.locks.add(append([]string{name}, c.policy("with", name)...)...)
}

// admitsScript keeps a subject from replacing a file, since any could undo a lock.
func (c *compilation) admitsScript(name string, file File) bool {
	_, wasMoved := c.moves[name]
	_, exists := c.scripts[name]
	if !wasMoved && (!exists || c.isSubject(c.height[name])) {
		c.authority.locks.add(subjectScriptMark + name)
		return true
	}
	if c.scripts[name].Text != file.Text {
		c.authority.overrule(Position{File: file.Path}, "lets no other replace rules/%s", name)
	}
	return false
}

// siftRows removes the rows and schemas that a subject may not give.
func (c *compilation) siftRows(document *node) {
	a := c.authority
	for kind, rows := range document.all() {
		for id, row := range rows.all() {
			standing := a.tables.child(kind, id)
			var admitted bool
			switch {
			case kind == schemaKey:
				admitted = standing == nil
			case standing == nil:
				admitted = a.tables.child(schemaKey, kind) == nil || slices.Contains(c.policy("open_rows"), kind)
			default:
				admitted = slices.Contains(c.policy("changeable_rows"), kind) && !a.locks.Has(kind+"."+id) && !a.locks.Has("rows."+kind)
			}
			if admitted {
				continue
			}
			delete(rows.children, id)
			if standing == nil || !isSame(standing, standing.overlaid(row)) {
				a.overrule(row.at(), "locks [%s.%s]", kind, id)
			}
		}
	}
}

func isSame(a, b *node) bool { return a != nil && b != nil && reflect.DeepEqual(a.plain(), b.plain()) }

// siftDeclarations removes what would stand in for a built-in declaration or the
// organisation's, and locks the organisation's own statutes.
func (c *compilation) siftDeclarations(declared *Declarations) {
	a := c.authority
	taken := map[[2]string]bool{}
	all := slices.Concat(declared.Commands, declared.Extensions)
	for _, s := range declared.Statutes {
		all = append(all, s.declared())
	}
	for _, d := range all {
		taken[[2]string{d.Kind, d.Name}] = taken[[2]string{d.Kind, d.Name}] || !c.isSubject(c.height[d.Script])
	}
	isRefused := func(d Declared, barred bool) bool {
		refused := c.isSubject(c.height[d.Script]) && (barred || taken[[2]string{d.Kind, d.Name}])
		if refused {
			a.overrule(d.Source, "lets no other declare the %s %s", d.Kind, d.Name)
		}
		return refused
	}
	declared.Commands = slices.DeleteFunc(declared.Commands, func(d Declared) bool { return isRefused(d, false) })
	declared.Statutes = slices.DeleteFunc(declared.Statutes, func(s Statute) bool { return isRefused(s.declared(), false) })
	declared.Extensions = slices.DeleteFunc(declared.Extensions, func(d Declared) bool {
		if c.height[d.Script] == a.height {
			a.locks.add(d.Kind + "." + d.Name)
		}
		return isRefused(d, !slices.Contains(c.policy("open_points"), d.Kind) || c.isBuiltinChoice(d))
	})
	for i := range declared.Statutes {
		c.holdStatute(&declared.Statutes[i])
	}
}

// isBuiltinChoice reports whether an extension has a name that rows already use.
func (c *compilation) isBuiltinChoice(extension Declared) bool {
	for _, schema := range c.authority.tables.child(schemaKey).all() {
		for key, list := range schema.child("extensions").all() {
			points, _ := list.strings()
			choices, _ := schema.child("choices", key).strings()
			if slices.Contains(points, extension.Kind) && slices.Contains(choices, extension.Name) {
				return true
			}
		}
	}
	return false
}

// holdStatute locks the switch of a statute that the organisation wrote, switched
// or tuned, and keeps another layer's lite mode from stopping it.
func (c *compilation) holdStatute(s *Statute) {
	a := c.authority
	name, table := statutesKey+"."+s.Name, strings.ReplaceAll(s.Name, "-", "_")
	isOwn := c.height[s.Script] == a.height || a.explicit.Has(name)
	isTuned := slices.ContainsFunc(a.explicit.Names(), func(set string) bool { return strings.HasPrefix(set, table+".") })
	if c.isSubject(c.height[s.Script]) {
		a.locks.add(subjectStatuteMark + s.Name)
	}
	if !isOwn && !isTuned {
		return
	}
	c.lock(name)
	if isOwn && c.defaults.child(table).isTable() {
		a.locks.add(table)
	}
	switch mode := c.settingsFor("").child(statutesKey, s.Name); {
	case s.Gate || s.Lite || a.explicit.Has("mode") || mode != nil && mode.value != "on":
	case c.height[s.Script] == a.height:
		s.Lite = true
	default:
		c.lock("mode") // a built-in statute needs the others that lite mode stops
	}
}

// siftSettings removes from a subject's settings those that are locked.
func (c *compilation) siftSettings(table, standing *node, prefix string) {
	a := c.authority
	for key, value := range table.all() {
		name, text := prefix+key, fmt.Sprint(value.value)
		switch {
		case name == schemaKey:
			c.siftSchema(value)
		case value.isTable() && (standing.child(key) == nil || standing.child(key).isTable()):
			c.siftSettings(value, standing.child(key), name+".")
		case c.isTightening(name, text) && !a.explicit.Has(name):
		case !a.locks.Forbids(name, text) || standing.child(key) == nil && c.isUndeclared(prefix):
		default:
			delete(table.children, key)
			if !isSame(value, standing.child(key)) {
				a.overrule(value.at(), "locks %s", name)
			}
		}
	}
}

func (c *compilation) isTightening(name, value string) bool {
	top, _, _ := strings.Cut(name, ".")
	return slices.Contains(c.policy("tightening"), top+"="+value)
}

// isUndeclared reports whether a table of settings is a subject's own.
func (c *compilation) isUndeclared(prefix string) bool {
	top, _, inTable := strings.Cut(prefix, ".")
	return inTable && c.authority.settings.child(top) == nil
}

// siftSchema leaves a subject only the choices of its own settings.
func (c *compilation) siftSchema(schema *node) {
	for key, part := range schema.all() {
		if key != "choices" {
			delete(schema.children, key)
		}
		for _, name := range part.keys() {
			if !c.isUndeclared(name) {
				delete(part.children, name)
			}
		}
	}
}

// addSubjectSettings merges what waited for the locks to be known.
func (c *compilation) addSubjectSettings() {
	a := c.authority
	a.settings = c.settingsFor("")
	for _, merge := range a.waiting {
		merge()
	}
	c.blobs[locksBlob] = []byte(a.locks)
	c.blobs[overruledBlob] = encode(a.overruled.sorted())
}

// siftProfile also keeps a subject from steering a model away from the organisation's profile.
func (c *compilation) siftProfile(name string, profile *node) {
	a := c.authority
	c.siftSettings(profile.child("settings"), a.settings.overlaid(c.profiles.child(name, "settings")), "")
	if match := profile.child("match"); match != nil && a.locks.Has(profilesDir) {
		delete(profile.children, "match")
		if !isSame(match, c.profiles.child(name, "match")) {
			a.overrule(match.at(), "locks which profile a model gets")
		}
	}
}

// Overruled lists what other layers say in vain, because the organisation's locks it.
func (p *Pack) Overruled() (overruled []Problem) {
	if slices.ContainsFunc(p.source.Layers, Layer.IsOrganisation) {
		json.Unmarshal(p.blob(overruledBlob), &overruled)
	}
	return overruled
}
