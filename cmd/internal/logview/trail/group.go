package trail

import (
	"github.com/spf13/cobra"
)

// Group returns a command that only holds others. Unlike cobra's default, it
// fails on a mistyped one.
func Group(name, summary string, commands ...*cobra.Command) *cobra.Command {
	group := &cobra.Command{
		Use:   name,
		Short: summary,
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	group.AddCommand(commands...)
	return group
}
