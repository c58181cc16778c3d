package starlib

import (
	"time"

	"go.starlark.net/starlark"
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
	if s.done == nil {
		s.done = map[slowKey]slowResult{}
	}
	s.done[key] = slowResult{value, err}
	return value, err
}

// Unlocked does work that may be slow without the session's lock, and once in
// an event for each key. The key names the work and all that it depends on.
func (w *World) Unlocked(key string, work func() (starlark.Value, error)) (starlark.Value, error) {
	if w.Slow == nil {
		return work()
	}
	return w.Slow.once(slowKey{key: key}, work)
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
