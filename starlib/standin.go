package starlib

import "go.starlark.net/starlark"

// StandIns answer, by name, for the builtins made with InWorld when the world
// is a recorded one. A nil stand-in lets the real builtin run. A builtin that is
// not listed returns None, so that a new one cannot reach the real machine.
type StandIns map[string]WorldFunc

func (s StandIns) call(name string, real WorldFunc, w *World, unpack Unpack) (starlark.Value, error) {
	switch standIn, listed := s[name]; {
	case !listed:
		return starlark.None, nil
	case standIn != nil:
		return standIn(w, unpack)
	}
	return real(w, unpack)
}
