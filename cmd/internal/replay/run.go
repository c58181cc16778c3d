package replay

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/cmd/internal/replay/recording"
	"github.com/focus-guard/focus-guard/cmd/internal/report"
	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/plaintext"
)

const (
	// maxWarnings bounds the different faults that are named.
	maxWarnings = 20
	// gcPercent is high because rules make much garbage beside a small heap.
	gcPercent = 300
	// listedOnPage is how many tasks and requests the page shows in full.
	listedOnPage = 200
)

// run is one use of the command.
type run struct {
	*options
	out, warnings io.Writer
	warned        map[string]bool
	progress      *trail.Progress
	// done and size are bytes of recordings.
	done, size int64

	// edited is nil without --against.
	current, edited *player
	counts          recording.Counts
	// totals are those of the edited rules, if there are any.
	totals, unedited totals
	summary          summary
	// page is nil without -o.
	page *report.Page
}

func (o *options) run(a *app.App, paths []string, out, warnings io.Writer) error {
	r := &run{
		options: o, out: out, warnings: warnings, warned: map[string]bool{},
		progress: trail.NewProgress(warnings),
		summary:  summary{examples: int(o.examples), groups: map[groupName]*group{}},
	}
	if err := r.loadRules(a.Options, len(paths) > 0); err != nil {
		return err
	}
	sources, err := find(paths, r.warn)
	if err == nil && o.output != "" {
		err = r.preparePage()
	}
	if err != nil {
		return err
	}
	for _, source := range sources {
		r.size += source.Size
	}
	defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	r.progress.Update(r.progressLine)
	err = r.playAll(sources)
	if r.progress.Clear(); err != nil {
		return err
	}
	return r.finish()
}

// preparePage refuses a bad target before the work, and never puts a page in a recording's place.
func (r *run) preparePage() error {
	if r.output == "-" || recording.IsNamedLikeOne(r.output) {
		return fmt.Errorf("-o is %s; name a file for the page, such as replay.html", r.output)
	}
	r.page = report.NewPage(listedOnPage)
	r.page.Replayed = true
	return report.CheckTarget(r.output)
}

func (r *run) loadRules(options engine.Options, named bool) (err error) {
	if r.current, err = r.newPlayer(options, named); err != nil || r.against == "" {
		return err
	}
	if _, err := os.Stat(r.against); err != nil {
		return fmt.Errorf("--against: %w", err)
	}
	options.Rules = append(slices.Clip(options.Rules), r.against)
	r.edited, err = r.newPlayer(options, named)
	return err
}

// newPlayer refuses rules that do not load: totals for other rules than those asked for would mislead.
func (r *run) newPlayer(options engine.Options, named bool) (*player, error) {
	p, here := &player{engine: engine.New(options), reports: r.output != ""}, engine.Workspace(".")
	if err := p.engine.Load(here); err != nil {
		return nil, err
	}
	if named {
		p.rulesOf = here
	}
	var rows []*trail.Meaning
	// Unlike the engine's own Call, a replay's leaves even the cache as it is.
	rules := p.engine.NewReplay(engine.ReplayOptions{Workspace: here, RulesOf: here})
	ask := func(command string, result any) error { return rules.Call(engine.Caller{}, command, nil, result) }
	err := errors.Join(ask("actions", &rows), ask("replay-without", &p.without))
	if err != nil && !options.NoBuiltin {
		return nil, err
	}
	p.meanings = trail.MeaningsOf(rows)
	return p, nil
}

func (r *run) warn(err error) {
	if text := err.Error(); !r.warned[text] && len(r.warned) < maxWarnings {
		r.warned[text] = true
		r.progress.Clear()
		fmt.Fprintln(r.warnings, "focus-guard:", trail.Printable(text))
	}
}

// take counts and lists what became of a session.
func (r *run) take(played result) error {
	if r.done = played.done; played.err != nil {
		r.warn(played.err)
		return nil
	}
	last, listed := played.current, played.current.interventions
	if played.edited != nil {
		r.unedited.add(played.current)
		last, listed = played.edited, differences(listed, played.edited.interventions)
	}
	r.totals.add(last)
	for _, fault := range last.faults {
		r.warn(fault)
	}
	for _, found := range listed {
		if err := r.list(found); err != nil {
			return err
		}
	}
	for _, event := range last.events {
		r.page.Add(event)
	}
	r.progress.Update(r.progressLine)
	return nil
}

func (t *totals) add(played *outcome) {
	t.Sessions, t.Tasks, t.Calls = t.Sessions+1, t.Tasks+played.tasks, t.Calls+played.callCount
	for _, found := range played.interventions {
		t.count(found)
	}
}

func (r *run) list(found intervention) error {
	switch {
	case !r.notes && (found.Action == note || found.Was == note):
	case r.asJSON:
		r.progress.Clear()
		return plaintext.PrintJSON(r.out, found)
	default:
		r.summary.add(found)
	}
	return nil
}

func (r *run) finish() error {
	r.totals.Skipped, r.totals.Rejected, r.totals.Unread = r.counts.Skipped, r.counts.Rejected, r.counts.Unread
	r.unedited.Unread = r.counts.Unread
	if r.totals.Sessions == 0 {
		return r.noSession()
	}
	if r.page != nil {
		if err := r.page.Save(r.output, nil); err != nil {
			return err
		}
	}
	if r.asJSON {
		return plaintext.PrintJSON(r.out, r.totals)
	}
	r.summary.print(r.out)
	r.totals.printPlayed(r.out, r.counts.FirstUnread)
	if r.edited == nil {
		r.totals.printVerdict(r.out, "With the guard")
	} else {
		r.unedited.printVerdict(r.out, "With the rules in force")
		r.totals.printVerdict(r.out, "With "+r.against)
	}
	if r.page != nil {
		fmt.Fprintf(r.out, "Wrote %s.\n", r.output)
	}
	return nil
}

// noSession keeps a file that was not understood from looking like a quiet session.
func (r *run) noSession() error {
	if r.asJSON {
		plaintext.PrintJSON(r.out, r.totals)
	}
	if first := r.counts.FirstSkipped; first.Line > 0 {
		const formats = "a transcript, a rollout, a DSH log or a file of payloads"
		return fmt.Errorf("no session was found: %s:%d is no line of %s", first.File, first.Line, formats)
	}
	return errors.New("no session was found: the recordings hold no event")
}

func (r *run) progressLine() string {
	sessions, calls := trail.Count(r.totals.Sessions, "session"), trail.Count(r.totals.Calls, "call")
	return fmt.Sprintf("Replaying: %d%%, %s, %s", 100*r.done/max(r.size, 1), sessions, calls)
}
