package checkpoint

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/checkpoint"
	"github.com/focus-guard/focus-guard/internal/git/rewind"
	"github.com/focus-guard/focus-guard/starlib"
)

// editFields leaves the lines uncounted.
func editFields(edit checkpoint.Edit) starlark.StringDict {
	modes, action := "", how(edit.Now, edit.Back)
	if edit.Now.Kind == edit.Back.Kind && edit.Now.Mode != edit.Back.Mode {
		modes = fmt.Sprintf("%04o → %04o", edit.Now.Mode.Perm(), edit.Back.Mode.Perm())
	}
	if edit.To != "" {
		action = "move"
	}
	return starlark.StringDict{
		"key":     starlark.String(edit.Key()),
		"path":    starlark.String(edit.Path),
		"how":     starlark.String(action),
		"to":      starlark.String(edit.To),
		"folder":  starlark.Bool(isOnlyFolder(edit.Now, edit.Back)),
		"modes":   starlark.String(modes),
		"merged":  starlark.Bool(edit.Merged),
		"added":   starlark.None,
		"removed": starlark.None,
		"diff":    starlark.None,
	}
}

func gitFields(plan *rewind.Rewind) starlark.StringDict {
	if plan == nil {
		plan = &rewind.Rewind{}
	}
	actions := listOf(plan.Actions, func(action rewind.Action) starlark.StringDict {
		return starlark.StringDict{
			"root":     starlark.String(action.Root),
			"kind":     starlark.String(action.Kind),
			"name":     starlark.String(action.Name),
			"now":      starlark.String(action.From),
			"back":     starlark.String(action.To),
			"subject":  starlark.String(action.Subject),
			"dropped":  starlark.MakeInt(action.Dropped),
			"restored": starlark.MakeInt(action.Restored),
		}
	})
	left := listOf(plan.Left, func(left rewind.Left) starlark.StringDict {
		return starlark.StringDict{
			"root": starlark.String(left.Root),
			"kind": starlark.String(left.Kind),
			"name": starlark.String(left.Name),
			"why":  starlark.String(left.Why),
			"by":   starlark.String(left.By),
		}
	})
	return starlark.StringDict{"git": actions, "git_left": left, "git_key": starlark.String(plan.Key())}
}

// refusalOf says why nothing was done: struct(why, what, where), or None.
func refusalOf(err error) starlark.Value {
	if err == nil {
		return starlark.None
	}
	why, what, where := "failed", err.Error(), ""
	if step, ok := errors.AsType[*checkpoint.NoStepError](err); ok {
		why, what = "no-step", fmt.Sprint(step.Steps)
	} else if path, ok := errors.AsType[*checkpoint.NoPathError](err); ok {
		why, where = "no-path", path.Path
	} else if busy, ok := errors.AsType[*rewind.BusyError](err); ok {
		why, what, where = "busy", busy.With, busy.Root
	} else if errors.Is(err, checkpoint.ErrNothingToRedo) {
		why = "no-undo"
	} else if errors.Is(err, checkpoint.ErrGitMoved) {
		why = "git-moved"
	}
	return starlib.Struct(starlark.StringDict{
		"why": starlark.String(why), "what": starlark.String(what), "where": starlark.String(where),
	})
}
