package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// explainMisuse makes each error in a command's words say how to type it.
// Cobra's own only count the arguments, or take one for a subcommand.
func explainMisuse(command *cobra.Command) {
	for _, child := range command.Commands() {
		explainMisuse(child)
	}
	check := command.Args
	if check == nil || len(command.ValidArgs) > 0 {
		return
	}
	command.Args = func(command *cobra.Command, args []string) error {
		switch {
		case check(command, args) == nil:
			return nil
		case command.HasSubCommands():
			return fmt.Errorf("unknown command %q: want %s", args[0], subcommandNames(command))
		case len(args) == 0:
			return fmt.Errorf("an argument is missing; usage: %s", command.UseLine())
		}
		return fmt.Errorf("too many arguments; usage: %s", command.UseLine())
	}
}

func subcommandNames(command *cobra.Command) string {
	var names []string
	for _, child := range command.Commands() {
		names = append(names, child.Name())
	}
	slices.Sort(names)
	return "one of " + strings.Join(names, ", ")
}

func pointToHelp(command *cobra.Command, err error) error {
	return fmt.Errorf("%w; see `%s --help`", err, command.CommandPath())
}
