// Package undo is the command that takes a task back. What it chooses and says
// is in rules/undo/commands.
package undo

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/engine"
)

// answer is what each of the rules' undo commands returns.
type answer struct {
	Lines []string        `json:"lines"`
	Data  json.RawMessage `json:"data"`
	// Task and Steps name what was shown, so that nothing else is done.
	Task     string   `json:"task"`
	Steps    []string `json:"steps"`
	Question string   `json:"question"`
	Declined string   `json:"declined"`
	Problem  string   `json:"problem"`
}

// Commands returns this package's part of the command line.
func Commands(a *app.App) []*cobra.Command {
	var list, dryRun, yes, asJSON bool
	command := &cobra.Command{
		Use:   "undo [ID]",
		Short: "Take back this workspace's last task, or the one with that id",
		Long: "Take back this workspace's last task, or the one with that id. It shows the changes and asks first.\n" +
			"An undo is a task too, so running it again undoes the undo.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if asJSON && !list {
				return errors.New("--json goes with --list")
			}
			name, out := "undo-plan", command.OutOrStdout()
			if list {
				name = "undo-list"
			}
			var shown, done answer
			if err := a.CallHere(name, map[string]any{"id": strings.Join(args, "")}, &shown); err != nil {
				return err
			}
			if asJSON {
				return json.NewEncoder(out).Encode(shown.Data)
			}
			if err := shown.print(out); err != nil || dryRun || shown.Task == "" {
				return err
			}
			if !yes && !agrees(a, command, shown.Question) {
				return errors.New(shown.Declined)
			}
			if err := a.CallHere("undo", map[string]any{"id": shown.Task, "steps": shown.Steps}, &done); err != nil {
				return err
			}
			return done.print(out)
		},
	}
	command.Flags().BoolVar(&list, "list", false, "list the tasks, with their time, prompt and files")
	command.Flags().BoolVar(&dryRun, "dry-run", false, "only show what would change")
	command.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask")
	command.Flags().BoolVar(&asJSON, "json", false, "print the list as JSON")
	return []*cobra.Command{command}
}

// agrees takes the end of the input for a no.
func agrees(a *app.App, command *cobra.Command, question string) bool {
	fmt.Fprint(command.OutOrStdout(), question+" ")
	reply, err := bufio.NewReader(command.InOrStdin()).ReadString('\n')
	if err != nil {
		fmt.Fprintln(command.OutOrStdout())
	}
	var agreed bool
	return a.Engine().Call(engine.Caller{}, "undo-agrees", map[string]any{"reply": reply}, &agreed) == nil && agreed
}

// print keeps a diff's tabs, and spells out whatever else a terminal would obey.
func (result answer) print(out io.Writer) error {
	buffered := bufio.NewWriter(out)
	for _, line := range result.Lines {
		pieces := strings.Split(line, "\t")
		for i, piece := range pieces {
			pieces[i] = trail.Printable(piece)
		}
		fmt.Fprintln(buffered, strings.Join(pieces, "\t"))
	}
	if err := buffered.Flush(); err != nil || result.Problem == "" {
		return err
	}
	return errors.New(trail.Printable(result.Problem))
}
