package logview

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/internal/audit"
)

type logOptions struct {
	filter                  trail.Filter
	follow, asJSON, verbose bool

	words     wording
	several   bool
	nameWidth int
}

func logCommand(a *app.App) *cobra.Command {
	var options logOptions
	cmd := &cobra.Command{
		Use:   "log [LOG...]",
		Short: "List what the agent tried and what the guard did",
		RunE: func(cmd *cobra.Command, args []string) error {
			options.words = wordingFor(a, !options.asJSON)
			return options.run(cmd, trail.Logs(a.Engine(), args), trail.LoadMeanings(a, cmd.ErrOrStderr()))
		},
	}
	options.filter.AddFlags(cmd)
	options.filter.AddRecordFlags(cmd)
	cmd.Flags().BoolVarP(&options.follow, "follow", "f", false, "keep printing records as they are written")
	cmd.Flags().BoolVar(&options.asJSON, "json", false, "print the records themselves, one a line")
	cmd.Flags().BoolVarP(&options.verbose, "verbose", "v", false,
		"add the routine records, and each record's other fields, such as what the agent was told")
	return cmd
}

func (o *logOptions) run(cmd *cobra.Command, logs []trail.Log, meanings trail.Meanings) error {
	o.several = len(logs) > 1
	for _, log := range logs {
		o.nameWidth = max(o.nameWidth, utf8.RuneCountInString(trail.Printable(log.Name)))
	}
	skips := trail.Skips{To: cmd.ErrOrStderr()}
	reader := &trail.Reader{Filter: &o.filter, Meanings: meanings, Skips: skips, Several: o.several}
	if o.follow {
		return followAll(cmd.Context(), logs, reader, o.format, cmd.OutOrStdout())
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	err := printByTime(logs, reader, o.format, out)
	reader.SayIfNoneKept()
	return errors.Join(err, out.Flush())
}

func (o *logOptions) format(log trail.Log, entry audit.Entry, e *trail.Event) string {
	line := string(entry.Line)
	if o.asJSON && o.several {
		name, _ := json.Marshal(log.Name)
		line = fmt.Sprintf(`{"log":%s,%s`, name, line[1:])
	}
	if o.asJSON {
		return printableJSON(line) + "\n"
	}
	if isRoutine(e) && !o.verbose && !o.filter.PicksRecords() {
		return ""
	}
	line = clock(e.Time, time.DateTime)
	if o.several {
		line += fmt.Sprintf("  %-*s", o.nameWidth, trail.Printable(log.Name))
	}
	line += fmt.Sprintf("  %s  %s\n", trail.Printable(trail.ShortSession(e.Session)), o.words.sentence(e))
	if !o.verbose {
		return line
	}
	fields := map[string]string{"seq": e.Seq, "chain": e.Chain, "ref": e.Ref, "action": e.Action, "level": e.Level}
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
