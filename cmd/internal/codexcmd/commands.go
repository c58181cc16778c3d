// Package codexcmd hands tasks to Codex, for `focus-guard codex` and for the
// agents' tools. rules/codex/commands/codex.star decides; this package acts.
package codexcmd

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/plaintext"
)

// maxStdinBytes stops an endless input. The limit on a task is a setting, far below.
const maxStdinBytes = 8 << 20

// Commands returns this package's part of the command line.
func Commands(a *app.App) []*cobra.Command {
	codex := trail.Group("codex", "Hand a task to the Codex CLI, with the guard in force",
		runCommand(a), statusCommand(a),
		switchCommand(a, "switch", "Allow or refuse new runs"),
		switchCommand(a, "danger", "Let runs go without a sandbox, if the settings allow it"))
	return []*cobra.Command{codex}
}

type runFlags struct {
	cwd, sandbox, timeout, parent string
	json, progress                bool
}

func runCommand(a *app.App) *cobra.Command {
	var given runFlags
	cmd := &cobra.Command{
		Use:   "run [flags] TASK|-",
		Short: "Run one task; - reads it from standard input",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			task, err := readTask(args[0], cmd.InOrStdin())
			if err != nil {
				return err
			}
			request := map[string]any{"task": task, "cwd": given.cwd, "sandbox": given.sandbox}
			if cmd.Flags().Changed("timeout") {
				request["timeoutSec"] = numberOrText(given.timeout)
			}
			return runAndPrint(cmd, a, request, given)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&given.cwd, "cwd", "", "work in `DIR`, an absolute path under an allowed root")
	flags.StringVar(&given.sandbox, "sandbox", "", "`MODE`: read-only, workspace-write or danger-full-access")
	flags.StringVar(&given.timeout, "timeout", "", "end the run after `SEC` seconds, at most codex.timeout_sec")
	flags.StringVar(&given.parent, "parent", "", "run as a subagent of `SESSION`")
	flags.BoolVar(&given.json, "json", false, "print the whole result as JSON")
	flags.BoolVar(&given.progress, "progress", false, "show progress even if standard error is no terminal")
	return cmd
}

// numberOrText leaves it to the rules to refuse what is no number.
func numberOrText(text string) any {
	var number float64
	if json.Unmarshal([]byte(text), &number) != nil {
		return text
	}
	return number
}

func readTask(task string, stdin io.Reader) (string, error) {
	if task == "-" {
		data, err := io.ReadAll(io.LimitReader(stdin, maxStdinBytes+1))
		if len(data) > maxStdinBytes {
			return "", fmt.Errorf("the task is too long: standard input holds over %d MiB", maxStdinBytes>>20)
		}
		if err == nil {
			task, err = plaintext.Decode(data)
		}
		if err != nil {
			return "", fmt.Errorf("cannot read the task: %w", err)
		}
	}
	if !utf8.ValidString(task) {
		return "", errors.New("the task is not UTF-8 text")
	}
	return task, nil
}

func runAndPrint(cmd *cobra.Command, a *app.App, request map[string]any, given runFlags) error {
	caller, err := callerAt(a, given.parent)
	if err != nil {
		return err
	}
	var progress func(string)
	if given.progress || trail.IsTerminal(cmd.ErrOrStderr()) {
		progress = func(line string) { cmd.PrintErrln(line) }
	}
	ctx, stop := untilSignal(cmd)
	defer stop()
	to := person
	if given.json {
		to = program
	}
	said := run(ctx, a, caller, request, progress, to)

	if given.json {
		err = plaintext.PrintJSON(cmd.OutOrStdout(), said.Fields)
	} else {
		err = errors.Join(show(cmd.OutOrStdout(), said.Answer), show(cmd.ErrOrStderr(), said.Text))
	}
	if err == nil && !said.OK {
		return app.Exit(1)
	}
	return err
}

// callerAt is a person in the current folder, who may speak for a session.
func callerAt(a *app.App, parent string) (caller engine.Caller, err error) {
	if parent != "" {
		if caller, err = a.Caller(parent); err != nil {
			return caller, err
		}
	}
	caller.Cwd, err = os.Getwd()
	return caller, err
}

// untilSignal is needed because Codex, in a group of its own, gets none of the
// terminal's signals.
func untilSignal(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	if !signal.Ignored(syscall.SIGHUP) { // Under nohup the run is meant to go on.
		signals = append(signals, syscall.SIGHUP)
	}
	return signal.NotifyContext(cmd.Context(), signals...)
}

func show(to io.Writer, text string) error {
	if text == "" {
		return nil
	}
	if trail.IsTerminal(to) {
		text = plaintext.Inert(text)
	}
	_, err := fmt.Fprintln(to, strings.TrimSuffix(text, "\n"))
	return err
}

func statusCommand(a *app.App) *cobra.Command {
	return &cobra.Command{
		Use:   "status",
		Short: "Show the switches, the limits, the Codex program and the last run",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := untilSignal(cmd)
			defer stop()
			text, err := Status(ctx, a, engine.Caller{})
			return errors.Join(err, show(cmd.OutOrStdout(), text))
		},
	}
}

func switchCommand(a *app.App, name, short string) *cobra.Command {
	return &cobra.Command{
		Use:       name + " on|off",
		Short:     short,
		ValidArgs: []string{"on", "off"},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] != "on" && args[0] != "off" {
				return fmt.Errorf("say `codex %[1]s on` or `codex %[1]s off`", name)
			}
			text, err := Switch(a, engine.Caller{}, "codex_"+name, map[string]any{"enabled": args[0] == "on"})
			return errors.Join(err, show(cmd.OutOrStdout(), text))
		},
	}
}
