package checkpoint

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/focus-guard/focus-guard/internal/git/rewind"
)

// Reach says how much of what changes during a call, and that it does not name, is taken for its work.
type Reach string

// The reaches.
const (
	// Any takes all.
	Any Reach = "any"
	// Build takes all too, but what does not look like output may have been saved by the person.
	Build Reach = "build"
	// Test takes only deletes, and what looks like output.
	Test Reach = "test"
)

// Call is what the rules know of a call that may change files.
type Call struct {
	// ID is the host's name for the call, if it has one. Key is the same for all calls that are alike.
	ID, Key string
	// Title is how the call is shown.
	Title string
	Reach Reach
	// Roots are the checkouts in which it may change anything. A file tool has none.
	Roots []string
	// Paths are what it names, and Guessed what else it may reach. Both are taken whole.
	Paths, Guessed []string
	// Moves maps destinations to sources. Writes maps a path to a text that it will hold.
	Moves, Writes map[string]string
	// Destroys are those of them whose content it does away with, and Unlinks those that it does not write in place.
	Destroys, Unlinks []string
	// Deletes says that it does nothing to its paths but delete them, and LeavesJob that it runs on after its result.
	Deletes, LeavesJob bool
	// Program is its command and scripts, or its arguments. It is "" for one that is known to change files unnamed.
	Program string
	// SparesGit says that it cannot run git, so that what moves there meanwhile is someone else's doing.
	SparesGit bool
}

// state is how an open step stands.
type state string

const (
	running state = ""
	// A lapsed step was given up, though its result may still come.
	lapsed state = "lapsed"
	// A job's step has ended, but may have left something running.
	job state = "job"
)

// openStep is a file in the folder of open steps.
type openStep struct {
	Task    string `json:"task"`
	Session string `json:"session"`
	ID      string `json:"id,omitempty"`
	Key     string `json:"key"`
	// At is when it began, which also names it. Since is when it came to its state.
	At    int64 `json:"at"`
	Since int64 `json:"since"`
	State state `json:"state,omitempty"`
	scope
	Named []Path `json:"named,omitempty"`
	// Linked are the files that it has hard links to.
	Linked    []Change      `json:"linked,omitempty"`
	LeavesJob bool          `json:"leaves_job,omitempty"`
	Git       []rewind.Mark `json:"git,omitempty"`

	trees, named pathSet
}

func (s *Store) fileOf(step *openStep) string { return s.path("open", strconv.FormatInt(step.At, 10)) }

// openSteps returns them in the order of their beginnings, and forgets those that have waited too long.
func (s *Store) openSteps() (steps []*openStep) {
	entries, _ := os.ReadDir(s.path("open"))
	for _, entry := range entries {
		step, name := &openStep{}, s.path("open", entry.Name())
		if readJSON(name, step) != nil || name != s.fileOf(step) {
			continue
		}
		waited := time.Since(time.Unix(0, step.Since))
		if step.State == lapsed && waited > s.Late || waited > max(s.Late, s.Recheck) {
			os.Remove(name)
		} else {
			steps = append(steps, step)
		}
	}
	return steps
}

// Begun is how the saving before a call went.
type Begun struct {
	// Step names the step for Cancel. IsFirst says that it is the task's first.
	Step    int64
	IsFirst bool
	// Gaps is what the call may reach and is not saved. Problem is the cause of those that Failed.
	Gaps    []Left
	Problem error
}

// Lost returns what a call would destroy that Begin, which gave begun and err, has not saved.
func (call Call) Lost(begun Begun, err error) (lost []Left) {
	doomed := setOf(call.Destroys)
	if err == nil {
		return slices.DeleteFunc(slices.Clone(begun.Gaps), func(gap Left) bool {
			return !doomed.hold(string(gap.Path))
		})
	}
	for _, name := range slices.Sorted(maps.Keys(doomed)) {
		if kind := lstat(name).Kind; kind != Absent && kind != Special {
			lost = append(lost, Left{Path(name), Failed})
		}
	}
	return lost
}

