package checkpoint

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/diff"
	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/checkpoint"
	"github.com/focus-guard/focus-guard/starlib"
)

// These serve a person's command. No host is waiting, so they take as long as they need.

func tasks(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var p policy
	if err := unpack("policy", &p); err != nil {
		return nil, err
	}
	if w.GuardHome == "" {
		return nil, errNoHome
	}
	var values []starlark.Value
	for _, task := range storeOf(w, p).Tasks() {
		about, err := task.Info()
		if err != nil {
			continue // It is just being made, or tidied away.
		}
		values = append(values, starlib.Struct(starlark.StringDict{
			"id":          starlark.String(task.ID),
			"time":        starlark.MakeInt64(about.Started.UnixMilli()),
			"session":     starlark.String(about.Session),
			"prompt":      starlark.String(about.Prompt),
			"delegated":   starlark.Bool(about.Delegated),
			"undoes":      starlark.String(about.Undoes),
			"unfinished":  starlark.Bool(about.Unfinished),
			"checkpoints": listOf(task.Outcomes(), outcomeFields),
		}))
	}
	return starlark.NewList(values), nil
}

func namedTask(w *starlib.World, unpack starlib.Unpack, more ...any) (*checkpoint.Task, error) {
	var p policy
	var id string
	if err := unpack(append([]any{"policy", &p, "task", &id}, more...)...); err != nil {
		return nil, err
	}
	return taskOf(w, p, id)
}

func changes(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	task, err := namedTask(w, unpack)
	if err != nil {
		return nil, err
	}
	found, err := task.Changes(context.Background())
	found = slices.DeleteFunc(found, func(change checkpoint.Change) bool { return change.Why == checkpoint.ByOthers })
	return starlib.Struct(starlark.StringDict{
		"problem": starlib.Problem(err),
		"files": listOf(found, func(change checkpoint.Change) starlark.StringDict {
			return starlark.StringDict{
				"path":   starlark.String(change.Path),
				"how":    starlark.String(how(change.Before, change.After, change.From != "")),
				"folder": starlark.Bool(change.From == "" && isOnlyFolder(change.Before, change.After)),
			}
		}),
	}), nil
}

// how names what turns one state into the other.
func how(from, to checkpoint.Entry, moved bool) string {
	switch {
	case moved:
		return "move"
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

func stepFields(step checkpoint.Step) starlark.StringDict {
	modes := ""
	if step.Now.Kind == step.Back.Kind && step.Now.Mode != step.Back.Mode {
		modes = fmt.Sprintf("%04o → %04o", step.Now.Mode.Perm(), step.Back.Mode.Perm())
	}
	return starlark.StringDict{
		"key":    starlark.String(step.Key()),
		"path":   starlark.String(step.Path),
		"how":    starlark.String(how(step.Now, step.Back, step.To != "")),
		"to":     starlark.String(step.To),
		"folder": starlark.Bool(isOnlyFolder(step.Now, step.Back)),
		"modes":  starlark.String(modes),
	}
}

func plan(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var room int64
	task, err := namedTask(w, unpack, "diff_bytes", &room)
	if err != nil {
		return nil, err
	}
	p, err := task.Plan(context.Background())
	if err != nil {
		return starlib.Struct(starlark.StringDict{"problem": starlib.Problem(err)}), nil
	}
	defer p.Close()
	steps := listOf(p.Steps, func(step checkpoint.Step) starlark.StringDict {
		fields := stepFields(step)
		fields["diff"] = starlark.None
		if size := step.Now.Size + step.Back.Size; step.To == "" && step.Now.ID != step.Back.ID && size <= room {
			fields["diff"], room = diffOf(p, step), room-size
		}
		return fields
	})
	return starlib.Struct(starlark.StringDict{
		"problem": starlark.None, "steps": steps, "left": listOf(p.Left, leftFields),
	}), nil
}

// diffOf returns the hunks of a unified diff, or None for what is secret or no text.
func diffOf(p *checkpoint.Plan, step checkpoint.Step) starlark.Value {
	if step.Now.Unsaved != "" || step.Back.Unsaved != "" {
		return starlark.None
	}
	var now, back []byte
	if step.Now.ID != "" {
		now, _ = step.Present()
	}
	back, _ = p.Content(context.Background(), step)
	for _, content := range [][]byte{now, back} {
		if bytes.IndexByte(content, 0) >= 0 || !utf8.Valid(content) {
			return starlark.None
		}
	}
	_, hunks, _ := bytes.Cut(diff.Diff("", now, "", back), []byte("+++ \n"))
	return starlark.String(hunks)
}

func undo(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var newID string
	var keys starlib.Strings
	task, err := namedTask(w, unpack, "new_id", &newID, "only", &keys)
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
	done, err := task.Undo(context.Background(), newID, w.Now, only)
	if record, invalid := task.Task(done.ID); invalid == nil {
		tidyFor(context.Background(), record, savePatience)
	}
	return starlib.Struct(starlark.StringDict{
		"id":      starlark.String(done.ID),
		"steps":   listOf(done.Steps, stepFields),
		"left":    listOf(done.Left, leftFields),
		"problem": starlib.Problem(errors.Join(append(done.Failures, err)...)),
	}), nil
}
