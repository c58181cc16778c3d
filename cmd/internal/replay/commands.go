// Package replay plays recorded sessions through the rules in force, to show
// what the guard would have done in them.
package replay

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/replay/recording"
)

type options struct {
	asJSON, notes   bool
	against, output string
	examples        uint16
}

// Commands returns this package's part of the command line.
func Commands(a *app.App) []*cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use:   "replay [PATH...]",
		Short: "Show what the guard would have done in past sessions",
		Long: `Show what the guard would have done in past sessions. Nothing is run or changed.

A PATH is a Claude Code transcript, a Codex rollout, a DSH log, a file of hook
payloads with one on each line, or a folder of these. With no PATH, the hosts'
own folders are searched.`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			return o.run(a, paths, cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	cmd.Flags().BoolVar(&o.asJSON, "json", false, "print a line of JSON for each intervention, and last the totals")
	cmd.Flags().StringVar(&o.against, "against", "", "list what the rules in `DIR`, laid over these, do differently")
	cmd.Flags().StringVarP(&o.output, "output", "o", "", "also write the report, as a web page, to `FILE`")
	cmd.Flags().Uint16Var(&o.examples, "examples", 3, "show `N` examples for each statute")
	cmd.Flags().BoolVar(&o.notes, "notes", false, "also list the notes to the model, which stop nothing")
	return []*cobra.Command{cmd}
}

// find returns the recordings in paths, or with none in the hosts' own folders.
func find(paths []string, warn func(error)) ([]recording.Source, error) {
	searched := paths
	if len(paths) == 0 {
		home, err := os.UserHomeDir()
		if err != nil {
			return nil, errors.New("there is no home folder to search; name the recordings")
		}
		searched = recording.HostFolders(home, os.Getenv)
		paths = slices.DeleteFunc(slices.Clone(searched), func(folder string) bool {
			_, err := os.Stat(folder)
			return err != nil
		})
	}
	sources, err := recording.Find(paths, warn)
	if err == nil && len(sources) == 0 {
		err = fmt.Errorf("there is no recording in %s", strings.Join(searched, ", "))
	}
	return sources, err
}
