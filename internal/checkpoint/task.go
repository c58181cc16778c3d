package checkpoint

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/focus-guard/focus-guard/internal/git/rewind"
)

// Info says whose a task is.
type Info struct {
	Session string    `json:"session,omitempty"`
	Prompt  string    `json:"prompt,omitempty"`
	Started time.Time `json:"started"`
	// Delegated marks a run that another task started, whose changes are that task's too.
	Delegated bool `json:"delegated,omitempty"`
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

// start reports whether the task is new.
func (t *Task) start(info Info) (bool, error) {
	if lstat(t.file("task")).Kind != Absent {
		return false, nil
	}
	if err := os.MkdirAll(t.file(), 0o700); err != nil {
		return false, err
	}
	return true, writeJSON(t.file("task"), info)
}

// Tasks returns the workspace's tasks, the one that began a step last first.
func (s *Store) Tasks() []*Task {
	entries, _ := os.ReadDir(s.path("tasks"))
	var tasks []*Task
	latest := map[*Task]int64{}
	for _, entry := range entries {
		if task, err := s.Task(entry.Name()); err == nil {
			tasks = append(tasks, task)
			for _, line := range readLines[struct{ Step int64 }](task.file("steps")) {
				latest[task] = max(latest[task], line.Step)
			}
		}
	}
	slices.SortFunc(tasks, func(a, b *Task) int { return cmp.Compare(latest[b], latest[a]) })
	return tasks
}

// record is a line of a task's steps. A hook writes its lines as maps, which
// spares it the time that JSON takes to learn all these types.
type record struct {
	// Step names the step that begins, ends or is cancelled.
	Step   int64      `json:"step,omitempty"`
	Begin  *beginning `json:"begin,omitempty"`
	End    *ending    `json:"end,omitempty"`
	Cancel bool       `json:"cancel,omitempty"`
	// Undo and Redo are written before any file is touched, and Done after the last.
	Undo *reversal `json:"undo,omitempty"`
	Redo *reversal `json:"redo,omitempty"`
	Done bool      `json:"done,omitempty"`
}

func (t *Task) note(line record) error { return appendLine(t.file("steps"), line) }

type beginning struct {
	Title string `json:"title,omitempty"`
	Reach Reach  `json:"reach,omitempty"`
	// From is when it began, by the clock that stamps files. IsBroad says that it has roots.
	From    int64 `json:"from"`
	IsBroad bool  `json:"broad,omitempty"`
	Deletes bool  `json:"deletes,omitempty"`
	// Replaces says that it is broad, and does away with the content of some path that it names.
	Replaces bool `json:"replaces,omitempty"`
	// Moves maps destinations to sources, and Writes a path to the ID of a text that it will hold.
	Moves  map[Path]Path   `json:"moves,omitempty"`
	Writes map[Path]string `json:"writes,omitempty"`
	Gaps   []Left          `json:"gaps,omitempty"`
	// Program is the ID of the call's Program.
	Program string `json:"program,omitempty"`
}

func (b *beginning) note(call Call, v *vault) {
	b.Moves, b.Writes = map[Path]Path{}, map[Path]string{}
	for to, from := range call.Moves {
		if lstat(from).Kind != Absent { // Else the call makes it first, as in `sort a > b && mv b a`.
			b.Moves[Path(to)] = Path(from)
		}
	}
	if call.Program != "" {
		b.Program, _ = v.saveBytes([]byte(call.Program)) // The scan reports a vault that fails.
	}
	for name, text := range call.Writes {
		if id, err := v.saveBytes([]byte(longestLine(text))); err == nil {
			b.Writes[Path(name)] = id
		}
	}
}

// longestLine is enough to know a text by, whatever line endings it is given.
func longestLine(text string) (longest string) {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); len(line) > len(longest) {
			longest = line
		}
	}
	return longest[:min(len(longest), 200)]
}

type ending struct {
	At int64 `json:"at"`
	// NotBefore is a time at which the call was still waiting to run, if one is known.
	NotBefore int64 `json:"not_before,omitempty"`
	// Until is the same moment by the clock that stamps files.
	Until int64           `json:"until"`
	Gaps  []Left          `json:"gaps,omitempty"`
	Git   []rewind.Change `json:"git,omitempty"`
}

// cameAfter reports whether a file was saved after the step began, but before its call ran.
func (e *ending) cameAfter(c Change, began int64) bool {
	return c.After.Kind != Absent && began <= c.After.Changed && c.After.Changed < e.NotBefore
}

// reversal is an undo or a redo.
type reversal struct {
	At int64 `json:"at"`
	// Changes and Steps are what an undo takes back: places in the task's changes, and the steps whose git work it is.
	Changes []int   `json:"changes,omitempty"`
	Steps   []int64 `json:"steps,omitempty"`
	// Through is the task's last step, if the undo was of all of them.
	Through int64 `json:"through,omitempty"`
	// Edits and Git are what it does.
	Edits []Change        `json:"edits,omitempty"`
	Git   []rewind.Change `json:"git,omitempty"`
}
