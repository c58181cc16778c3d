// Package checkpoint is the Starlark module "checkpoint": it saves what a task
// is about to change, and takes a task back. It writes only under the guard's
// home, except in undo. policy is the dict of rules/undo/policy.star, task an
// id of lower-case letters and digits, and call a dict of key, reach (named,
// brief, unknown or background), paths and moves. None means "not known".
//
//	prepare(policy, task, info, roots, save, call)
//	    Takes the task's checkpoint of each root that has had no try, saves what
//	    those leave out of the paths in save, and notes that call starts. Returns
//	    struct(checkpoints, files, left, problem); see rules/undo/saving.star.
//	enter(task, roots, call)
//	    Only notes the call, and returns False if prepare is needed instead: a root
//	    has had no try, or a path needs saving.
//	leave(task, key)
//	    Notes that a call has ended.
//	finish(policy, task, closing, retire)
//	    Notes what the task has changed, and tidies the store.
//	tasks(policy), changes(policy, task)
//	    The workspace's tasks, the latest first, and what one changed.
//	plan(policy, task, diff_bytes), undo(policy, task, new_id, only)
//	    What an undo would do, with diffs; and doing it, which only a command may.
//	survey(policy, tasks, paths)
//	    struct(found, own): how many of the paths exist, and whether the tasks, of
//	    which the first is the running one or "", made all that is there.
//	unsavable(policy, tasks, paths)
//	    Each struct(path, why, own) there that could not be saved.
//	status(dir, pathspecs, others = False), only_edited(policy, tasks, file)
//	    Git's view of files, as struct(path, state, staged, unstaged), with no
//	    filter run; whether such a file differs from its commit by the tasks alone.
//	measure(policy, paths)
//	    struct(files, bytes, unique, complete); unique lists what no commit holds.
//	only_on(dir, branch), stashes(dir)
//	    How many commits no other ref has; the files of each stash.
//	expand(policy, pattern, hidden = False)
//	    What a shell's wildcard matches, or None if that is too much.
//	places(policy, relative), left_out(policy, dir)
//	    Where a relative path exists, seen from any folder of the workspace; and
//	    what a checkpoint leaves out below dir.
//	root(path), is_ignored(path)
//	    The checkout around a path, or ""; whether git's ignore files cover it.
//	    Neither starts a program.
package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/focus-guard/focus-guard/internal/checkpoint"
	"github.com/focus-guard/focus-guard/internal/pace"
	"github.com/focus-guard/focus-guard/starlib"
)

// A hook has to answer in time, whatever the settings say.
const (
	// savePatience is for all that is done before one call, or at a task's end.
	savePatience = 3700 * time.Millisecond * pace.Slowdown
	// lookPatience is for one question.
	lookPatience = 1500 * time.Millisecond * pace.Slowdown
)

var errNoHome = errors.New("there is no home folder to keep checkpoints in")

// Module returns the module.
func Module() *starlarkstruct.Module {
	return starlib.NewModule("checkpoint", map[string]starlib.Func{
		"prepare":     starlib.InWorld(prepare),
		"enter":       starlib.InWorld(enter),
		"leave":       starlib.InWorld(leave),
		"finish":      starlib.InWorld(finish),
		"tasks":       starlib.InWorld(tasks),
		"changes":     starlib.InWorld(changes),
		"plan":        starlib.InWorld(plan),
		"undo":        starlib.InWorld(undo),
		"survey":      starlib.InWorld(survey),
		"unsavable":   starlib.InWorld(unsavable),
		"status":      starlib.InWorld(status),
		"only_edited": starlib.InWorld(onlyEdited),
		"measure":     starlib.InWorld(measure),
		"only_on":     starlib.InWorld(onlyOn),
		"stashes":     starlib.InWorld(stashes),
		"expand":      starlib.InWorld(expand),
		"places":      starlib.InWorld(places),
		"left_out":    starlib.InWorld(leftOut),
		"root":        starlib.InWorld(root),
		"is_ignored":  starlib.InWorld(isIgnored),
	})
}

func storeOf(w *starlib.World, p policy) *checkpoint.Store {
	return checkpoint.Open(w.GuardHome, w.UserHome, w.Workspace, p.Policy)
}

func taskOf(w *starlib.World, p policy, id string) (*checkpoint.Task, error) {
	if w.GuardHome == "" {
		return nil, errNoHome
	}
	return storeOf(w, p).Task(id)
}

// slowly does work within a time, without the session's lock, and once in an event for the same key.
func slowly(
	w *starlib.World, patience time.Duration, key []any, work func(context.Context) starlark.Value,
) (starlark.Value, error) {
	return w.Unlocked(fmt.Sprintf("checkpoint %#v", key), func() (starlark.Value, error) {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		return work(ctx), nil
	})
}

func listOf[T any](items []T, convert func(T) starlark.StringDict) *starlark.List {
	values := make([]starlark.Value, len(items))
	for i, item := range items {
		values[i] = starlib.Struct(convert(item))
	}
	return starlark.NewList(values)
}

func leftFields(left checkpoint.Left) starlark.StringDict {
	return starlark.StringDict{"path": starlark.String(left.Path), "why": starlark.String(left.Why)}
}

func outcomeFields(outcome checkpoint.Outcome) starlark.StringDict {
	return starlark.StringDict{
		"root":    starlark.String(outcome.Root),
		"problem": starlark.String(outcome.Problem),
		"files":   starlark.MakeInt(outcome.Files),
		"unsaved": starlark.MakeInt(outcome.Unsaved),
	}
}
