package cli

import (
	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/engine"
)

func ordersCommand(a *app.App) *cobra.Command {
	command := &cobra.Command{
		Use:   "orders",
		Short: "List the orders in force, from your prompts and instruction files",
		Args:  cobra.NoArgs,
	}
	session := command.PersistentFlags().String("session", "", app.SessionUsage)
	call := func(name string, args any) error {
		caller, err := a.Caller(*session)
		if err != nil && *session != "" {
			return err
		} else if err != nil {
			// Instruction files can be read before any session has run.
			caller = engine.Caller{Cwd: engine.Workspace(".")}
		}
		return printCall(a, caller, name, args)
	}
	switcher := func(name, short string) *cobra.Command {
		return &cobra.Command{
			Use:   name + " ID",
			Short: short,
			Args:  cobra.ExactArgs(1),
			RunE: func(_ *cobra.Command, words []string) error {
				return call("switch-order", map[string]any{"id": words[0], "off": name == "off"})
			},
		}
	}
	command.RunE = func(*cobra.Command, []string) error { return call("orders", nil) }
	command.AddCommand(
		switcher("off", "Switch off one order that the guard misread"),
		switcher("on", "Switch an instruction file's order on again"),
	)
	return command
}
