// Package report turns an audit log into one self-contained web page.
package report

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/trail"
	"github.com/focus-guard/focus-guard/engine/audit"
	"github.com/focus-guard/focus-guard/internal/atomicfile"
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
		Use:   "report [LOG] -o FILE",
		Short: "Write the audit log as one web page",
		Args:  cobra.MaximumNArgs(1),
		RunE:  func(cmd *cobra.Command, args []string) error { return o.run(cmd, a, trail.LogPath(a.Engine(), args)) },
	}
	o.filter.AddFlags(cmd)
	cmd.Flags().StringVarP(&o.out, "output", "o", "", "write the page to `FILE`, or with - to standard output")
	cmd.Flags().StringVar(&o.language, "lang", "auto", "write the page in `LANGUAGE`: en, zh, or auto for that of most tasks")
	cmd.Flags().UintVar(&o.tasks, "tasks", 100, "show the newest `N` tasks and requests; the totals count them all")
	return []*cobra.Command{cmd}
}

func (o *options) run(cmd *cobra.Command, a *app.App, log string) error {
	if err := o.check(log); err != nil {
		return err
	}
	events, skipped, err := trail.Load(log, &o.filter, trail.LoadMeanings(a, cmd.ErrOrStderr()), cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	p := newPage(events, int(min(o.tasks, math.MaxInt)))
	p.Skipped = skipped
	if o.language != "auto" {
		p.Language = o.language
	}
	if p.Verdict, err = audit.Verify(log, audit.VerifyOptions{}); err != nil {
		return err
	}
	var html bytes.Buffer
	if err := p.render(&html); err != nil {
		return err
	}
	if o.out == "-" {
		_, err = html.WriteTo(cmd.OutOrStdout())
		return err
	}
	if err := atomicfile.Write(o.out, html.Bytes(), 0o600); err != nil {
		return fmt.Errorf("cannot write %s: %w", o.out, err)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "wrote %s: %s, %s\n", o.out, trail.Count(p.TaskCount, "task"), trail.Count(p.Records, "record"))
	return err
}

func (o *options) check(log string) error {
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
	source, _ := os.Stat(log)
	if !target.Mode().IsRegular() || os.SameFile(target, source) || strings.HasPrefix(target.Name(), filepath.Base(log)+".0") {
		return fmt.Errorf("%s is a folder, a device or part of the log; write the page elsewhere", o.out)
	}
	return nil
}
