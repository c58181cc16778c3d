package checkpoint

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// log is all that a task has recorded, with each change's owner worked out.
type log struct {
	*Task
	info    Info
	steps   []*step
	byStart map[int64]*step
	changes []*heard
	// undos are those that stand, the latest last. unfinished is an undo or a redo that was cut short.
	undos      []*reversal
	unfinished *record

	rivals map[string]*log
}

type step struct {
	at int64
	*beginning
	// end is nil while no result has come.
	end *ending
}

// heard is a change in a task's log.
type heard struct {
	Change
	// place is its index in the log.
	place   int
	hearers []hearer
	// step is the task's step that made it, or with why set one that may have.
	step    *step
	why     Reason
	isNamed bool
	// isSure says that it is too unlikely to be the person's to ask about.
	isSure bool
	// isAside marks another's change that has nothing to do with the task.
	isAside bool
	// isLate marks one that is Unsure only because a call that was given up may have run on.
	isLate bool
}

func (t *Task) readSteps() *log {
	l := &log{Task: t, byStart: map[int64]*step{}, rivals: map[string]*log{}}
	l.info, _ = t.Info()
	for _, line := range readLines[record](t.file("steps")) {
		switch known := l.byStart[line.Step]; {
		case line.Begin != nil:
			l.byStart[line.Step] = &step{at: line.Step, beginning: line.Begin}
			l.steps = append(l.steps, l.byStart[line.Step])
		case line.End != nil && known != nil:
			known.end = line.End
		case line.Cancel:
			delete(l.byStart, line.Step)
			l.steps = slices.DeleteFunc(l.steps, func(other *step) bool { return other == known })
		case line.Undo != nil || line.Redo != nil:
			l.begin(line)
		case line.Done && l.unfinished != nil:
			if l.unfinished.Undo != nil {
				l.undos = append(l.undos, l.unfinished.Undo)
			} else if len(l.undos) > 0 {
				l.undos = l.undos[:len(l.undos)-1]
			}
			l.unfinished = nil
		}
	}
	return l
}

// begin notes an undo or a redo. What an earlier try at an undo did is part of
// the next try, and a redo takes it back like any undo.
func (l *log) begin(line record) {
	if last := l.unfinished; last != nil && last.Undo != nil && line.Undo != nil {
		line.Undo.Edits = slices.Concat(last.Undo.Edits, line.Undo.Edits)
		line.Undo.Git = slices.Concat(last.Undo.Git, line.Undo.Git)
	} else if last != nil && last.Undo != nil {
		l.undos = append(l.undos, last.Undo)
	}
	l.unfinished = &line
}

func (t *Task) read() *log {
	l := t.readSteps()
	v := t.openVault()
	defer v.close()
	type claim struct {
		step *step
		path Path
	}
	// claimed holds the paths that a step has changed before, and output what the task's programs made unasked.
	claimed, output := map[claim]bool{}, pathSet{}
	for _, line := range readLines[news](t.file("changes")) {
		for _, change := range line.Changes {
			c := &heard{Change: change, place: len(l.changes), hearers: line.Hearers, why: ByOthers}
			l.attribute(c, line.Hearers, func(s *step) bool {
				isFirst := !claimed[claim{s, c.Path}]
				claimed[claim{s, c.Path}] = true
				return isFirst && s.foretold(c.Change, v)
			})
			if c.why == "" {
				c.weigh(output, l.TestOutput)
			}
			l.changes = append(l.changes, c)
		}
	}
	return l
}

// foretold reports whether a change to a path that a step named is what its call was to do.
func (s *step) foretold(c Change, v *vault) bool {
	if s.Deletes {
		return c.After.Kind == Absent
	}
	if s.Writes[c.Path] == "" {
		return true
	}
	text, err := v.content(s.Writes[c.Path])
	content, failure := v.content(c.After.ID)
	return err == nil && failure == nil && bytes.Contains(content, text)
}

