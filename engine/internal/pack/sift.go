package pack

// What the other layers say is sifted here, where there is an organisation's.

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/engine/internal/lock"
)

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

// admitsScript keeps a subject from replacing a file, since any could undo a lock.
func (c *compilation) admitsScript(name string, file layer.File) bool {
	_, exists := c.scripts[name]
	if !exists || c.isSubject(c.height[name]) {
		c.authority.locks.Add(lock.SubjectScriptMark + name)
		return true
	}
	if c.scripts[name].Text != file.Text {
		c.authority.overrule(layer.Position{File: file.Path}, "lets no other replace rules/%s", name)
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
				changeable := slices.Contains(c.policy("changeable_rows"), kind)
				admitted = changeable && !a.locks.Has(kind+"."+id) && !a.locks.Has("rows."+kind)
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
	declared.Statutes = slices.DeleteFunc(declared.Statutes, func(s Statute) bool {
		return isRefused(s.declared(), false)
	})
	declared.Extensions = slices.DeleteFunc(declared.Extensions, func(d Declared) bool {
		if c.height[d.Script] == a.height {
			a.locks.Add(d.Kind + "." + d.Name)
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
	if match := profile.child("match"); match != nil && a.locks.Has(layer.ProfilesDir) {
		delete(profile.children, "match")
		if !isSame(match, c.profiles.child(name, "match")) {
			a.overrule(match.at(), "locks which profile a model gets")
		}
	}
}
