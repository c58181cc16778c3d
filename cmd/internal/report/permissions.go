package report

import (
	"cmp"
	"strings"
	"time"

	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
)

// permissions is the standing permissions that the log mentions.
type permissions struct {
	Permissions newest[*permission]
	byID        recent[name, *permission]
}

// permission is one standing permission. Given is nil if that was before the log begins.
type permission struct {
	Source                         *source
	First, Given, LastUse, Removed *trail.Event
	Uses                           int
}

// Start is the time of its first record.
func (p *permission) Start() time.Time { return p.First.Time }

func (all *permissions) addToPermission(from *source, e *trail.Event) {
	step, standing := strings.CutPrefix(e.Action, "standing-")
	if !standing || e.Permission == "" {
		return
	}
	// A permission outlives its session.
	id := name{source: from, name: e.Permission}
	p := all.byID.get(id)
	if p == nil || p.Removed != nil {
		p = &permission{Source: from, First: e}
		all.Permissions.add(p)
	}
	all.byID.put(id, p)
	switch step {
	case "granted":
		p.Given = cmp.Or(p.Given, e)
	case "used":
		p.LastUse, p.Uses = e, p.Uses+1
	case "removed":
		p.Removed = e
	}
}
