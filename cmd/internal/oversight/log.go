package oversight

import (
	"bufio"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/trail"
	"github.com/focus-guard/focus-guard/engine/audit"
)

type logOptions struct {
	filter                  trail.Filter
	follow, asJSON, verbose bool
}

func logCommand(a *app.App) *cobra.Command {
	var options logOptions
	cmd := &cobra.Command{
		Use:   "log [LOG]",
		Short: "List what the agent tried and what the guard did",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return options.run(cmd, trail.LogPath(a.Engine(), args), trail.LoadMeanings(a, cmd.ErrOrStderr()))
		},
	}
	options.filter.AddFlags(cmd)
	options.filter.AddRecordFlags(cmd)
	cmd.Flags().BoolVarP(&options.follow, "follow", "f", false, "keep printing records as they are written")
	cmd.Flags().BoolVar(&options.asJSON, "json", false, "print the records themselves, one a line")
	cmd.Flags().BoolVarP(&options.verbose, "verbose", "v", false, "add each record's other fields, such as what the agent was told")
	return cmd
}

func (o *logOptions) run(cmd *cobra.Command, log string, meanings trail.Meanings) error {
	out := bufio.NewWriter(cmd.OutOrStdout())
	skips, records, kept := trail.Skips{To: cmd.ErrOrStderr()}, 0, 0
	show := func(entry audit.Entry) error {
		if entry.Err != nil {
			skips.Report(entry.Place, entry.Err)
			return nil
		}
		records++
		if event := trail.NewEvent(entry, meanings); o.filter.Keeps(event) {
			kept++
			if _, err := out.WriteString(o.format(entry, event)); err != nil || !o.follow {
				return err
			}
			return out.Flush()
		}
		return nil
	}
	if o.follow {
		return audit.Follow(cmd.Context(), log, show)
	}
	err := audit.Read(log, show)
	if err == nil {
		err = skips.CheckSomeRecord(log, records)
		trail.SayIfNoneKept(cmd.ErrOrStderr(), records, kept)
	}
	return errors.Join(trail.Explain(log, err), out.Flush())
}

func (o *logOptions) format(entry audit.Entry, e *trail.Event) string {
	if o.asJSON {
		return printableJSON(string(entry.Line)) + "\n"
	}
	line := fmt.Sprintf("%s  %s  %s\n", clock(e.Time, time.DateTime), trail.Printable(trail.ShortSession(e.Session)), summary(e))
	if !o.verbose {
		return line
	}
	fields := map[string]string{"seq": e.Seq, "chain": e.Chain, "ref": e.Ref}
	if entry.Trigger != e.Action {
		fields["trigger"] = entry.Trigger
	}
	for name := range entry.Details {
		fields[name] = trail.Detail(entry, name)
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if fields[name] != "" {
			line += "    " + trail.Printable(name+": "+fields[name]) + "\n"
		}
	}
	return line
}

// printableJSON escapes the controls that JSON permits but a terminal obeys.
// The value stays the same.
func printableJSON(line string) string {
	var out strings.Builder
	for _, r := range line {
		switch {
		case unicode.IsGraphic(r):
			out.WriteRune(r)
		case r < ' ': // only between tokens
			out.WriteByte(' ')
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&out, `\u%04x`, unit)
			}
		}
	}
	return out.String()
}
