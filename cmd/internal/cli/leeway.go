package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/engine"
)

// printCall runs a command of the rules and prints the lines that it returns.
func printCall(a *app.App, caller engine.Caller, name string, args any) error {
	var lines []string
	if err := a.Engine().Call(caller, name, args, &lines); err != nil {
		return err
	}
	for _, line := range lines {
		fmt.Println(trail.Printable(line))
	}
	return nil
}

func allowCommand(a *app.App) *cobra.Command {
	var remove string
	var all bool
	command := &cobra.Command{
		Use:   "allow",
		Short: "List this repository's standing permissions, or remove one",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			here := engine.Caller{Cwd: trail.Workspace()}
			if command.Flags().Changed("remove") {
				return printCall(a, here, "remove-permission", map[string]string{"id": remove})
			}
			return printCall(a, here, "permissions", map[string]bool{"all": all})
		},
	}
	command.Flags().StringVar(&remove, "remove", "", "remove the permission with this `ID`")
	command.Flags().BoolVar(&all, "all", false, "list those of every repository")
	return command
}

func pauseCommand(a *app.App) *cobra.Command {
	command := &cobra.Command{
		Use:   "pause DURATION",
		Short: "Keep only the high-risk gate for a time, such as 30m or 2h",
		Args:  cobra.ExactArgs(1),
	}
	return onSession(a, command, func(args []string) (any, error) {
		length, err := time.ParseDuration(args[0])
		if err != nil || length < time.Second {
			return nil, fmt.Errorf("%q is no length of time; give one such as 90s, 30m or 2h", args[0])
		}
		return map[string]any{"milliseconds": length.Milliseconds(), "duration": args[0]}, nil
	})
}

func resumeCommand(a *app.App) *cobra.Command {
	command := &cobra.Command{Use: "resume", Short: "End a pause", Args: cobra.NoArgs}
	return onSession(a, command, func([]string) (any, error) { return nil, nil })
}

// onSession makes command call the rules' command of the same name, in the session that the person means.
func onSession(a *app.App, command *cobra.Command, read func(args []string) (any, error)) *cobra.Command {
	id := command.Flags().String("session", "", app.SessionUsage)
	command.RunE = func(_ *cobra.Command, words []string) error {
		args, err := read(words)
		if err != nil {
			return err
		}
		caller, err := a.Caller(*id)
		if err != nil {
			return err
		}
		return printCall(a, caller, command.Name(), args)
	}
	return command
}
