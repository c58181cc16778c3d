package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/host"
	"github.com/focus-guard/focus-guard/internal/plaintext"
)

func hookCommand(a *app.App) *cobra.Command {
	var flags hookFlags
	command := &cobra.Command{
		Use:   "hook",
		Short: "Decide the event that a host sends on stdin",
		Long: `Decide the event that a host sends on stdin.

No objection is exit status 0 and silence. A denial is status 2, with the reason
on stderr, unless --json is given. Status 1 means that the hook itself was misused.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return runHook(a, flags) },
	}
	flags.addTo(command)
	return command
}

// parseHook knows a host's command line, which comes twice for every tool call. Only help and misuse
// wait for cobra, which builds every command and, on Windows, lists every process.
func parseHook(a *app.App, args []string) (flags hookFlags, isHook bool) {
	set := pflag.FlagSet{Usage: func() {}}
	set.SetInterspersed(true)
	set.SetOutput(io.Discard)
	addGlobalFlags(&set, a)
	flags.declare(&set)
	isHook = set.Parse(args) == nil && slices.Equal(set.Args(), []string{"hook"})
	return flags, isHook && (flags.parent == "") == (flags.agent == "")
}

func hostList() string { return strings.Join(host.Names(), ", ") }

func runHook(a *app.App, flags hookFlags) error {
	// Go exits with 2 on a fatal error, which hosts would read as a denial.
	debug.SetTraceback("crash")
	payload, err := readPayload(os.Stdin)
	if err != nil {
		return fmt.Errorf("cannot read the payload: %w", err)
	}
	return deliver(answerPayload(a, flags, payload))
}

// readPayload returns as soon as it has one JSON value, because a host may leave
// stdin open. What is wrong with the bytes is for the codec to say.
func readPayload(stdin io.Reader) ([]byte, error) {
	source := io.LimitReader(plaintext.NewReader(stdin), maxPayload+1)
	decoder := json.NewDecoder(source)
	var value json.RawMessage
	if decoder.Decode(&value) == nil {
		after, err := io.ReadAll(decoder.Buffered())
		return append(value, after...), err
	}
	// A host may take a broken pipe for a failed hook, so the rest is read too.
	var payload bytes.Buffer
	if _, err := io.Copy(&payload, io.MultiReader(decoder.Buffered(), source)); err != nil {
		return nil, err
	}
	if payload.Len() > maxPayload && host.MayBeCall(payload.Bytes()) {
		io.Copy(io.Discard, stdin)
	}
	return payload.Bytes(), nil
}

// deliver prints an answer. A stream that the host has closed costs neither the other nor the status.
func deliver(answer hookAnswer) error {
	if len(answer.Stdout) > 0 || len(answer.Stderr) > 0 {
		signal.Ignore(syscall.SIGPIPE)
	}
	if len(answer.Stdout) > 0 {
		if _, err := os.Stdout.Write(answer.Stdout); err != nil && answer.withoutStdout != nil {
			answer.Answer = *answer.withoutStdout
		}
	}
	if len(answer.Stderr) > 0 {
		os.Stderr.Write(answer.Stderr)
	}
	if answer.Status != 0 {
		return app.Exit(answer.Status)
	}
	return nil
}
