package checkpoint

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/focus-guard/focus-guard/internal/git/rewind"
)

// History is what a task did.
type History struct {
	Info Info
	// Steps are those that changed something, in the order of their beginnings.
	Steps []Step
	// Apart lists what changed meanwhile and is not, or not surely, the task's.
	// Gaps are the places that no scan saw into.
	Apart, Gaps []Left
	// IsUndone says that an undo of all its steps stands, and IsUnfinished that an undo or a redo was cut short.
	IsUndone, IsUnfinished bool

	log *log
}

// Step is one call, and what it changed.
type Step struct {
	// Number counts from 1.
	Number int
	Call   string
	Time   time.Time
	// Changes has one for each path, and Named those of them that the call named.
	Changes []Change
	Named   map[Path]bool
	Git     []rewind.Change
	// Undone says that all of it has been taken back.
	Undone bool

	step *step
}

// History tells of what the scans have seen. Store.Refresh brings that up to date.
func (t *Task) History() *History {
	l := t.read()
	h := &History{Info: l.info, IsUnfinished: l.unfinished != nil, log: l}
	byStep, apart, gaps := map[*step][]*heard{}, map[Path]Reason{}, map[Path]Reason{}
	for _, c := range l.changes {
		if c.isNoise() || c.isAside {
			continue
		} else if c.why == "" {
			byStep[c.step] = append(byStep[c.step], c)
		} else if apart[c.Path] != Unsure {
			apart[c.Path] = c.why
		}
	}
	undone, undoneGit := l.undone()
	for _, s := range l.steps {
		step := Step{Number: len(h.Steps) + 1, Call: s.Title, Time: time.Unix(0, s.at), Git: l.gitOf(s), step: s}
		step.Changes, step.Named = runsOf(byStep[s]), map[Path]bool{}
		step.Undone = len(step.Git) == 0 || undoneGit[s.at]
		for _, c := range byStep[s] {
			step.Named[c.Path], step.Undone = c.isNamed, step.Undone && undone[c.place]
		}
		if len(step.Changes)+len(step.Git) > 0 {
			h.Steps = append(h.Steps, step)
		}
		for _, gap := range s.gaps() {
			gaps[gap.Path] = gap.Why
		}
	}
	h.Apart, h.Gaps = leftOf(apart), leftOf(gaps)
	h.IsUndone = slices.ContainsFunc(l.undos, func(u *reversal) bool { return u.Through >= h.latest() }) ||
		len(h.Steps) > 0 && !slices.ContainsFunc(h.Steps, func(s Step) bool { return !s.Undone })
	return h
}

func (s *step) gaps() []Left {
	if s.end == nil {
		return s.Gaps
	}
	return slices.Concat(s.Gaps, s.end.Gaps)
}

func leftOf(reasons map[Path]Reason) (all []Left) {
	for _, name := range slices.Sorted(maps.Keys(reasons)) {
		all = append(all, Left{name, reasons[name]})
	}
	return all
}

// latest names the last step that changed something, or else the last of all.
func (h *History) latest() int64 {
	if len(h.Steps) > 0 {
		return h.Steps[len(h.Steps)-1].step.at
	} else if len(h.log.steps) > 0 {
		return h.log.steps[len(h.log.steps)-1].at
	}
	return 0
}

// undone returns the changes, and the steps' git work, that have been taken back.
func (l *log) undone() (changes map[int]bool, git map[int64]bool) {
	changes, git = map[int]bool{}, map[int64]bool{}
	for _, undo := range l.undos {
		for _, place := range undo.Changes {
			changes[place] = true
		}
		for _, at := range undo.Steps {
			git[at] = true
		}
	}
	return changes, git
}

// gitOf leaves out what a shorter step saw too, and all that happened during a test run.
func (l *log) gitOf(s *step) []rewind.Change {
	if s.end == nil || len(s.end.Git) == 0 || s.Reach == Test {
		return nil
	}
	changes := slices.Clone(s.end.Git)
	for _, id := range l.taskIDs() {
		rival := l.rival(id)
		for _, other := range rival.steps {
			if other.end == nil || other.Reach == Test || rival.info.Delegated && id != l.ID ||
				other.at > s.end.At || other.end.At < s.at || other.duration() >= s.duration() {
				continue
			}
			for _, theirs := range other.end.Git {
				for i := range changes {
					changes[i] = changes[i].Without(theirs)
				}
			}
		}
	}
	return slices.DeleteFunc(changes, rewind.Change.Empty)
}

