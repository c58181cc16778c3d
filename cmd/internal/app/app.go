// Package app holds what every command shares: the global flags and the way
// out of the program.
package app

import (
	"fmt"

	"github.com/focus-guard/focus-guard/engine"
)

// App is the state of the global flags.
type App struct {
	engine.Options
}

// ExitStatus is an error that ends the program with that status and no message.
type ExitStatus int

func (status ExitStatus) Error() string { return fmt.Sprintf("exit status %d", int(status)) }

// Exit is for a command that has already said what went wrong.
func Exit(code int) error { return ExitStatus(code) }
