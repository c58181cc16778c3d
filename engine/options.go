package engine

import "time"

// Version is the release of the engine and of the rule pack built into it.
const Version = "0.3.0"

// Options says where an Engine finds its rules and keeps its state. The zero
// value means the built-in rules under ~/.focus-guard.
type Options struct {
	// Home replaces ~/.focus-guard.
	Home string
	// StateDir replaces Home's state folder, for hooks that run in a sandbox.
	StateDir string
	// Rules names folders of rules to lay over all other layers.
	Rules []string
	// NoBuiltin leaves out the built-in rule pack.
	NoBuiltin bool
	// Organisation replaces the system's folder of the organisation's layer. No flag sets it.
	Organisation string
	// BuiltinCache is a folder where many homes share the compiled built-in rules. No flag sets it.
	BuiltinCache string
	// LongLived is for an engine that decides many events, and may outlive its program's file.
	LongLived bool

	// Now, Getenv and Environ replace time.Now, os.Getenv and os.Environ.
	Now     func() time.Time
	Getenv  func(string) string
	Environ func() []string
	// Warn is given what a command has to tell the person beside its result.
	Warn func(notice string)
}
