// Package report turns audit logs into one self-contained web page.
package report

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/internal/audit"
)

type options struct {
	filter        trail.Filter
	out, language string
	tasks         uint
}

// Commands returns this package's part of the command line.
func Commands(a *app.App) []*cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use:   "report [LOG...] -o FILE",
		Short: "Write the audit log as one web page",
		RunE:  func(cmd *cobra.Command, args []string) error { return o.run(cmd, a, trail.Logs(a.Engine(), args)) },
	}
	o.filter.AddFlags(cmd)
	cmd.Flags().StringVarP(&o.out, "output", "o", "", "write the page to `FILE`, or with - to standard output")
	cmd.Flags().StringVar(&o.language, "lang", "auto",
		"write the page in `LANGUAGE`: en, zh, or auto for that of most tasks")
	cmd.Flags().UintVar(&o.tasks, "tasks", 100, "show the newest `N` tasks and requests; the totals count them all")
	return []*cobra.Command{cmd}
}

// memoryGoal has the collector work harder before the largest of logs takes more than this.
const memoryGoal = 150 << 20

func (o *options) run(cmd *cobra.Command, a *app.App, logs []trail.Log) error {
	if err := o.check(logs); err != nil {
		return err
	}
	debug.SetMemoryLimit(memoryGoal)
	warnings := cmd.ErrOrStderr()
	meanings, skips := trail.LoadMeanings(a, warnings), trail.Skips{To: warnings}
	reader := &trail.Reader{Filter: &o.filter, Meanings: meanings, Skips: skips, Several: len(logs) > 1}
	p := NewPage(int(min(o.tasks, math.MaxInt)))
	var failures []error
	for _, log := range logs {
		if err := p.read(reader, log, a.Engine().Witness(log.Path)); err != nil {
			failures = append(failures, err)
		}
	}
	// A log that cannot be read is named on the page, and does not cost the others theirs.
	if len(failures) == len(logs) {
		return errors.Join(failures...)
	}
	reader.SayIfNoneKept()
	if p.Skipped = reader.Skips.Count; o.language != "auto" {
		p.Language = o.language
	}
	if err := p.Save(o.out, cmd.OutOrStdout()); err != nil {
		return err
	}
	if o.out != "-" {
		tasks, records := trail.Count(p.TaskCount, "task"), trail.Count(p.Records, "record")
		fmt.Fprintf(cmd.OutOrStdout(), "wrote %s: %s, %s\n", o.out, tasks, records)
	}
	return errors.Join(failures...)
}

func (p *Page) read(reader *trail.Reader, log trail.Log, witness string) error {
	from := &source{Name: log.Name}
	p.Sources = append(p.Sources, from)
	err := reader.Read(log, func(_ audit.Entry, e *trail.Event) error {
		p.Add(e)
		return nil
	})
	if err == nil {
		from.Verdict, err = audit.Verify(log.Path, audit.VerifyOptions{Witness: witness})
	}
	if err != nil {
		from.Problem = err.Error()
	}
	return err
}

func (o *options) check(logs []trail.Log) error {
	if o.out == "" {
		return errors.New("name the page to write with -o FILE")
	}
	if o.language != "auto" && o.language != "en" && o.language != "zh" {
		return fmt.Errorf("--lang is %q; want en, zh or auto", o.language)
	}
	target, err := os.Stat(o.out)
	if err != nil {
		return nil
	}
	for _, log := range logs {
		source, _ := os.Stat(log.Path)
		if os.SameFile(target, source) || strings.HasPrefix(target.Name(), filepath.Base(log.Path)+".0") {
			return fmt.Errorf("%s is part of the log; write the page elsewhere", o.out)
		}
	}
	return CheckTarget(o.out)
}
