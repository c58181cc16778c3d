package sessioncmd

import (
	"encoding/json"
	"errors"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
)

func statusCommand(a *app.App) *cobra.Command {
	var id string
	var all, asJSON bool
	command := &cobra.Command{
		Use:   "status",
		Short: "Show what needs you, and what the last tasks did",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			caller, err := a.Caller(id)
			defer printFaults(command, a.Engine().Faults(caller), asJSON)
			if err != nil {
				return err
			}
			var others []json.RawMessage
			if id == "" {
				others, err = a.Engine().AskOthers(caller, "brief")
			}
			request := map[string]any{"others": others, "all": all || id != ""}
			return errors.Join(printAnswer(a, command, caller, "status", request, asJSON), err)
		},
	}
	command.Flags().StringVar(&id, "session", "", "show only the session `ID`, in full; either end of the id will do")
	command.Flags().BoolVar(&all, "all", false, "add the latest session's mode, level, budgets and KPI")
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}
