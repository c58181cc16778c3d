// Package app holds what every command shares: the global flags, the engine
// that they describe, and the way out of the program.
package app

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/focus-guard/focus-guard/engine"
)

// App is the state of the global flags.
type App struct {
	engine.Options

	once   sync.Once
	engine *engine.Engine
}

// Engine returns the engine. Call it only once the flags are parsed.
func (a *App) Engine() *engine.Engine {
	a.once.Do(func() {
		options := a.Options
		options.Warn = func(notice string) { fmt.Fprintln(os.Stderr, notice) }
		a.engine = engine.New(options)
	})
	return a.engine
}

// SessionUsage describes a --session flag whose value goes to Caller.
const SessionUsage = "the session's `ID`, or either end of it (default: this workspace's newest)"

// Caller returns the session whose id is, begins with or ends with id: the log
// shows the end. For an empty id it is the current workspace's newest session.
func (a *App) Caller(id string) (engine.Caller, error) {
	if id == "" {
		return a.callerHere()
	}
	if session := a.Engine().Session(id); session.Workspace != "" {
		return CallerOf(session), nil
	}
	sessions, err := a.Engine().Sessions()
	found := slices.DeleteFunc(sessions, func(session engine.SessionInfo) bool {
		return !strings.HasPrefix(session.ID, id) && !strings.HasSuffix(session.ID, id)
	})
	switch {
	case len(found) == 1:
		return CallerOf(found[0]), nil
	case len(found) > 1:
		err = fmt.Errorf("%d sessions begin or end with %q; give more of the id", len(found), id)
	case err == nil:
		err = fmt.Errorf("there is no session %q", id)
	}
	return engine.Caller{}, err
}

func (a *App) callerHere() (engine.Caller, error) {
	workspace := engine.Workspace(".")
	latest, err := a.Engine().Latest(workspace)
	switch {
	case latest.Workspace != "":
		return CallerOf(latest), nil
	case err == nil:
		err = fmt.Errorf("no session has run in %s", workspace)
	}
	return engine.Caller{}, err
}

// CallerOf returns the caller for a person's command on a session.
func CallerOf(session engine.SessionInfo) engine.Caller {
	return engine.Caller{Host: session.Host, Session: session.ID, Cwd: session.Workspace}
}

// ExitStatus is an error that ends the program with that status and no message.
type ExitStatus int

func (status ExitStatus) Error() string { return fmt.Sprintf("exit status %d", int(status)) }

// Exit is for a command that has already said what went wrong.
func Exit(code int) error { return ExitStatus(code) }
