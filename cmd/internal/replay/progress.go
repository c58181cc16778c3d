package replay

import (
	"fmt"
	"io"
	"time"

	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
)

// progress says how far a long replay has come: in one line that it rewrites
// on a terminal, and elsewhere in a new line now and then.
type progress struct {
	out      io.Writer
	terminal bool
	now      func() time.Time
	// done and size are bytes of recordings.
	done, size int64
	next       time.Time
	showing    bool
}

const (
	quietStart    = time.Second
	terminalPause = 200 * time.Millisecond
	logPause      = 5 * time.Second
	eraseLine     = "\r\x1b[K"
)

func (p *progress) update(t *totals) {
	now := p.now()
	if p.next.IsZero() {
		if p.next = now.Add(logPause); p.terminal {
			p.next = now.Add(quietStart)
		}
	}
	if now.Before(p.next) {
		return
	}
	sessions, calls := trail.Count(t.Sessions, "session"), trail.Count(t.Calls, "call")
	line := fmt.Sprintf("Replaying: %d%%, %s, %s", 100*p.done/max(p.size, 1), sessions, calls)
	if p.terminal {
		fmt.Fprint(p.out, eraseLine+line)
		p.next, p.showing = now.Add(terminalPause), true
	} else {
		fmt.Fprintln(p.out, line)
		p.next = now.Add(logPause)
	}
}

// clear makes way for other output.
func (p *progress) clear() {
	if p.showing {
		fmt.Fprint(p.out, eraseLine)
		p.showing = false
	}
}
