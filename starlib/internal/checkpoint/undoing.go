package checkpoint

import (
	"context"
	"errors"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/checkpoint"
	"github.com/focus-guard/focus-guard/starlib"
)

// These serve a person's command. No host is waiting, so they take as long as they need.

// currentStore is the store that a command means, with what its open steps have changed so far.
func currentStore(w *starlib.World, p policy) (*checkpoint.Store, error) {
	if w.GuardHome == "" {
		return nil, errNoHome
	}
	store := locatedStore(w, p)
	if store.Progress = w.Progress; w.Effects != starlib.Applied {
		return store, nil
	}
	_, err := w.Unlocked("checkpoint refresh", func() (starlark.Value, error) {
		store.Migrate()
		return starlark.None, store.Refresh(context.Background())
	})
	return store, err
}

func tasks(w *starlib.World, p policy) (starlark.Value, error) {
	store, err := currentStore(w, p)
	if err != nil {
		return nil, err
	}
	var values []starlark.Value
	for _, task := range store.Tasks() {
		about, err := task.Info()
		if err != nil {
			continue // It is just being made, or tidied away.
		}
		values = append(values, starlib.Struct(starlark.StringDict{
			"id":        starlark.String(task.ID),
			"root":      starlark.String(store.Workspace()),
			"time":      starlark.MakeInt64(about.Started.UnixMilli()),
			"session":   starlark.String(about.Session),
			"prompt":    starlark.String(about.Prompt),
			"delegated": starlark.Bool(about.Delegated),
		}))
	}
	return starlark.NewList(values), nil
}

func next(w *starlib.World, p policy, redo bool) (starlark.Value, error) {
	store, err := currentStore(w, p)
	if err != nil {
		return nil, err
	}
	choose := store.NextUndo
	if redo {
		choose = store.NextRedo
	}
	if task := choose(); task != nil {
		return starlark.String(task.ID), nil
	}
	return starlark.String(""), nil
}

func selected(w *starlib.World, unpack starlib.Unpack, more ...any) (*checkpoint.Task, checkpoint.Selection, error) {
	var p policy
	var id string
	var what checkpoint.Selection
	err := unpack(append(append([]any{"policy", &p, "task", &id}, more...),
		"to?", &what.To, "paths?", (*starlib.Strings)(&what.Paths),
		"files_only?", &what.FilesOnly, "redo?", &what.Redo)...)
	if err != nil {
		return nil, what, err
	}
	store, err := currentStore(w, p)
	if err != nil {
		return nil, what, err
	}
	task, err := store.Task(id)
	return task, what, err
}

func steps(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var room int64
	task, _, err := selected(w, unpack, "count_bytes", &room)
	if err != nil {
		return nil, err
	}
	lines := &counter{task.Reader(), room}
	defer lines.Close()
	return listOf(task.History().Steps, func(step checkpoint.Step) starlark.StringDict {
		var refs []string
		for _, change := range step.Git {
			refs = append(refs, change.Names()...)
		}
		return starlark.StringDict{
			"number": starlark.MakeInt(step.Number),
			"call":   starlark.String(step.Call),
			"time":   starlark.MakeInt64(step.Time.UnixMilli()),
			"files":  lines.files(step.Changes),
			"refs":   starlib.List(refs),
			"undone": starlark.Bool(step.Undone),
		}
	}), nil
}

func plan(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var room int64
	var withDiffs bool
	task, what, err := selected(w, unpack, "count_bytes", &room, "diffs", &withDiffs)
	if err != nil {
		return nil, err
	}
	p, err := task.Plan(context.Background(), what)
	if err != nil {
		return starlib.Struct(starlark.StringDict{"refusal": refusalOf(err)}), nil
	}
	defer p.Close()
	compared := 0
	fields := gitFields(p.Git)
	fields["edits"] = listOf(p.Edits, func(edit checkpoint.Edit) starlark.StringDict {
		if compared++; w.Progress != nil {
			w.Progress(compared, len(p.Edits))
		}
		fields, size := editFields(edit), edit.Now.Size+edit.Back.Size
		if size > room && !withDiffs || task.HasSecretName(edit.Path) {
			return fields
		}
		room -= size
		if now, back, isText := p.Texts(edit); isText {
			hunks := checkpoint.Hunks(now, back)
			added, removed := checkpoint.Lines(hunks)
			fields["added"], fields["removed"] = starlark.MakeInt(added), starlark.MakeInt(removed)
			if withDiffs {
				fields["diff"] = starlark.String(hunks)
			}
		}
		return fields
	})
	fields["refusal"], fields["left"] = starlark.None, listOf(p.Left, leftFields)
	fields["kept"] = listOf(p.Kept, func(kept checkpoint.Kept) starlark.StringDict {
		return starlark.StringDict{"path": starlark.String(kept.Path), "step": starlark.MakeInt(kept.Step)}
	})
	return starlib.Struct(fields), nil
}

func undo(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var keys starlib.Strings
	var message string
	task, what, err := selected(w, unpack, "only", &keys, "reflog", &message)
	if err != nil {
		return nil, err
	}
	if allowed, err := w.MayWrite(); !allowed {
		return starlark.None, err
	}
	only := map[string]bool{}
	for _, key := range keys {
		only[key] = true
	}
	// Deciding a command again must not undo twice.
	return w.Unlocked("checkpoint undo", func() (starlark.Value, error) {
		done, err := task.Undo(context.Background(), what, only, message)
		fields := gitFields(done.Git)
		fields["edits"], fields["left"] = listOf(done.Edits, editFields), listOf(done.Left, leftFields)
		fields["refusal"], fields["problem"] = refusalOf(err), starlib.Problem(errors.Join(done.Failures...))
		return starlib.Struct(fields), nil
	})
}
