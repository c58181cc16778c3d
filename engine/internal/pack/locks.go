package pack

import (
	"slices"
	"strings"
)

// Locks names what the organisation's layer holds, one name between each pair
// of line ends. It is "" where there is no such layer.
//
//	mode, gate.scope, statutes.NAME   a setting, or a table of them
//	signature.ID, excuse.NAME         a row or an extension that is the organisation's
//	rows.KIND                         the built-in rows of a kind
//	mode=observe                      a value that no other layer may give
type Locks string

const (
	// everything is locked while the organisation's layer is broken, except each "free NAME".
	everything = "*"
	freeMark   = "free "
	// These mark the scripts, statutes and state of the layers that the organisation's rules over.
	subjectScriptMark  = "script "
	subjectStatuteMark = "statute "
	sharedStateMark    = "state "
)

// Locks returns what the organisation's layer holds.
func (p *Pack) Locks() Locks {
	if !slices.ContainsFunc(p.source.Layers, Layer.IsOrganisation) {
		return ""
	}
	return Locks(p.blob(locksBlob))
}

func (l Locks) lists(name string) bool { return l != "" && strings.Contains(string(l), "\n"+name+"\n") }

// Has reports whether a name, or a table that it lies in, is locked.
func (l Locks) Has(name string) bool {
	for at := len(name); at > 0; at = strings.LastIndexByte(name[:at], '.') {
		if l.lists(name[:at]) {
			return true
		}
	}
	return l.lists(everything) && !l.lists(freeMark+name)
}

// Forbids reports whether a setting may not be given that value.
func (l Locks) Forbids(setting, value string) bool {
	return l.Has(setting) || l.lists(setting+"="+value)
}

// Confines reports whether a statute is a user's or a workspace's under an
// organisation. It may then change only the state that is Shared.
func (l Locks) Confines(statute string) bool { return l.lists(subjectStatuteMark + statute) }

// Shared reports whether a confined statute may change the state that a script declares.
func (l Locks) Shared(script, state string) bool {
	return l.lists(subjectScriptMark+script) || l.lists(sharedStateMark+state)
}

// Names returns the locks that a person would ask about.
func (l Locks) Names() []string {
	return slices.DeleteFunc(strings.Split(string(l), "\n"), func(name string) bool {
		return name == "" || strings.Contains(name, " ")
	})
}

func (l *Locks) add(names ...string) {
	for _, name := range names {
		if *l == "" {
			*l = "\n"
		}
		if !l.lists(name) {
			*l += Locks(name + "\n")
		}
	}
}

func (l *Locks) addMarked(mark string, names []string) {
	for _, name := range names {
		l.add(mark + name)
	}
}

// addLeaves locks each value of a table of settings.
func (l *Locks) addLeaves(settings *node) {
	for key, value := range settings.all() {
		for _, leaf := range value.leaves([]string{key}) {
			if _, isTable := leaf.Value.(map[string]any); !isTable && key != schemaKey {
				l.add(strings.Join(leaf.Keys, "."))
			}
		}
	}
}
