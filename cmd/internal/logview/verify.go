package logview

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/internal/audit"
)

func verifyCommand(a *app.App) *cobra.Command {
	var options audit.VerifyOptions
	cmd := &cobra.Command{
		Use:   "verify [LOG...]",
		Short: "Name the first record that was altered, removed or reordered",
		RunE: func(cmd *cobra.Command, args []string) error {
			// A mistyped anchor must not read as a rewritten log.
			options.Anchor = strings.ToLower(options.Anchor)
			if cmd.Flags().Changed("anchor") && !isHash(options.Anchor) {
				return fmt.Errorf("--anchor is %q; want the 64 hex digits of a \"last hash\"", options.Anchor)
			}
			logs := trail.Logs(a.Engine(), args)
			if len(logs) > 1 {
				return verifyEach(cmd, a, logs, options)
			}
			verdict, err := verify(cmd, a, logs[0], options, "torn or foreign line")
			if err != nil {
				return err
			}
			return announce(cmd.OutOrStdout(), verdict)
		},
	}
	cmd.Flags().BoolVar(&options.Partial, "partial", false, "accept a log whose oldest records were deleted")
	cmd.Flags().StringVar(&options.Anchor, "anchor", "",
		"require the record with this `HASH`, noted down after an earlier check")
	return cmd
}

func isHash(text string) bool {
	hash, err := hex.DecodeString(text)
	return err == nil && len(hash) == sha256.Size
}

func verify(
	cmd *cobra.Command, a *app.App, log trail.Log, options audit.VerifyOptions, skipped string,
) (audit.Verdict, error) {
	options.Witness = a.Engine().Witness(log.Path)
	skips := trail.Skips{To: cmd.ErrOrStderr()}
	options.OnSkip = func(place audit.Place) { skips.Report(place, errors.New(skipped)) }
	verdict, err := audit.Verify(log.Path, options)
	return verdict, trail.Explain(log.Path, err)
}

// verifyEach goes on after a log that fails, so that one cannot hide the others.
func verifyEach(cmd *cobra.Command, a *app.App, logs []trail.Log, options audit.VerifyOptions) error {
	if options.Anchor != "" {
		return fmt.Errorf("--anchor is the hash of one log's record, and %d logs were named", len(logs))
	}
	out, intact := cmd.OutOrStdout(), 0
	for _, log := range logs {
		var said strings.Builder
		name := trail.Printable(log.Name)
		verdict, err := verify(cmd, a, log, options, "torn or foreign line, in "+name)
		if err != nil {
			fmt.Fprintln(&said, "unreadable:", trail.Printable(err.Error()))
		} else if announce(&said, verdict) == nil {
			intact++
		}
		fmt.Fprintf(out, "%s: %s\n", name, strings.ReplaceAll(strings.TrimSpace(said.String()), "\n", "\n  "))
	}
	if intact < len(logs) {
		fmt.Fprintf(out, "%d of %d logs failed the check\n", len(logs)-intact, len(logs))
		return app.Exit(1)
	}
	fmt.Fprintf(out, "all %d logs are intact\n", len(logs))
	return nil
}

func announce(out io.Writer, verdict audit.Verdict) error {
	switch {
	case verdict.Fault != nil:
		fmt.Fprintln(out, "broken:", trail.Printable(verdict.Fault.Error()))
		if verdict.Fault.Kind == "removed" && verdict.Fault.Record == 1 {
			fmt.Fprintln(out, "If the oldest records were deleted on purpose, check the rest with --partial.")
		}
		return app.Exit(1)
	case verdict.Last == 0:
		fmt.Fprintf(out, "unverifiable: %s and no hash chain\n", trail.Count(verdict.Earlier, "line"))
		return app.Exit(1)
	}
	fmt.Fprintf(out, "intact: records %d to %d\nlast hash: %s\n", verdict.First, verdict.Last, verdict.Hash)
	if verdict.Earlier > 0 && verdict.First == 1 {
		fmt.Fprintf(out, "Before the chain: %s, unchanged since it began.\n", trail.Count(verdict.Earlier, "line"))
	}
	if verdict.Pruned {
		pruned := trail.Count(verdict.First-1, "record")
		fmt.Fprintf(out, "The guard pruned the %s before them, as the setting audit.keep_archives says.\n", pruned)
	}
	if !verdict.EndKnown {
		fmt.Fprintln(out, "There is no head file, so records cut off the end would not show.")
	}
	return nil
}
