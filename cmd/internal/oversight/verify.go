package oversight

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/trail"
	"github.com/focus-guard/focus-guard/engine/audit"
)

func verifyCommand(a *app.App) *cobra.Command {
	var options audit.VerifyOptions
	cmd := &cobra.Command{
		Use:   "verify [LOG]",
		Short: "Name the first record that was altered, removed or reordered",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			// A mistyped anchor must not read as a rewritten log.
			options.Anchor = strings.ToLower(options.Anchor)
			if hash, err := hex.DecodeString(options.Anchor); cmd.Flags().Changed("anchor") && (err != nil || len(hash) != sha256.Size) {
				return fmt.Errorf("--anchor is %q; want the 64 hex digits of a \"last hash\"", options.Anchor)
			}
			log, skips := trail.LogPath(a.Engine(), args), trail.Skips{To: cmd.ErrOrStderr()}
			options.OnSkip = func(place audit.Place) { skips.Report(place, errors.New("torn or foreign line")) }
			verdict, err := audit.Verify(log, options)
			if err != nil {
				return trail.Explain(log, err)
			}
			return announce(cmd.OutOrStdout(), verdict)
		},
	}
	cmd.Flags().BoolVar(&options.Partial, "partial", false, "accept a log whose oldest records were deleted")
	cmd.Flags().StringVar(&options.Anchor, "anchor", "", "require the record with this `HASH`, noted down after an earlier check")
	return cmd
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
	if !verdict.EndKnown {
		fmt.Fprintln(out, "There is no head file, so records cut off the end would not show.")
	}
	return nil
}
