package trail

import (
	"fmt"
	"io"
	"time"
)

// Progress says how far long work has come: in one line that it rewrites on a
// terminal, and elsewhere in a new line now and then.
type Progress struct {
	out      io.Writer
	terminal bool
	now      func() time.Time
	next     time.Time
	showing  bool
}

const (
	quietStart    = time.Second
	terminalPause = 200 * time.Millisecond
	logPause      = 5 * time.Second
	eraseLine     = "\r\x1b[K"
)

// NewProgress says nothing of work that is soon over.
func NewProgress(out io.Writer) *Progress {
	p := &Progress{out: out, terminal: IsTerminal(out), now: time.Now}
	if p.next = p.now().Add(logPause); p.terminal {
		p.next = p.now().Add(quietStart)
	}
	return p
}

// Update asks for the line only when it is time to show one.
func (p *Progress) Update(line func() string) {
	switch now := p.now(); {
	case now.Before(p.next):
	case p.terminal:
		fmt.Fprint(p.out, eraseLine+line())
		p.next, p.showing = now.Add(terminalPause), true
	default:
		fmt.Fprintln(p.out, line())
		p.next = now.Add(logPause)
	}
}

// Clear makes way for other output.
func (p *Progress) Clear() {
	if p.showing {
		fmt.Fprint(p.out, eraseLine)
		p.showing = false
	}
}
