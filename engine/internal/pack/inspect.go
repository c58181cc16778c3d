package pack

import (
	"slices"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
)

// Inspection is merged layers as their author sees them: each thing with the
// line that it came from. It holds whatever could be read, even of layers that
// do not load.
type Inspection struct {
	Problems []layer.Problem
	Statutes []Statute
	// Scripts maps names under rules/ to the files in force.
	Scripts map[string]layer.File

	merged *compilation
}

// Entry is a value, a row or a profile.
type Entry struct {
	Keys  []string
	Value any
	At    layer.Position
}

// Inspect merges layers and writes no cache.
func Inspect(layers []layer.Layer, language Language) *Inspection {
	c := compile(layers, language, newPrepared())
	return &Inspection{Problems: c.found.sorted(), Statutes: c.statutes, Scripts: c.scripts, merged: c}
}

// Sorted orders problems by file and line, and drops repeats.
func Sorted(list []layer.Problem) []layer.Problem { return problems(list).sorted() }

// Profile returns the profile that applies to a model.
func (i *Inspection) Profile(model string) string {
	fallback, _ := i.merged.settingsFor("").child("model").strings()
	return (&Pack{blobs: i.merged.blobs}).Profile(append([]string{model}, fallback...)...)
}

// Settings returns every setting under a profile. An open table with nothing
// in it is an entry too.
func (i *Inspection) Settings(profile string) []Entry {
	isSchema := func(e Entry) bool { return e.Keys[0] == schemaKey }
	return slices.DeleteFunc(i.merged.settingsFor(profile).leaves(nil), isSchema)
}

// Defaults returns the declared settings, as nested maps.
func (i *Inspection) Defaults() map[string]any { return i.merged.defaults.plain().(map[string]any) }

// Choices returns the values that a setting may have, if they are limited.
func (i *Inspection) Choices(setting string) []string {
	choices, _ := i.merged.defaults.child(schemaKey, "choices", setting).strings()
	return choices
}

// Messages returns every message, with the keys language and name.
func (i *Inspection) Messages() []Entry {
	return slices.DeleteFunc(i.merged.messages.leaves(nil), func(e Entry) bool { return len(e.Keys) != 2 })
}

// HasCommand reports whether some rule file declares a command.
func (i *Inspection) HasCommand(name string) bool { return i.merged.blobs[commandBlob+name] != nil }

// StandsInForOriginal reports whether a script is the foundation's, or takes the place of one.
func (i *Inspection) StandsInForOriginal(script string) bool {
	return i.merged.original[script]
}

// Sections names the sections of state that the rules declare.
func (i *Inspection) Sections() (names []string) {
	for _, state := range i.merged.state {
		if state.Kind == "section" {
			names = append(names, state.Name)
		}
	}
	return names
}

// Kinds names the kinds of table that have a schema.
func (i *Inspection) Kinds() []string { return i.merged.tables.child(schemaKey).keys() }

// Rows returns the rows of a kind, those that are switched off too.
func (i *Inspection) Rows(kind string) []Entry { return i.merged.tables.child(kind).entries() }

// Profiles returns every profile.
func (i *Inspection) Profiles() []Entry { return i.merged.profiles.entries() }

func (n *node) entries() (entries []Entry) {
	for key, child := range n.all() {
		entries = append(entries, Entry{[]string{key}, child.plain(), child.at()})
	}
	return entries
}

func (n *node) leaves(keys []string) (entries []Entry) {
	if len(n.children) == 0 && keys != nil {
		return []Entry{{keys, n.plain(), n.at()}}
	}
	for key, child := range n.all() {
		entries = append(entries, child.leaves(append(slices.Clip(keys), key))...)
	}
	return entries
}
