// Package cli is the command line that fg and focus-guard share.
package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/authoring"
	"github.com/focus-guard/focus-guard/cmd/internal/codexcmd"
	"github.com/focus-guard/focus-guard/cmd/internal/logview"
	"github.com/focus-guard/focus-guard/cmd/internal/sessioncmd"
	"github.com/focus-guard/focus-guard/cmd/internal/undo"
	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/plaintext"
)

// Group returns some of the program's commands.
type Group func(*app.App) []*cobra.Command

// Main runs the command line in os.Args and returns the exit status. The
// groups are added to the commands that both programs have.
func Main(a *app.App, groups ...Group) int {
	if flags, isHook := parseHook(a, os.Args[1:]); isHook {
		return exitStatus(runHook(a, flags))
	}
	root := newRoot(a)
	shared := []Group{
		gateCommands, sessioncmd.Commands, undo.Commands, logview.Commands, authoring.Commands, codexcmd.Commands,
	}
	for _, group := range append(shared, groups...) {
		root.AddCommand(group(a)...)
	}
	groupCommands(root)
	explainMisuse(root)
	root.SetFlagErrorFunc(pointToHelp)
	return exitStatus(root.Execute())
}

func gateCommands(a *app.App) []*cobra.Command {
	return []*cobra.Command{
		hookCommand(a),
		serveCommand(a),
		evalCommand(a),
		explainCommand(a),
		shellInitCommand(),
		approveCommand(a),
		allowCommand(a),
		whyCommand(a),
		ordersCommand(a),
		pauseCommand(a),
		resumeCommand(a),
		rulingCommand(a, "reject", "Refuse a request and bar its action for the session", "granted"),
	}
}

func newRoot(a *app.App) *cobra.Command {
	root := &cobra.Command{
		Use:           "focus-guard",
		Short:         "A guard for AI coding agents",
		Version:       engine.Version,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	addGlobalFlags(root.PersistentFlags(), a)
	return root
}

func addGlobalFlags(flags *pflag.FlagSet, a *app.App) {
	flags.StringVar(&a.Home, "home", "", "use `DIR` instead of ~/.focus-guard")
	flags.StringVar(&a.StateDir, "state-dir", "", "keep session state in `DIR`")
	flags.StringArrayVar(&a.Rules, "rules", nil, "lay the rules in `DIR` over yours and the workspace's")
	flags.BoolVar(&a.NoBuiltin, "no-builtin", false, "leave out the built-in rules")
}

func exitStatus(err error) int {
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[app.ExitStatus](err); ok {
		return int(status)
	}
	fmt.Fprintln(os.Stderr, "focus-guard:", plaintext.Inert(err.Error()))
	return 1
}
