// Package sessioncmd is the person's side of a session: status, reset, restore,
// env and bench. What they decide and say is in the rules.
package sessioncmd

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/engine"
)

// Commands returns this package's part of the command line.
func Commands(a *app.App) []*cobra.Command {
	return []*cobra.Command{
		statusCommand(a),
		resetCommand(a),
		restoreCommand(a),
		envCommand(a),
		benchCommand(a),
	}
}

// answer is what each of these rules returns: text, and the same as data.
type answer struct {
	Lines []string        `json:"lines"`
	Data  json.RawMessage `json:"data"`
}

func resetCommand(a *app.App) *cobra.Command {
	var id string
	var asJSON bool
	command := &cobra.Command{
		Use:   "reset",
		Short: "Clear a session's fuse, penalties and budgets",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			caller, err := a.Caller(id)
			if err != nil {
				return err
			}
			return printAnswer(a, command, caller, "reset", nil, asJSON)
		},
	}
	command.Flags().StringVar(&id, "session", "", app.SessionUsage)
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}

// printFaults keeps its sentences out of JSON.
func printFaults(command *cobra.Command, faults []string, asJSON bool) {
	out := command.OutOrStdout()
	if asJSON {
		out = command.ErrOrStderr()
	}
	for _, fault := range faults {
		fmt.Fprintln(out, trail.Printable(fault))
	}
}

func restoreCommand(a *app.App) *cobra.Command {
	var force, asJSON bool
	command := &cobra.Command{
		Use:   "restore [FILE|ID]",
		Short: "List the workspace's backups, or put back a file's newest or the one with that id",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			request := map[string]any{"name": strings.Join(args, ""), "force": force}
			return printAnswer(a, command, engine.Caller{}, "restore", request, asJSON)
		},
	}
	command.Flags().BoolVar(&force, "force", false, "overwrite a file that cannot be backed up first")
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}

func envCommand(a *app.App) *cobra.Command {
	var prefer bool
	command := &cobra.Command{
		Use:   "env",
		Short: "Probe this machine and save .ai/env-fingerprint.json",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return printAnswer(a, command, engine.Caller{}, "env", map[string]any{"prefer": prefer}, false)
		},
	}
	command.Flags().BoolVar(&prefer, "prefer", false, "make agents use the installed substitutes, such as rg for grep")
	return command
}

// printAnswer calls a rule and prints what it returns.
func printAnswer(a *app.App, command *cobra.Command, caller engine.Caller, rule string, args any, asJSON bool) error {
	var result answer
	if err := a.Engine().Call(caller, rule, args, &result); err != nil {
		return err
	}
	out := command.OutOrStdout()
	if asJSON {
		return json.NewEncoder(out).Encode(result.Data)
	}
	for _, line := range result.Lines {
		if _, err := fmt.Fprintln(out, trail.Printable(line)); err != nil {
			return err
		}
	}
	return nil
}
