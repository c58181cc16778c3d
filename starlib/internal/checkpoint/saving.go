package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"time"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/checkpoint"
	"github.com/focus-guard/focus-guard/starlib"
)

func begin(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var p policy
	var id string
	var about info
	var starting call
	if err := unpack("policy", &p, "task", &id, "info", &about, "call", &starting); err != nil {
		return nil, err
	}
	if w.IsDryRun {
		return starlark.None, nil
	}
	about.Started = w.Now
	return slowly(w, savePatience, []any{"begin"}, func(ctx context.Context) starlark.Value {
		var begun checkpoint.Begun
		task, err := taskOf(w, p, id)
		if err == nil {
			begun, err = task.Begin(ctx, about.Info, starting.Call)
		}
		return starlib.Struct(starlark.StringDict{
			"step":    starlark.MakeInt64(begun.Step),
			"first":   starlark.Bool(begun.IsFirst),
			"gaps":    listOf(fewOf(begun.Gaps, starting.Paths), leftFields),
			"lost":    listOf(fewOf(starting.Lost(begun, err), nil), leftFields),
			"problem": starlib.Problem(cmp.Or(err, begun.Problem)),
		})
	})
}

// fewOf keeps a few gaps of each kind, and of the named ones. A workspace may have more than a rule can go through.
func fewOf(gaps []checkpoint.Left, named []string) (few []checkpoint.Left) {
	const most = 20
	type kind struct {
		why     checkpoint.Reason
		isNamed bool
	}
	counts, isNamed := map[kind]int{}, map[string]bool{}
	for _, name := range named {
		isNamed[name] = true
	}
	for _, gap := range gaps {
		of := kind{gap.Why, isNamed[string(gap.Path)]}
		if counts[of]++; counts[of] <= most {
			few = append(few, gap)
		}
	}
	return few
}

// tidyFor leaves what it cannot do in time to the next task.
func tidyFor(ctx context.Context, task *checkpoint.Task) {
	ctx, cancel := context.WithTimeout(ctx, savePatience/3)
	defer cancel()
	_ = task.Tidy(ctx)
}

func cancel(w *starlib.World, id string) (starlark.Value, error) {
	// The event may be decided again, and then pass, so the next begin has to save anew.
	fields, wasBegun := w.Forget(nameOf([]any{"begin"})).(starlark.HasAttrs)
	if !wasBegun {
		return starlark.None, nil
	}
	return w.Attempt(func() error {
		var step int64
		value, _ := fields.Attr("step")
		task, err := taskOf(w, policy{}, id)
		if err = errors.Join(err, starlark.AsInt(value, &step)); err != nil || step == 0 {
			return err
		}
		return task.Cancel(step)
	})
}

func end(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var p policy
	var session, id, key string
	var within int64
	if err := unpack("policy", &p, "session", &session, "id", &id, "key", &key, "within_ms?", &within); err != nil {
		return nil, err
	}
	if w.Effects != starlib.Applied || w.GuardHome == "" {
		return starlark.None, nil
	}
	store, patience := storeOf(w, p), timeFor(w, savePatience)
	w.Beside("checkpoint end", func() {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		// A step that cannot be closed is one without a result, whose changes an undo lists apart.
		_ = store.End(ctx, session, id, key, time.Duration(within)*time.Millisecond)
	})
	return starlark.None, nil
}

func lapse(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var p policy
	var session, id, cause string
	var tidies bool
	if err := unpack("policy", &p, "session", &session, "task", &id, "cause?", &cause, "tidy?", &tidies); err != nil {
		return nil, err
	}
	if allowed, err := w.MayWrite(); !allowed {
		return starlark.None, err
	}
	return slowly(w, savePatience, []any{"lapse"}, func(ctx context.Context) starlark.Value {
		task, err := taskOf(w, p, id)
		if err != nil {
			return starlib.Problem(err)
		}
		err = task.Lapse(ctx, session, checkpoint.Cause(cause))
		if _, missing := task.Info(); tidies && (missing == nil || task.IsUntidy()) {
			tidyFor(ctx, task)
		}
		return starlib.Problem(err)
	})
}
