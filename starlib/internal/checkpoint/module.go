// Package checkpoint is the Starlark module "checkpoint": it saves what a task
// is about to change, and takes a task back. It writes only under the guard's
// home, except in undo. policy is the dict of rules/undo/policy.star, task an
// id of lower-case letters and digits, and call a dict as rules/undo/saving.star
// makes it. None means "not known".
//
//	begin(policy, task, info, call)
//	    Saves all that call may change, and opens its step, once in an event. Even a
//	    check may. Returns struct(first, gaps, lost, problem), where gaps are the first
//	    few struct(path, why) not saved, and lost those of them that call destroys.
//	cancel(task)
//	    Forgets the step that this event began, if any.
//	end(policy, session, id, key, within_ms = 0)
//	    Closes a call's step while the rules go on. The call began within so long, if known.
//	lapse(policy, session, task, cause = "", tidy = False)
//	    Gives up the calls that have not reported back. A cause is new-task or declined.
//	changes(policy, task, count_bytes = 0)
//	    struct(files, changed_at, commits, refs, uncovered, apart, gaps, matters, undone). Each file also
//	    has the lines added and removed, until so many bytes have been compared.
//	tasks(policy), next(policy, redo = False)
//	    The workspace's tasks, the latest first; the id of the one to undo, or "".
//	steps(policy, task, count_bytes)
//	    Each struct(number, call, time, files, refs, undone) that changed something.
//	plan(policy, task, count_bytes, diffs, …), undo(policy, task, only, reflog, …)
//	    What an undo would do; and doing it, which only a command may. Both take to,
//	    paths, files_only and redo, and return struct(refusal, edits, left, git, git_left).
//	survey(policy, tasks, paths)
//	    struct(found, own): how many of the paths exist, and whether the tasks, the
//	    latest first, made all that is there.
//	unsavable(policy, tasks, paths)
//	    Each struct(path, why, own) there that is a secret, or too much to save.
//	status(dir, pathspecs, others = False), only_edited(policy, tasks, file)
//	    Git's view of files, as struct(path, state, staged, unstaged), with no
//	    filter run; whether such a file differs from its commit by the tasks alone.
//	measure(policy, paths)
//	    struct(files, bytes, unique, complete, refusal); unique lists what no commit
//	    holds, unless refusal says why git did not answer.
//	only_on(dir, branch), stashes(dir)
//	    How many commits no other ref has; the files of each stash.
//	expand(policy, pattern, hidden = False)
//	    What a shell's wildcard matches, or None if that is too much.
//	places(policy, relative)
//	    Where a relative path exists, seen from any folder of the workspace.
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
		"begin":       starlib.InWorld(begin),
		"cancel":      starlib.InWorld(starlib.Takes1(cancel, "task")),
		"end":         starlib.InWorld(end),
		"lapse":       starlib.InWorld(lapse),
		"next":        starlib.InWorld(starlib.Takes2(next, "policy", "redo?")),
		"tasks":       starlib.InWorld(starlib.Takes1(tasks, "policy")),
		"changes":     starlib.InWorld(starlib.Takes3(changes, "policy", "task", "count_bytes?")),
		"plan":        starlib.InWorld(plan),
		"steps":       starlib.InWorld(steps),
		"undo":        starlib.InWorld(undo),
		"survey":      starlib.InWorld(starlib.Takes3(survey, "policy", "tasks", "paths")),
		"unsavable":   starlib.InWorld(starlib.Takes3(unsavable, "policy", "tasks", "paths")),
		"status":      starlib.InWorld(starlib.Takes3(status, "dir", "pathspecs", "others?")),
		"only_edited": starlib.InWorld(starlib.Takes3(onlyEdited, "policy", "tasks", "file")),
		"measure":     starlib.InWorld(starlib.Takes2(measure, "policy", "paths")),
		"only_on":     starlib.InWorld(starlib.Takes2(onlyOn, "dir", "branch")),
		"stashes":     starlib.InWorld(starlib.Takes1(stashes, "dir")),
		"expand":      starlib.InWorld(starlib.Takes3(expand, "policy", "pattern", "hidden?")),
		"places":      starlib.InWorld(starlib.Takes2(places, "policy", "relative")),
		"root":        starlib.InWorld(starlib.Takes1(root, "path")),
		"is_ignored":  starlib.InWorld(starlib.Takes1(isIgnored, "path")),
	})
}

// storeOf first waits for a step that is being closed, as locatedStore does.
func storeOf(w *starlib.World, p policy) *checkpoint.Store {
	w.Slow.Wait()
	return checkpoint.Open(w.SavingHome(), w.UserHome, w.Workspace, p.Policy)
}

// locatedStore is the store that a person's command means: of those that hooks have saved in, the one used last.
func locatedStore(w *starlib.World, p policy) (latest *checkpoint.Store) {
	w.Slow.Wait()
	for _, home := range w.SavingHomes() {
		if s := checkpoint.Locate(home, w.UserHome, w.Workspace, p.Policy); latest == nil ||
			s.LastUsed() > latest.LastUsed() {
			latest = s
		}
	}
	return latest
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
	return w.Unlocked(nameOf(key), func() (starlark.Value, error) {
		ctx, cancel := context.WithTimeout(context.Background(), timeFor(w, patience))
		defer cancel()
		return work(ctx), nil
	})
}

func nameOf(key []any) string { return fmt.Sprintf("checkpoint %#v", key) }

// timeFor leaves the rules the rest of their time, to say what was not done.
func timeFor(w *starlib.World, patience time.Duration) time.Duration {
	if w.Deadline.IsZero() {
		return patience
	}
	return min(patience, time.Until(w.Deadline)*3/4)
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
