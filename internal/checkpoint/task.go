package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/filemeta"
	"github.com/focus-guard/focus-guard/internal/gitignore"
)

// Info says whose a task is.
type Info struct {
	Session string    `json:"session,omitempty"`
	Prompt  string    `json:"prompt,omitempty"`
	Started time.Time `json:"started"`
	// Delegated marks a run that another task started, whose changes are that task's too.
	Delegated bool `json:"delegated,omitempty"`
	// Undoes names the task that this one takes back. Unfinished is set until it has.
	Undoes     string `json:"undoes,omitempty"`
	Unfinished bool   `json:"unfinished,omitempty"`
}

// Task is one task's part of a store, which need not exist yet.
type Task struct {
	*Store
	ID string
}

// Task fails only for an id that could not be a task's.
func (s *Store) Task(id string) (*Task, error) {
	if id == "" || strings.Trim(id, "0123456789abcdefghijklmnopqrstuvwxyz") != "" {
		return nil, fmt.Errorf("%q is not a task's id", id)
	}
	return &Task{s, id}, nil
}

func (t *Task) file(names ...string) string { return t.path("tasks", t.ID, filepath.Join(names...)) }

// Info fails with fs.ErrNotExist for a task that has not started, or has been tidied away.
func (t *Task) Info() (info Info, err error) {
	err = readJSON(t.file("task"), &info)
	return info, err
}

// Start does nothing to a task that has started.
func (t *Task) Start(info Info) error {
	if _, err := os.Stat(t.file("task")); err == nil {
		return nil
	}
	if err := gitignore.Private(filepath.Dir(t.dir)); err != nil {
		return err
	}
	if err := os.MkdirAll(t.file("copies"), 0o700); err != nil {
		return err
	}
	return writeJSON(t.file("task"), info)
}

// Tasks returns the workspace's tasks, the one last active first.
func (s *Store) Tasks() []*Task {
	entries, _ := os.ReadDir(s.path("tasks"))
	var tasks []*Task
	active := map[*Task]time.Time{}
	for _, entry := range entries {
		if task, err := s.Task(entry.Name()); err == nil {
			tasks, active[task] = append(tasks, task), task.lastActive()
		}
	}
	latestFirst := func(a, b *Task) int { return cmp.Or(active[b].Compare(active[a]), cmp.Compare(a.ID, b.ID)) }
	slices.SortFunc(tasks, latestFirst)
	return tasks
}

func (t *Task) lastActive() time.Time {
	for _, name := range []string{"calls", "task", ""} {
		if info, err := os.Stat(t.file(name)); err == nil {
			return info.ModTime()
		}
	}
	return time.Time{}
}

// now brackets this moment as filemeta.Now does.
func (t *Task) now() (from, until int64, err error) {
	log, err := openLog(t.file("calls"))
	if err != nil {
		return 0, 0, err
	}
	defer log.Close()
	return filemeta.Now(log)
}

// Outcome is how a task's checkpoint of a root went.
type Outcome struct {
	Root Path `json:"root"`
	// Taken is 0 if there is no checkpoint, and then Problem is an Obstacle or an error's text.
	Taken   int64  `json:"taken,omitempty"`
	Problem string `json:"problem,omitempty"`
	// Files counts those held, and Unsaved the secret and the large.
	Files    int      `json:"files,omitempty"`
	Unsaved  int      `json:"unsaved,omitempty"`
	Coverage Coverage `json:"coverage"`
}

// Tried reports whether the task has already had its one try at a checkpoint of root.
func (t *Task) Tried(root string) bool {
	_, err := os.Stat(t.file("root-" + keyOf(root)))
	return err == nil
}

// Checkpoint saves root as it is now. It returns nil if another of the task's
// calls got there first. The outcome is written last, so a checkpoint that is
// cut short counts as none.
func (t *Task) Checkpoint(ctx context.Context, root string) (*Outcome, error) {
	release, err := t.lock(ctx)
	if err != nil {
		// A later try would take the task's own changes for the state before it.
		outcome := &Outcome{Root: Path(root), Problem: err.Error()}
		if t.Tried(root) {
			return nil, nil
		}
		return outcome, writeJSON(t.file("root-"+keyOf(root)), outcome)
	}
	defer release()
	if t.Tried(root) {
		return nil, nil
	}
	outcome := &Outcome{Root: Path(root), Coverage: t.Coverage}
	if err := t.take(ctx, outcome); err != nil {
		outcome = &Outcome{Root: Path(root), Problem: err.Error()}
	}
	return outcome, writeJSON(t.file("root-"+keyOf(root)), outcome)
}

func (t *Task) take(ctx context.Context, outcome *Outcome) (err error) {
	root, key := string(outcome.Root), keyOf(string(outcome.Root))
	if outcome.Taken, _, err = t.now(); err != nil {
		return err
	}
	c, err := t.snapshot(ctx, root, outcome.Taken)
	if err != nil {
		return err
	}
	for _, e := range c.entries {
		if e.inGit() {
			outcome.Files++
		} else if e.Unsaved == Secret || e.Unsaved == Large {
			outcome.Unsaved++
		}
	}
	return errors.Join(t.pin("task-"+t.ID+"-"+key, c.Tree), share(t.path("catalog-"+key), t.file("files-"+key)))
}

// CatchUp goes on with the checkpoints for which there was not time, so that the next task gets them.
func (t *Task) CatchUp(ctx context.Context) error {
	for _, outcome := range t.Outcomes() {
		if outcome.Problem != string(OutOfTime) {
			continue
		}
		release, err := t.lock(ctx)
		if err != nil {
			return err
		}
		now, _, err := t.now()
		if err == nil {
			_, err = t.snapshot(ctx, string(outcome.Root), now)
		}
		if release(); err != nil {
			return err
		}
	}
	return nil
}

// share gives a file that is only ever replaced, never rewritten, a second name.
func share(existing, name string) error {
	os.Remove(name)
	if os.Link(existing, name) == nil {
		return nil
	}
	data, err := os.ReadFile(existing)
	if err != nil {
		return err
	}
	return atomicfile.Write(name, data, 0o600)
}

// Outcomes returns how each of the task's checkpoints went, the earliest first.
func (t *Task) Outcomes() (outcomes []Outcome) {
	entries, _ := os.ReadDir(t.file())
	for _, entry := range entries {
		var outcome Outcome
		if strings.HasPrefix(entry.Name(), "root-") && readJSON(t.file(entry.Name()), &outcome) == nil {
			outcomes = append(outcomes, outcome)
		}
	}
	slices.SortFunc(outcomes, func(a, b Outcome) int { return cmp.Compare(a.Taken, b.Taken) })
	return outcomes
}

func (t *Task) checkpoints() []Outcome {
	return slices.DeleteFunc(t.Outcomes(), func(outcome Outcome) bool { return outcome.Taken == 0 })
}

func ignoreMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
