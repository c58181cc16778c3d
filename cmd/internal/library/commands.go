// Package library cuts a folder of Markdown notes into numbered blocks, so that
// an agent can read and cite one lesson instead of a whole document.
package library

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/engine"
)

// Commands returns this package's part of the command line.
func Commands(a *app.App) []*cobra.Command {
	return []*cobra.Command{trail.Group("library", "Work with the library of lessons", buildCommand(a))}
}

const notesDir, blocksDir = ".ai/library", ".ai/output/library"

// Built returns where the current workspace's library has been built.
func Built(a *app.App) string { return existing(a, blocksDir)[0] }

// existing returns the folders of that name in the guard's storage and in the
// workspace, which differ under storage = "home". If neither exists it names the first.
func existing(a *app.App, name string) (found []string) {
	roots := slices.Compact([]string{a.Engine().Storage(engine.Workspace(".")), engine.Workspace(".")})
	for _, root := range roots {
		if _, err := os.Stat(filepath.Join(root, name)); err == nil {
			found = append(found, filepath.Join(root, name))
		}
	}
	if len(found) == 0 {
		return []string{filepath.Join(roots[0], name)}
	}
	return found
}

func buildCommand(a *app.App) *cobra.Command {
	var sources []string
	var out, tag string
	cmd := &cobra.Command{
		Use:   "build",
		Short: "Cut Markdown notes into numbered blocks and index them",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if len(sources) == 0 {
				sources = existing(a, notesDir)
			}
			if out == "" {
				out = filepath.Join(a.Engine().Storage(engine.Workspace(".")), blocksDir)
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
