// Package lock names what the organisation's layer holds against the others.
package lock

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
	// Everything is locked while the organisation's layer is broken, except each "free NAME".
	Everything = "*"
	FreeMark   = "free "
	// These mark the scripts, statutes and state of the layers that the organisation's rules over.
	SubjectScriptMark  = "script "
	SubjectStatuteMark = "statute "
	SharedStateMark    = "state "
)

// Lists reports whether that very name is locked.
func (l Locks) Lists(name string) bool { return l != "" && strings.Contains(string(l), "\n"+name+"\n") }

// Has reports whether a name, or a table that it lies in, is locked.
func (l Locks) Has(name string) bool {
	for at := len(name); at > 0; at = strings.LastIndexByte(name[:at], '.') {
		if l.Lists(name[:at]) {
			return true
		}
	}
	return l.Lists(Everything) && !l.Lists(FreeMark+name)
}

// Forbids reports whether a setting may not be given that value.
func (l Locks) Forbids(setting, value string) bool {
	return l.Has(setting) || l.Lists(setting+"="+value)
}

// Confines reports whether a statute is a user's or a workspace's under an
// organisation. It may then change only the state that is Shared.
func (l Locks) Confines(statute string) bool { return l.Lists(SubjectStatuteMark + statute) }

// Shared reports whether a confined statute may change the state that a script declares.
func (l Locks) Shared(script, state string) bool {
	return l.Lists(SubjectScriptMark+script) || l.Lists(SharedStateMark+state)
}

// Names returns the locks that a person would ask about.
func (l Locks) Names() []string {
	return slices.DeleteFunc(strings.Split(string(l), "\n"), func(name string) bool {
		return name == "" || strings.Contains(name, " ")
	})
}

// Add locks the names.
func (l *Locks) Add(names ...string) {
	for _, name := range names {
		if *l == "" {
			*l = "\n"
		}
		if !l.Lists(name) {
			*l += Locks(name + "\n")
		}
	}
}

// AddMarked locks each name behind a mark.
func (l *Locks) AddMarked(mark string, names []string) {
	for _, name := range names {
		l.Add(mark + name)
	}
}
