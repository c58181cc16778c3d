package authoring

import (
	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
)

// Commands returns this package's part of the command line.
func Commands(*app.App) []*cobra.Command { return nil }
