// Command fg is the lean program that hosts start on every event. It links no
// network code, and hands the heavy commands to the focus-guard beside it.
//
// A hook ends long before its share of the processors could change, so the runtime need not watch that.
//
//go:debug updatemaxprocs=0
package main

import (
	"os"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/cli"
)

func main() { os.Exit(cli.Main(&app.App{}, cli.HandedOver)) }
