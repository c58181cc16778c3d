package checkpoint

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/checkpoint"
	"github.com/focus-guard/focus-guard/internal/git"
	"github.com/focus-guard/focus-guard/internal/gitignore"
	"github.com/focus-guard/focus-guard/starlib"
)

func survey(w *starlib.World, p policy, ids, paths starlib.Strings) (starlark.Value, error) {
	return slowly(w, lookPatience, []any{"survey", ids, paths}, func(ctx context.Context) starlark.Value {
		found, own := storeOf(w, p).Session(ids).Survey(ctx, paths)
		return starlib.Struct(starlark.StringDict{"found": starlark.MakeInt(found), "own": starlark.Bool(own)})
	})
}

func unsavable(w *starlib.World, p policy, ids, paths starlib.Strings) (starlark.Value, error) {
	return slowly(w, lookPatience, []any{"unsavable", ids, paths}, func(ctx context.Context) starlark.Value {
		items := storeOf(w, p).Session(ids).Unsavable(ctx, paths)
		return listOf(items, func(item checkpoint.Unsavable) starlark.StringDict {
			fields := leftFields(item.Left)
			fields["own"] = starlark.Bool(item.Own)
			return fields
		})
	})
}

func status(w *starlib.World, dir string, pathspecs starlib.Strings, others bool) (starlark.Value, error) {
	if git.Root(dir) == "" {
		return starlark.None, nil
	}
	return slowly(w, lookPatience, []any{"status", dir, pathspecs, others}, func(ctx context.Context) starlark.Value {
		files, err := git.Status(ctx, dir, pathspecs, others)
		if err != nil {
			return starlark.None
		}
		return listOf(slices.Sorted(maps.Keys(files)), func(name string) starlark.StringDict {
			file := files[name]
			return starlark.StringDict{
				"path":      starlark.String(name),
				"state":     starlark.String(file.State),
				"staged":    starlark.Bool(file.Next != file.Committed),
				"unstaged":  starlark.Bool(file.Unstaged),
				"committed": starlark.String(file.Committed),
				"next":      starlark.String(file.Next),
			}
		})
	})
}

func onlyEdited(w *starlib.World, p policy, ids starlib.Strings, file starlark.HasAttrs) (starlark.Value, error) {
	field := func(name string) string {
		value, _ := file.Attr(name)
		text, _ := starlark.AsString(value)
		return text
	}
	name, blobs := field("path"), git.File{Committed: field("committed"), Next: field("next")}
	return slowly(w, lookPatience, []any{"only_edited", ids, name, blobs}, func(ctx context.Context) starlark.Value {
		return starlark.Bool(blobs.Committed != "" && storeOf(w, p).Session(ids).OnlyEdited(ctx, name, blobs))
	})
}

func measure(w *starlib.World, p policy, paths starlib.Strings) (starlark.Value, error) {
	return slowly(w, lookPatience, []any{"measure", paths}, func(ctx context.Context) starlark.Value {
		loss := git.Measure(ctx, paths, p.MaxFiles)
		refusal := ""
		if loss.Refusal != nil {
			refusal = loss.Refusal.Error()
		}
		return starlib.Struct(starlark.StringDict{
			"refusal":  starlark.String(refusal),
			"files":    starlark.MakeInt(loss.Files),
			"bytes":    starlark.MakeInt64(loss.Bytes),
			"unique":   starlib.List(loss.Unique),
			"complete": starlark.Bool(loss.Complete),
		})
	})
}

func onlyOn(w *starlib.World, dir, branch string) (starlark.Value, error) {
	return slowly(w, lookPatience, []any{"only_on", dir, branch}, func(ctx context.Context) starlark.Value {
		if count, err := git.OnlyOn(ctx, dir, branch); err == nil {
			return starlark.MakeInt(count)
		}
		return starlark.None
	})
}

func stashes(w *starlib.World, dir string) (starlark.Value, error) {
	return slowly(w, lookPatience, []any{"stashes", dir}, func(ctx context.Context) starlark.Value {
		found, err := git.Stashes(ctx, dir)
		if err != nil {
			return starlark.None
		}
		var lists []starlark.Value
		for _, names := range found {
			lists = append(lists, starlib.List(names))
		}
		return starlark.NewList(lists)
	})
}

func pathsOrNone(paths []string, err error) starlark.Value {
	if err != nil {
		return starlark.None
	}
	return starlib.List(paths)
}

func expand(w *starlib.World, p policy, pattern string, hidden bool) (starlark.Value, error) {
	return slowly(w, lookPatience, []any{"expand", pattern, hidden}, func(ctx context.Context) starlark.Value {
		return pathsOrNone(matches(ctx, pattern, hidden, p.CallFiles))
	})
}

func matches(ctx context.Context, pattern string, hidden bool, most int) (found []string, err error) {
	// A folder that exists stands for itself, even if it is named like [id].
	base := pattern
	for _, err := os.Lstat(base); err != nil && base != path.Dir(base); _, err = os.Lstat(base) {
		base = path.Dir(base)
	}
	if base == pattern {
		return []string{pattern}, nil
	}
	rest := strings.NewReplacer("{", `\{`, "}", `\}`).Replace(strings.TrimPrefix(pattern[len(base):], "/"))
	var options []doublestar.GlobOption
	if !hidden {
		options = append(options, doublestar.WithNoHidden())
	}
	if strings.Contains(rest, "**") {
		options = append(options, doublestar.WithNoFollow())
	}
	err = doublestar.GlobWalk(timedFS{ctx, base}, rest, func(name string, _ fs.DirEntry) error {
		dir, err := filepath.EvalSymlinks(path.Dir(path.Join(base, name)))
		if found = append(found, path.Join(filepath.ToSlash(dir), path.Base(name))); len(found) > most {
			return checkpoint.TooMany
		}
		return err
	}, options...)
	if err == nil {
		err = ctx.Err()
	}
	return found, err
}

// timedFS opens nothing but folders, and none once its time is up.
type timedFS struct {
	ctx  context.Context
	base string
}

func (t timedFS) Open(string) (fs.File, error) { return nil, fs.ErrPermission }

func (t timedFS) Stat(name string) (fs.FileInfo, error) { return os.Stat(path.Join(t.base, name)) }

func (t timedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	if info, err := t.Stat(name); err != nil || !info.IsDir() || t.ctx.Err() != nil {
		return nil, err
	}
	return os.ReadDir(path.Join(t.base, name))
}

func places(w *starlib.World, p policy, relative string) (starlark.Value, error) {
	return slowly(w, lookPatience, []any{"places", relative}, func(ctx context.Context) starlark.Value {
		return pathsOrNone(storeOf(w, p).Places(ctx, relative))
	})
}

func root(_ *starlib.World, name string) (starlark.Value, error) {
	return starlark.String(git.Root(name)), nil
}

func isIgnored(w *starlib.World, name string) (starlark.Value, error) {
	// A nested repository has rules of its own, beside those that ignore it as a whole.
	roots := slices.Compact([]string{filepath.ToSlash(w.Workspace), git.Root(name)})
	return starlark.Bool(slices.ContainsFunc(roots, func(root string) bool {
		rest, inside := strings.CutPrefix(name, strings.TrimSuffix(root, "/")+"/")
		return root != "" && inside && gitignore.NewTree(root, w.UserHome).Ignores(rest, false)
	})), nil
}
