package starlib

import (
	"time"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/stack"
)

// SlowWork keeps one agent's slow work from holding up the others of its session.
// The engine decides an event again if the session changed while it was
// unlocked, so SlowWork lasts for the event and remembers what was done.
type SlowWork struct {
	// Unlock gives up the session's lock.
	Unlock func()
	// Hashing is the time spent so far on fingerprints.
	Hashing time.Duration

	done map[slowKey]slowResult
	// changes counts this pass's changes on disk, by key.
	changes map[string]int
	// beside gives what the work that runs beside the rules panicked with, or nil.
	beside chan any
}

type slowKey struct {
	key string
	nth int
}

type slowResult struct {
	value starlark.Value
	err   error
}

// StartOver is called before the event is decided again.
func (s *SlowWork) StartOver() { clear(s.changes) }

func (s *SlowWork) once(key slowKey, work func() (starlark.Value, error)) (starlark.Value, error) {
	if result, known := s.done[key]; known {
		return result.value, result.err
	}
	s.Unlock()
	value, err := work()
	if value != nil {
		value.Freeze()
	}
	s.remember(key, slowResult{value, err})
	return value, err
}

func (s *SlowWork) remember(key slowKey, result slowResult) {
	if s.done == nil {
		s.done = map[slowKey]slowResult{}
	}
	s.done[key] = result
}

// Unlocked does work that may be slow without the session's lock, and once in
// an event for each key. The key names the work and all that it depends on.
func (w *World) Unlocked(key string, work func() (starlark.Value, error)) (starlark.Value, error) {
	if w.Slow == nil {
		return work()
	}
	return w.Slow.once(slowKey{key: key}, work)
}

// Forget returns what Unlocked remembers under a key, or nil. It will do that work anew.
func (w *World) Forget(key string) starlark.Value {
	if w.Slow == nil {
		return nil
	}
	defer delete(w.Slow.done, slowKey{key: key})
	return w.Slow.done[slowKey{key: key}].value
}

// Beside starts work whose result no rule needs, once in an event for the same key, and lets the rules go on.
// work must not use w.
func (w *World) Beside(key string, work func()) {
	s := w.Slow
	if s == nil {
		work()
		return
	}
	if _, isStarted := s.done[slowKey{key: key}]; isStarted {
		return
	}
	s.Wait()
	s.remember(slowKey{key: key}, slowResult{})
	ended := make(chan any, 1)
	s.beside = ended
	go func() {
		defer func() { ended <- recover() }()
		stack.GrowForRules()
		work()
	}()
}

// Wait returns when the work that Beside started has ended. The session's lock is given up meanwhile.
func (s *SlowWork) Wait() {
	if s == nil || s.beside == nil {
		return
	}
	ended := s.beside
	if s.beside = nil; len(ended) == 0 {
		s.Unlock()
	}
	if cause := <-ended; cause != nil {
		panic(cause)
	}
}

// AttemptUnlocked is Attempt without the session's lock. A rule that asks twice
// gets the change twice, but deciding the event again does not repeat it.
func (w *World) AttemptUnlocked(key string, change func() error) (starlark.Value, error) {
	if w.Slow == nil {
		return w.Attempt(change)
	}
	if allowed, err := w.MayWrite(); !allowed {
		return starlark.None, err
	}
	if w.Slow.changes == nil {
		w.Slow.changes = map[string]int{}
	}
	w.Slow.changes[key]++
	attempt := func() (starlark.Value, error) { return Problem(change()), nil }
	return w.Slow.once(slowKey{key, w.Slow.changes[key]}, attempt)
}
