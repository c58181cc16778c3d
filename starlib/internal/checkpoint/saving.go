package checkpoint

import (
	"context"
	"errors"
	"slices"
	"time"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/checkpoint"
	"github.com/focus-guard/focus-guard/starlib"
)

func prepare(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var p policy
	var id string
	var about info
	var roots, paths starlib.Strings
	var starting call
	err := unpack("policy", &p, "task", &id, "info", &about, "roots", &roots, "save", &paths, "call?", &starting)
	if err != nil {
		return nil, err
	}
	if allowed, err := w.MayWrite(); !allowed {
		return starlark.None, err
	}
	about.Started = w.Now
	key := []any{"prepare", id, roots, paths, starting.key}
	return slowly(w, savePatience, key, func(ctx context.Context) starlark.Value {
		var outcomes []checkpoint.Outcome
		var report checkpoint.Report
		task, err := taskOf(w, p, id)
		if err == nil {
			err = task.Start(about.Info)
		}
		if err == nil {
			outcomes, err = takeCheckpoints(ctx, task, roots, len(paths) > 0)
			var failure error
			report, failure = task.Save(ctx, paths)
			if err = errors.Join(err, failure); starting.key != "" {
				err = errors.Join(err, starting.enter(task))
			}
		}
		return starlib.Struct(starlark.StringDict{
			"checkpoints": listOf(outcomes, outcomeFields),
			"files":       starlark.MakeInt(report.Files),
			"left":        listOf(report.Left, leftFields),
			"problem":     starlib.Problem(err),
		})
	})
}

// takeCheckpoints leaves some of the time to the call's own targets, which matter most.
func takeCheckpoints(
	ctx context.Context, task *checkpoint.Task, roots []string, hasTargets bool,
) ([]checkpoint.Outcome, error) {
	roots = slices.DeleteFunc(slices.Clone(roots), task.Tried)
	if len(roots) == 0 {
		return nil, nil
	}
	if hasTargets {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, savePatience*9/10)
		defer cancel()
	}
	tidyFor(ctx, task, savePatience/5)
	var outcomes []checkpoint.Outcome
	for _, root := range roots {
		outcome, err := task.Checkpoint(ctx, root)
		if err != nil {
			return outcomes, err
		} else if outcome != nil {
			outcomes = append(outcomes, *outcome)
		}
	}
	return outcomes, nil
}

// tidyFor leaves what it cannot do in time to the next task.
func tidyFor(ctx context.Context, task *checkpoint.Task, patience time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_ = task.Tidy(ctx)
}

func enter(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var id string
	var roots starlib.Strings
	var starting call
	if err := unpack("task", &id, "roots", &roots, "call", &starting); err != nil {
		return nil, err
	}
	if allowed, err := w.MayWrite(); !allowed {
		return starlark.None, err
	}
	task, err := taskOf(w, policy{}, id)
	if err != nil || len(slices.DeleteFunc(roots, task.Tried)) > 0 || !task.Holds(starting.paths) {
		return starlark.False, nil
	}
	return starlark.Bool(starting.enter(task) == nil), nil
}

func leave(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var id, key string
	if err := unpack("task", &id, "key", &key); err != nil {
		return nil, err
	}
	return w.Attempt(func() error {
		task, err := taskOf(w, policy{}, id)
		if err != nil {
			return err
		}
		return task.Leave(key)
	})
}

func finish(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var p policy
	var id string
	var closing, retire bool
	if err := unpack("policy", &p, "task", &id, "closing", &closing, "retire", &retire); err != nil {
		return nil, err
	}
	if allowed, err := w.MayWrite(); !allowed {
		return starlark.None, err
	}
	return slowly(w, savePatience, []any{"finish", id, closing, retire}, func(ctx context.Context) starlark.Value {
		task, err := taskOf(w, p, id)
		if err != nil {
			return starlib.Problem(err)
		}
		_, fresh, err := task.Finish(ctx, closing, retire)
		if fresh {
			tidyFor(ctx, task, savePatience)
			_ = task.CatchUp(ctx) // The next task says so, if it still has none.
		}
		return starlib.Problem(err)
	})
}
