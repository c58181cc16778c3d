package rewind

import (
	"fmt"
	"path"
	"strings"
)

// Action is one thing that a rewinding does, for a person to read.
type Action struct {
	Root string
	// Kind is head, branch, tag, stash or index. Name is a short name, a stash's message or a path.
	Kind, Name string
	// From and To are ids, or for HEAD the short names of branches. "" is absence.
	From, To string
	// Subject is that of the commit that a ref goes to, or of the one that a deleted ref was on.
	Subject string
	// Dropped and Restored count the commits that leave a branch that moves, and that come back to it.
	Dropped, Restored int
}

// Key tells a rewinding from any that does something else.
func (whole *Rewind) Key() string { return digest(fmt.Sprint(whole.Actions)) }

func kindOf(name string) string {
	switch {
	case name == head:
		return "head"
	case isBranch(name):
		return "branch"
	case isRef(name):
		return "tag"
	}
	kind, _, _ := strings.Cut(name, ":")
	return kind
}

func (p *plan) label(name string) string {
	switch kindOf(name) {
	case "index":
		return path.Join(p.root, pathOf(name))
	case "stash":
		move := p.whole[name][0]
		return strings.TrimSpace(move.Before + move.After)
	}
	return short(name)
}

func (p *plan) actions(change Change) (actions []Action) {
	for _, move := range change.Moves {
		if strings.HasPrefix(move.Name, upstream) {
			continue
		}
		action := Action{Root: p.root, Kind: kindOf(move.Name), Name: p.label(move.Name)}
		action.From, action.To = short(move.Before), short(move.After)
		switch action.Kind {
		case "stash":
			action.From, action.To = idIf(move.Before, move.Name[len(stash):]), idIf(move.After, move.Name[len(stash):])
		case "index":
			action.From, action.To = blobOf(move.Before), blobOf(move.After)
		case "branch":
			action.Subject = p.subject(first(strings.Fields(move.After + " " + move.Before)))
			if move.Before != "" && move.After != "" {
				action.Dropped = len(p.beyond([]string{move.Before}, []string{move.After}))
				action.Restored = len(p.beyond([]string{move.After}, []string{move.Before}))
			}
		}
		actions = append(actions, action)
	}
	return actions
}

func idIf(value, id string) string {
	if value == "" {
		return ""
	}
	return id
}

func blobOf(entry string) string {
	_, rest, _ := strings.Cut(entry, " ")
	return first(strings.Fields(rest))
}

func (p *plan) subject(commit string) string {
	return strings.TrimSpace(p.run("log", "-1", "--no-show-signature", "--format=%s", commit, "--"))
}