// The strengths of a step's claim on a change.
const (
	_ = iota // no claim
	// Anything might have made it while a job ran, a call waited for permission, or one never reported back.
	mayHave
	duringATest
	duringTheCall
	namedWithoutResult
	named
)

type claimant struct {
	*step
	strength int
	isOurs   bool
	hearer
}

// attribute gives a change to the step that names it, else to the shortest.
// fits judges the claim of one of the task's steps that has no result.
func (l *log) attribute(c *heard, hearers []hearer, fits func(*step) bool) {
	var claimants []claimant
	c.isAside = len(hearers) > 0
	for _, h := range hearers {
		s, isOurs := l.stepOf(h)
		if s == nil {
			continue
		}
		strength := mayHave
		switch {
		case h.State == job:
		case s.end == nil && h.Names && h.State == running && fits(s):
			strength = namedWithoutResult
		case s.end == nil, s.end.cameAfter(c.Change, s.at):
		case h.Names:
			strength = named
		case s.Reach == Test:
			strength = duringATest
		default:
			strength = duringTheCall
		}
		claimants = append(claimants, claimant{s, strength, isOurs, h})
		c.isAside = c.isAside && !(isOurs && h.State == running)
	}
	if len(claimants) == 0 {
		return
	}
	best := slices.MaxFunc(claimants, func(a, b claimant) int {
		return cmp.Or(a.strength-b.strength, cmp.Compare(b.duration(), a.duration()), cmp.Compare(a.at, b.at))
	})
	// Another session's call that began within ours and never reported back may well have been the shorter.
	isContested := best.strength < namedWithoutResult && slices.ContainsFunc(claimants, func(other claimant) bool {
		return !other.isOurs && other.end == nil && other.State == running && other.at > best.at
	})
	switch ours := slices.IndexFunc(claimants, func(c claimant) bool { return c.isOurs }); {
	case best.strength == mayHave && ours >= 0:
		c.step, c.why = claimants[ours].step, Unsure
		c.isLate = !slices.ContainsFunc(claimants, func(c claimant) bool { return c.isOurs && c.State != lapsed })
	case best.isOurs && isContested:
		c.step, c.why = best.step, Unsure
	case best.isOurs:
		c.step, c.why, c.isNamed = best.step, "", best.Names
	}
	c.isAside = c.isAside && c.why == ByOthers
}

func (s *step) duration() int64 {
	if s.end == nil {
		return 1<<63 - 1
	}
	return s.end.At - s.at
}

// stepOf returns nil for a step that has no claim here: a cancelled one, or one of a run that another task started.
func (l *log) stepOf(h hearer) (s *step, isOurs bool) {
	if h.Task == l.ID {
		return l.byStart[h.Step], true
	}
	if rival := l.rival(h.Task); !rival.info.Delegated {
		return rival.byStart[h.Step], false
	}
	return nil, false
}

func (l *log) rival(id string) *log {
	if l.rivals[id] == nil {
		l.rivals[id] = (&Task{l.Store, id}).readSteps()
	}
	return l.rivals[id]
}

func fitsAny(globs []string, name string) bool {
	name = strings.ToLower(path.Base(name))
	return slices.ContainsFunc(globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, name) })
}

// weigh doubts a change that a test or a build has no cause to make: the person
// may well have saved the file while they waited for it.
func (c *heard) weigh(output pathSet, globs []string) {
	name := string(c.Path)
	isNew := c.Before.Kind == Absent
	isOutput := c.Ignored || output.hold(name) || isNew && (c.step.Reach == Any || fitsAny(globs, name))
	isExpected := c.isNamed || isOutput || c.step.Reach == Any || c.After.Kind != File && !isNew
	if c.step.Reach == Test && !isExpected {
		c.why = Unsure
		return
	}
	c.isSure = c.step.end != nil && isExpected
	if isNew && isOutput && !c.isNamed {
		output[name] = true
	}
}