// runsOf joins the changes of a path that follow on one another, and drops what then comes to nothing.
func runsOf(changes []*heard) (runs []Change) {
	last := map[Path]int{}
	for _, c := range changes {
		if at, found := last[c.Path]; found && (runs[at].After.same(c.Before) || runs[at].After.same(c.After)) {
			runs[at].After = c.After
		} else {
			last[c.Path], runs = len(runs), append(runs, c.Change)
		}
	}
	slices.SortStableFunc(runs, func(a, b Change) int { return cmp.Compare(a.Path, b.Path) })
	return slices.DeleteFunc(runs, func(c Change) bool { return c.Before.same(c.After) })
}

// Changes returns the sum of the steps, in the order of the paths. A path has
// several changes only where someone else changed it in between.
func (h *History) Changes() []Change { return slices.DeleteFunc(runsOf(h.own()), Change.isNoise) }

func (h *History) own() []*heard {
	return slices.DeleteFunc(slices.Clone(h.log.changes), func(c *heard) bool { return c.why != "" })
}

// Uncovered returns the task's changes that no undo can take back.
func (h *History) Uncovered() (all []Left) {
	changes := h.Changes()
	moved := map[Path]bool{}
	for _, c := range changes {
		moved[c.From] = true
	}
	for _, c := range changes {
		if why := c.Before.Unsaved; why != "" && why != Regenerable && !moved[c.Path] && !h.log.isKept(c.Before) {
			all = append(all, Left{c.Path, why})
		}
	}
	return all
}

// Matters is false of a task that is known to have changed nothing worth an undo.
func (h *History) Matters() bool {
	return slices.ContainsFunc(h.Changes(), func(c Change) bool { return c.Before.Unsaved != Regenerable }) ||
		slices.ContainsFunc(h.Steps, func(s Step) bool { return len(s.Git) > 0 }) ||
		len(h.log.thrownAway(h.own())) > 0 ||
		slices.ContainsFunc(h.passedOver(h.own()), func(kept Kept) bool { return kept.isOfOldFile }) ||
		slices.ContainsFunc(h.log.changes, func(c *heard) bool { return c.why == Unsure && !c.isLate && !c.isNoise() })
}

// NextUndo returns the task that an undo takes: one whose undo was cut short, or
// else the latest that matters and is not undone. Failing that it returns the
// latest that may have changed something unseen, or nil.
func (s *Store) NextUndo() *Task {
	tasks := s.Tasks()
	for _, task := range tasks {
		if last := task.readSteps().unfinished; last != nil && last.Undo != nil {
			return task
		}
	}
	var unseen *Task
	for _, task := range tasks {
		switch h := task.History(); {
		case h.IsUndone:
		case h.Matters():
			return task
		case unseen == nil && len(h.Gaps) > 0:
			unseen = task
		}
	}
	return unseen
}

// NextRedo returns the task of the latest undo that stands, or nil.
func (s *Store) NextRedo() (next *Task) {
	latest := int64(0)
	for _, task := range s.Tasks() {
		if undo := task.readSteps().lastUndo(); undo != nil && undo.At >= latest {
			next, latest = task, undo.At
		}
	}
	return next
}

func (l *log) lastUndo() *reversal {
	if l.unfinished != nil && l.unfinished.Undo != nil {
		return l.unfinished.Undo
	} else if len(l.undos) > 0 {
		return l.undos[len(l.undos)-1]
	}
	return nil
}

// Reader reads saved contents. Close it.
type Reader struct{ vault *vault }

// Reader touches no file.
func (s *Store) Reader() Reader { return Reader{s.openVault()} }

// Close lets go of the store's files.
func (r Reader) Close() { r.vault.close() }

// Texts returns both sides of a change. It is not ok if either is no text, or not saved.
func (r Reader) Texts(c Change) (before, after []byte, ok bool) {
	before, okBefore := r.text(c.Before)
	after, okAfter := r.text(c.After)
	return before, after, okBefore && okAfter
}

func (r Reader) text(e Entry) ([]byte, bool) {
	if !e.hasContent() {
		return nil, true
	}
	content, err := r.vault.content(e.ID)
	return content, err == nil && isText(content)
}

func isText(content []byte) bool { return !isBinary(content) && utf8.Valid(content) }

func isBinary(content []byte) bool { return bytes.IndexByte(content, 0) >= 0 }

// Hunks returns a unified diff without its heading.
func Hunks(before, after []byte) []byte {
	_, hunks, _ := bytes.Cut(diff.Diff("", before, "", after), []byte("+++ \n"))
	return hunks
}

// Lines counts the lines that hunks add and remove.
func Lines(hunks []byte) (added, removed int) {
	for line := range bytes.Lines(hunks) {
		if line[0] == '+' {
			added++
		} else if line[0] == '-' {
			removed++
		}
	}
	return added, removed
}
