// Package demo shows the guard at work on a scripted session, in a temporary folder.
package demo

import (
	_ "embed"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/BurntSushi/toml"
	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
)

//go:embed story.toml
var storyText string

// endings must leave nothing behind either: an interrupt, a closed terminal, a reader that has had enough.
var endings = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE}

type story struct {
	Words                  map[string]words
	Committed, Uncommitted map[string]string
	Step                   []step
}

type words struct{ You, Agent, Guard, Restored string }

// step is a prompt, a call, a closing, or a command that the person types.
type step struct {
	Prompt, Closing map[string]string
	// Request is a closing, with the words for each blank in the guard's form.
	Request map[string][]string

	Tool           string
	Input, Writes  map[string]string
	Deletes, Fails string

	Types   []string
	Refused bool
}

// Commands returns this package's part of the command line.
func Commands(*app.App) []*cobra.Command {
	var language string
	command := &cobra.Command{
		Use:   "demo",
		Short: "Watch the guard at work, in a temporary folder",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var told story
			if _, err := toml.Decode(storyText, &told); err != nil {
				return err
			}
			if _, known := told.Words[language]; !known {
				languages := slices.Sorted(maps.Keys(told.Words))
				return fmt.Errorf("--lang is %q; want %s", language, strings.Join(languages, " or "))
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), endings...)
			defer stop()
			err := play(ctx, told, language, cmd.OutOrStdout())
			if err != nil && ctx.Err() != nil {
				return app.Exit(1) // whoever ended it needs no message
			}
			return err
		},
	}
	command.Flags().StringVar(&language, "lang", "en", "tell it in this `LANGUAGE`: en or zh")
	return []*cobra.Command{command}
}
