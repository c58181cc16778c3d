// Package logview shows and checks the audit log on a terminal.
package logview

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
)

// Commands returns this package's part of the command line.
func Commands(a *app.App) []*cobra.Command {
	audit := trail.Group("audit", "Check the audit log", verifyCommand(a))
	return []*cobra.Command{logCommand(a), chainCommand(a), audit}
}

// clock formats a time locally, keeping columns straight when a record has none.
func clock(t time.Time, layout string) string {
	if t.IsZero() {
		return fmt.Sprintf("%-*s", len(layout), "?")
	}
	return t.Local().Format(layout)
}
