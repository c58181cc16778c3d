package checkpoint

import (
	"context"
	"errors"
	"fmt"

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
	store := checkpoint.Locate(w.GuardHome, w.UserHome, w.Workspace, p.Policy)
	if w.Effects != starlib.Applied {
		return store, nil
	}
	_, err := w.Unlocked("checkpoint refresh", func() (starlark.Value, error) {
		store.Migrate()
		return starlark.None, store.Refresh(context.Background())
	})
	return store, err
}

func tasks(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var p policy
	if err := unpack("policy", &p); err != nil {
		return nil, err
	}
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
			"time":      starlark.MakeInt64(about.Started.UnixMilli()),
			"session":   starlark.String(about.Session),
			"prompt":    starlark.String(about.Prompt),
			"delegated": starlark.Bool(about.Delegated),
		}))
	}
	return starlark.NewList(values), nil
}

func next(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var p policy
	var redo bool
	if err := unpack("policy", &p, "redo?", &redo); err != nil {
		return nil, err
	}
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
		"to?", &what.To, "paths?", (*starlib.Strings)(&what.Paths), "files_only?", &what.FilesOnly, "redo?", &what.Redo)...)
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

func editFields(edit checkpoint.Edit) starlark.StringDict {
	modes, action := "", how(edit.Now, edit.Back)
	if edit.Now.Kind == edit.Back.Kind && edit.Now.Mode != edit.Back.Mode {
		modes = fmt.Sprintf("%04o → %04o", edit.Now.Mode.Perm(), edit.Back.Mode.Perm())
	}
	if edit.To != "" {
		action = "move"
	}
	return starlark.StringDict{
		"key":    starlark.String(edit.Key()),
		"path":   starlark.String(edit.Path),
		"how":    starlark.String(action),
		"to":     starlark.String(edit.To),
		"folder": starlark.Bool(isOnlyFolder(edit.Now, edit.Back)),
		"modes":  starlark.String(modes),
	}
}

func plan(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var room int64
	task, what, err := selected(w, unpack, "diff_bytes", &room)
	if err != nil {
		return nil, err
	}
	p, err := task.Plan(context.Background(), what)
	if err != nil {
		return starlib.Struct(starlark.StringDict{"problem": starlib.Problem(err)}), nil
	}
	defer p.Close()
	edits := listOf(p.Edits, func(edit checkpoint.Edit) starlark.StringDict {
		fields := editFields(edit)
		fields["diff"] = starlark.None
		if size := edit.Now.Size + edit.Back.Size; size <= room && !task.HasSecretName(edit.Path) {
			if now, back, isText := p.Texts(edit); isText {
				fields["diff"], room = starlark.String(checkpoint.Hunks(now, back)), room-size
			}
		}
		return fields
	})
	return starlib.Struct(starlark.StringDict{
		"problem": starlark.None, "edits": edits, "left": listOf(p.Left, leftFields),
		"acts": starlark.Bool(len(p.Edits) > 0 || p.Resumes || p.Git != nil && len(p.Git.Actions) > 0),
	}), nil
}

func undo(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var keys starlib.Strings
	task, what, err := selected(w, unpack, "only", &keys)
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
		done, err := task.Undo(context.Background(), what, only, "focus-guard: undo of "+task.ID)
		return starlib.Struct(starlark.StringDict{
			"edits":   listOf(done.Edits, editFields),
			"left":    listOf(done.Left, leftFields),
			"problem": starlib.Problem(errors.Join(append(done.Failures, err)...)),
		}), nil
	})
}
