// Command fg is the lean program that hosts start on every event. It links no
// network code, and hands the heavy commands to the focus-guard beside it.
package main

import (
	"os"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/cli"
)

func main() { os.Exit(cli.Main(&app.App{}, cli.HandedOver)) }
