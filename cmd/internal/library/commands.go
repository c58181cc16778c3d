// Package library cuts a folder of Markdown notes into numbered blocks, so that
// an agent can read and cite one lesson instead of a whole document.
package library

import (
	"fmt"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/trail"
)

// Commands returns this package's part of the command line.
func Commands(*app.App) []*cobra.Command {
	return []*cobra.Command{trail.Group("library", "Work with the library of lessons", buildCommand())}
}

// DefaultFolder is where the current workspace keeps its built library.
func DefaultFolder() string { return filepath.Join(trail.Workspace(), ".ai", "output", "library") }

func buildCommand() *cobra.Command {
	var sources []string
	var out, tag string
	cmd := &cobra.Command{
		Use:   "build",
		Short: "Cut Markdown notes into numbered blocks and index them",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if len(sources) == 0 {
				sources = []string{filepath.Join(trail.Workspace(), ".ai", "library")}
			}
			if out == "" {
				out = DefaultFolder()
			}
			passages, err := readSources(sources, tag, out)
			if err != nil {
				return err
			}
			done, err := build(out, passages, time.Now())
			if err != nil {
				return err
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), done)
			return err
		},
	}
	cmd.Flags().StringArrayVar(&sources, "src", nil, "read the notes in `DIR`; may be repeated (default .ai/library)")
	cmd.Flags().StringVar(&out, "out", "", "write the blocks to `DIR` (default .ai/output/library)")
	cmd.Flags().StringVar(&tag, "name", "", "tag the blocks with `NAME` (default the source's folder name)")
	return cmd
}
