// Package engine is FocusGuard without a host: an Event goes in, the rules in
// force decide, and a Decision comes out.
//
// For each event the engine locks the session, runs the statutes' update and
// check handlers, lets rules/decide.star choose, runs the commit handlers, saves
// the session and appends to the audit log. It holds no policy: with no rules,
// everything passes.
package engine

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/focus-guard/focus-guard/engine/internal/layer"
	"github.com/focus-guard/focus-guard/engine/internal/pack"
	"github.com/focus-guard/focus-guard/internal/git"
)

// Engine decides events. It is safe for concurrent use, and sees an edit of
// any rule file at the next event.
type Engine struct {
	options  Options
	userHome string

	idle  idlePool
	turns turns
	memo  *layer.Memo

	mutex   sync.Mutex
	scratch struct{ cwd, workspace string }
}

// New returns an engine. Unless it is long-lived, it touches no file until it is used.
func New(options Options) *Engine {
	if options.Now == nil {
		options.Now = time.Now
	}
	if options.Getenv == nil {
		options.Getenv = os.Getenv
	}
	if options.Environ == nil {
		options.Environ = os.Environ
	}
	e := &Engine{}
	e.userHome, _ = os.UserHomeDir()
	if options.Home == "" && e.userHome != "" {
		options.Home = filepath.Join(e.userHome, ".focus-guard")
	}
	options.Home = absolute(options.Home)
	options.StateDir = cmp.Or(absolute(options.StateDir), inside(options.Home, "state"))
	options.Rules = slices.Clone(options.Rules)
	for i, dir := range options.Rules {
		options.Rules[i] = absolute(dir)
	}
	e.options = options
	if options.LongLived {
		e.turns, e.memo = make(turns, eventsAtOnce), layer.NewMemo()
		pack.Source{}.Key() // notes the build before an upgrade can replace the file
	}
	return e
}

// Home returns the folder of the user's rules and of the guard's own files. It
// is "" for a user who has no home folder.
func (e *Engine) Home() string { return e.options.Home }

// absolute and inside keep "" for a folder that does not exist, which would
// otherwise turn into the current one.
func absolute(path string) string {
	if path != "" {
		path, _ = filepath.Abs(path)
	}
	return path
}

func inside(dir, name string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, name)
}

// Workspace returns the root of the git checkout that holds cwd, or else cwd,
// with symbolic links resolved.
func Workspace(cwd string) string {
	cwd, _ = filepath.Abs(cwd)
	if resolved, err := filepath.EvalSymlinks(cwd); err == nil {
		cwd = resolved
	}
	return cmp.Or(filepath.FromSlash(git.Root(cwd)), cwd)
}
