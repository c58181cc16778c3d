package checkpoint

import (
	"context"
	"slices"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/checkpoint"
	"github.com/focus-guard/focus-guard/internal/git/rewind"
	"github.com/focus-guard/focus-guard/starlib"
)

// how names what turns one state into the other.
func how(from, to checkpoint.Entry) string {
	switch {
	case from.Kind == checkpoint.Absent:
		return "create"
	case to.Kind == checkpoint.Absent:
		return "delete"
	}
	return "change"
}

func isOnlyFolder(a, b checkpoint.Entry) bool {
	isFile := func(e checkpoint.Entry) bool { return e.Kind != checkpoint.Absent && e.Kind != checkpoint.Folder }
	return !isFile(a) && !isFile(b)
}

func changeFields(c checkpoint.Change) starlark.StringDict {
	return starlark.StringDict{
		"path":    starlark.String(c.Path),
		"how":     starlark.String(how(c.Before, c.After)),
		"folder":  starlark.Bool(isOnlyFolder(c.Before, c.After)),
		"ignored": starlark.Bool(c.Ignored),
	}
}

// counter counts lines until it has read so many bytes.
type counter struct {
	checkpoint.Reader
	room int64
}

// files gives one struct for each path of changes, which are in the order of the paths.
func (c *counter) files(changes []checkpoint.Change) *starlark.List {
	var values []starlark.Value
	for len(changes) > 0 {
		whole, added, removed := changes[0], 0, 0
		for ; len(changes) > 0 && changes[0].Path == whole.Path; changes = changes[1:] {
			whole.After = changes[0].After
			if size := changes[0].Before.Size + changes[0].After.Size; size <= c.room && !whole.Ignored {
				c.room -= size
				if before, after, isText := c.Texts(changes[0]); isText {
					more, fewer := checkpoint.Lines(checkpoint.Hunks(before, after))
					added, removed = added+more, removed+fewer
				}
			}
		}
		fields := changeFields(whole)
		fields["added"], fields["removed"] = starlark.MakeInt(added), starlark.MakeInt(removed)
		values = append(values, starlib.Struct(fields))
	}
	return starlark.NewList(values)
}

// foundTask looks in the stores of the folders above too, for a command that is typed in a subfolder.
func foundTask(w *starlib.World, p policy, id string) *checkpoint.Task {
	for _, open := range []func(*starlib.World, policy) *checkpoint.Store{storeOf, locatedStore} {
		if task, err := open(w, p).Task(id); err == nil && w.GuardHome != "" {
			if _, err := task.Info(); err == nil {
				return task
			}
		}
	}
	return nil
}

func changes(w *starlib.World, p policy, id string, room int64) (starlark.Value, error) {
	task := foundTask(w, p, id)
	if task == nil {
		return starlark.None, nil
	}
	h, lines := task.History(), &counter{task.Reader(), room}
	defer lines.Close()
	var refs []string
	var moved []rewind.Change
	changedAt := &starlark.Dict{}
	for _, step := range h.Steps {
		moved = append(moved, step.Git...)
		for _, change := range step.Changes {
			changedAt.SetKey(starlark.String(change.Path), starlark.MakeInt64(step.Time.UnixMilli()))
		}
		for _, change := range step.Git {
			refs = append(refs, change.Names()...)
		}
	}
	slices.Sort(refs)
	counting, stop := context.WithTimeout(context.Background(), lookPatience)
	defer stop()
	return starlib.Struct(starlark.StringDict{
		"commits":    starlark.MakeInt(rewind.Commits(counting, moved)),
		"changed_at": changedAt,
		"files":      lines.files(h.Changes()),
		"refs":       starlib.List(slices.Compact(refs)),
		"uncovered":  listOf(h.Uncovered(), leftFields),
		"apart":      listOf(h.Apart, leftFields),
		"gaps":       listOf(h.Gaps, leftFields),
		"matters":    starlark.Bool(h.Matters()),
		"undone":     starlark.Bool(h.IsUndone),
	}), nil
}