// Begin saves all that a call may change, and opens its step. It starts the task if need be.
func (t *Task) Begin(ctx context.Context, info Info, call Call) (begun Begun, err error) {
	release, err := t.lock(ctx)
	if err != nil {
		return begun, err
	}
	defer release()
	if begun.IsFirst, err = t.start(info); err != nil {
		return begun, err
	}
	s := t.newScan(ctx)
	if s.isOpening, s.unlinks = true, setOf(call.Unlinks); !begun.IsFirst {
		s.witness = t.ID
	}
	step := &openStep{Task: t.ID, Session: info.Session, ID: call.ID, Key: call.Key, LeavesJob: call.LeavesJob}
	step.Named, step.Roots = s.pathsOf(call.Paths), s.pathsOf(call.Roots)
	step.Trees, step.Points = s.pathsOf(slices.Concat(call.Paths, call.Guessed)), foldersToMake(step.Named)
	line := &beginning{Title: call.Title, Reach: call.Reach, Deletes: call.Deletes, IsBroad: len(step.Roots) > 0}
	line.Replaces = line.IsBroad && len(call.Destroys) > 0
	line.note(call, s.vault)
	if !call.SparesGit {
		step.Git = t.markRepositories(ctx, step.Roots)
	}
	if err := s.run(step.scope); err != nil {
		return begun, err
	}
	step.Linked = s.linked()
	begun.Gaps, begun.Problem = s.gaps(), s.vault.failure
	step.At = time.Now().UnixNano()
	if len(s.listeners) > 0 {
		step.At = max(step.At, s.listeners[len(s.listeners)-1].At+1) // A clock may be coarse, or step back.
	}
	step.Since, begun.Step = step.At, step.At
	line.From, line.Gaps = s.from, blindSpots(s, begun.Gaps)
	if err := appendLine(t.file("steps"), map[string]any{"step": step.At, "begin": line}); err != nil {
		return begun, err
	}
	return begun, writeJSON(t.fileOf(step), step)
}

// foldersToMake returns the missing folders above some paths, each before those in it.
func foldersToMake(paths []Path) (folders []Path) {
	const deepest = 64 // Their names together grow with the square of the depth. An undo leaves the rest.
	seen := map[string]bool{}
	for _, name := range paths {
		var missing []Path
		for dir := parent(string(name)); !seen[dir] && lstat(dir).Kind == Absent; dir = parent(dir) {
			missing, seen[dir] = append(missing, Path(dir)), true
		}
		slices.Reverse(missing)
		folders, seen[parent(string(name))] = append(folders, missing[:min(len(missing), deepest)]...), true
	}
	return folders
}

// blindSpots are the gaps in which not even a change would be seen.
func blindSpots(s *scan, gaps []Left) []Left {
	return slices.DeleteFunc(slices.Clone(gaps), func(gap Left) bool {
		return !s.closed[string(gap.Path)] || gap.Why == Worktree
	})
}

// Cancel forgets a step whose call was refused after all.
func (t *Task) Cancel(step int64) error {
	open := t.openSteps()
	if at := slices.IndexFunc(open, func(other *openStep) bool { return other.At == step }); at >= 0 {
		t.unlinkSurvivors(open[at], open)
	}
	return errors.Join(ignoreMissing(os.Remove(t.fileOf(&openStep{At: step}))),
		t.note(record{Step: step, Cancel: true}))
}

// stepOf finds a call's step, in whichever task it began.
func stepOf(steps []*openStep, session, id, key string) (found *openStep) {
	for _, step := range steps {
		switch {
		case step.Session != session || step.State == job:
		case id != "" && step.ID == id && (step.Key == key || found == nil || found.ID != id || found.Key != key):
			found = step
		case step.Key == key && (id == "" || step.State == running && (found == nil || found.ID != id)):
			found = step
		}
	}
	return found
}

// End closes the step of a call whose result has come. The call began to run no longer ago than
// within, if that is not 0.
func (s *Store) End(ctx context.Context, session, id, key string, within time.Duration) error {
	line := &ending{}
	if within > 0 {
		line.NotBefore = time.Now().Add(-within).UnixNano()
	}
	if entries, _ := os.ReadDir(s.path("open")); len(entries) == 0 {
		return nil
	}
	release, err := s.lock(ctx)
	if err != nil {
		return err
	}
	defer release()
	scan := s.newScan(ctx)
	step := stepOf(scan.listeners, session, id, key)
	if step == nil {
		return nil
	}
	line.At = time.Now().UnixNano()
	line.noteGit(ctx, s.recorder(), step.Git)
	if err := scan.run(step.scope); err != nil {
		return err
	}
	s.saveDropped(ctx, line.Git)
	s.unlinkSurvivors(step, scan.listeners)
	line.Until, line.Gaps = scan.until, append(line.Gaps, blindSpots(scan, scan.gaps())...)
	// What there was no time to see shows in a later scan, when it can only be listed apart.
	isCutShort := slices.ContainsFunc(line.Gaps, func(gap Left) bool { return gap.Why == Slow })
	// The step stops listening first: after a kill it then has no result, which claims least.
	if step.LeavesJob || isCutShort {
		err = s.setState(step, job)
	} else {
		err = os.Remove(s.fileOf(step))
	}
	if err == nil {
		err = appendLine(s.path("tasks", step.Task, "steps"), map[string]any{"step": step.At, "end": line})
	}
	return ignoreMissing(err)
}

func (s *Store) setState(step *openStep, to state) error {
	step.State, step.Since = to, time.Now().UnixNano()
	return writeJSON(s.fileOf(step), step)
}
