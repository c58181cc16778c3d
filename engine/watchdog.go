package engine

import (
	"sync"

	"github.com/focus-guard/focus-guard/engine/internal/session"
)

// watchdog is what Handle shares with the goroutine that decides its event. A hook's exit
// would end a goroutine that is late, but in a long-lived engine it may wake at any time.
type watchdog struct {
	mutex sync.Mutex
	// fallback is the answer if the goroutine gets no further, once there is one.
	fallback *Decision
	session  *session.Session
	gaveUp   bool
}

func (w *watchdog) setFallback(decision *Decision) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.fallback = decision
}

// watch names the session that the goroutine must lose if it is late.
func (w *watchdog) watch(s *session.Session) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.session = s
	if w.gaveUp {
		s.Revoke()
	}
}

// giveUp frees the session for the next event, and returns the fallback or nil.
func (w *watchdog) giveUp() *Decision {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.gaveUp = true
	if w.session != nil {
		w.session.Revoke()
	}
	return w.fallback
}

func (w *watchdog) hasGivenUp() bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.gaveUp
}
