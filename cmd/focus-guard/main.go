// Command focus-guard is the program that people type: all that fg does, and
// the commands too heavy to link into a hook.
package main

import (
	"os"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/bridge"
	"github.com/focus-guard/focus-guard/cmd/internal/cli"
	"github.com/focus-guard/focus-guard/cmd/internal/demo"
	"github.com/focus-guard/focus-guard/cmd/internal/export"
	"github.com/focus-guard/focus-guard/cmd/internal/install"
	"github.com/focus-guard/focus-guard/cmd/internal/library"
	"github.com/focus-guard/focus-guard/cmd/internal/mcp"
	"github.com/focus-guard/focus-guard/cmd/internal/replay"
	"github.com/focus-guard/focus-guard/cmd/internal/report"
)

var heavy = []cli.Group{
	demo.Commands, install.Commands, mcp.Commands, report.Commands, replay.Commands,
	export.Commands, library.Commands, bridge.Commands,
}

func main() { os.Exit(cli.Main(&app.App{}, heavy...)) }
