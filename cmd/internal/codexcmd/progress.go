package codexcmd

import (
	"fmt"
	"strings"
	"time"

	"github.com/focus-guard/focus-guard/internal/codex"
	"github.com/focus-guard/focus-guard/internal/plaintext"
)

const (
	// heartbeat shows that a quiet run is alive, to a person and to a client's timer.
	heartbeat     = 15 * time.Second
	progressChars = 120
	progressQueue = 64
)

// reporter turns a run's steps into lines. A listener that cannot keep up
// misses some, and never holds up the run.
type reporter struct {
	lines chan string
	done  chan struct{}
}

func startProgress(listener func(string)) *reporter {
	r := &reporter{lines: make(chan string, progressQueue), done: make(chan struct{})}
	if listener == nil {
		close(r.done)
	} else {
		go r.relay(listener)
	}
	return r
}

func (r *reporter) relay(listener func(string)) {
	defer close(r.done)
	began := time.Now()
	for {
		line, open := "working", true
		select {
		case line, open = <-r.lines:
		case <-time.After(heartbeat):
		}
		if !open {
			return
		}
		listener(fmt.Sprintf("[%.0fs] %s", time.Since(began).Seconds(), line))
	}
}

func (r *reporter) step(step codex.Step) {
	line := step.Kind
	if text := fmt.Sprintf("%.*s", progressChars, step.Text); text != "" {
		line += ": " + plaintext.Inert(strings.Join(strings.Fields(text), " "))
	}
	select {
	case r.lines <- line:
	default:
	}
}

func (r *reporter) stop() {
	close(r.lines)
	select {
	case <-r.done:
	case <-time.After(time.Second):
	}
}
