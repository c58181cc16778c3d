package cli

import (
	"fmt"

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
	var add, remove string
	var all bool
	command := &cobra.Command{
		Use:   "allow",
		Short: "List this repository's standing permissions, or add or remove one",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			var here engine.Caller
			if command.Flags().Changed("add") {
				return printCall(a, here, "add-permission", map[string]string{"command": add})
			}
			if command.Flags().Changed("remove") {
				return printCall(a, here, "remove-permission", map[string]string{"id": remove})
			}
			return printCall(a, here, "permissions", map[string]bool{"all": all})
		},
	}
	command.Flags().StringVar(&add, "add", "",
		"allow the narrowest kind of this `COMMAND`, given in quotes, from now on")
	command.Flags().StringVar(&remove, "remove", "", "remove the permission with this `ID`")
	command.Flags().BoolVar(&all, "all", false, "list those of every repository")
	command.MarkFlagsMutuallyExclusive("add", "remove", "all")
	return command
}
