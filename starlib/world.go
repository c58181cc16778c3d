// Package starlib is the root of what rules may call. Each Starlark module is
// one package below it, documented at its top, and holds no state of its own:
// what it may know and touch comes from the World on the calling thread.
package starlib

import (
	"fmt"
	"time"

	"go.starlark.net/starlark"
)

// Effects says what becomes of a rule's attempt to change something on disk.
type Effects int

const (
	// Forbidden makes it an error, as in a check handler.
	Forbidden Effects = iota
	// Skipped makes it do nothing, as under eval and explain.
	Skipped
	// Applied lets it happen.
	Applied
)

// World is what builtins may know of the event being handled.
type World struct {
	// Workspace is the project's root, with symbolic links resolved.
	Workspace string
	Cwd       string
	// UserHome is what ~ stands for.
	UserHome string
	// GuardHome is the folder of the guard's own files, or "" if there is none.
	GuardHome string
	// StateDir is where this process keeps state, and FindStateDirs lists where any does.
	StateDir      string
	FindStateDirs func() []string

	Now     time.Time
	Getenv  func(string) string
	Environ func() []string
	Effects Effects
	// Progress, if set, hears how far long work for a person has come.
	Progress func(done, total int)
	// IsDryRun says that the event is only being imagined. Deadline is when the running handler is cancelled.
	IsDryRun bool
	Deadline time.Time
	// StandIns is set where the world is a recorded one, which is not on this disk.
	StandIns StandIns
	// Slow is nil where no lock is held, and the finders where the workspace holds the guard's files.
	Slow                     *SlowWork
	FindStorage, FindRecords func() string
}

// Storage returns the folder that holds the workspace's .ai folder.
func (w *World) Storage() string {
	if w.FindStorage == nil {
		return w.Workspace
	}
	return w.FindStorage()
}

// Records returns the folder that holds the audit log and .ai/backup, which no package or commit may take.
func (w *World) Records() string {
	if w.FindRecords == nil {
		return w.Workspace
	}
	return w.FindRecords()
}

const worldKey = "starlib.world"

// Attach makes w the world of the builtins that thread calls.
func (w *World) Attach(thread *starlark.Thread) { thread.SetLocal(worldKey, w) }

// WorldOf returns the world of thread. There is none while a module loads,
// because a module's top level must not depend on the event.
func WorldOf(thread *starlark.Thread) (*World, error) {
	if w, ok := thread.Local(worldKey).(*World); ok {
		return w, nil
	}
	return nil, fmt.Errorf("only a handler may call this, not a file's top level")
}

// MayWrite reports whether a builtin should go on to change something on disk.
func (w *World) MayWrite() (bool, error) {
	if w.Effects == Forbidden {
		return false, fmt.Errorf("only update, commit and command handlers may change anything")
	}
	return w.Effects == Applied, nil
}
