package report

import (
	"time"

	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
)

// undo is a task that a person took back.
type undo struct {
	Event  *trail.Event
	Source *source
}

// Start is when they did.
func (u undo) Start() time.Time { return u.Event.Time }
