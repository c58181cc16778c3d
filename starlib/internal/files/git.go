package files

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/git"
	"github.com/focus-guard/focus-guard/starlib"
)

const gitPatience = 1500 * time.Millisecond

func trackedUnchanged(w *starlib.World, path string) (starlark.Value, error) {
	isClean := func() (starlark.Value, error) { return starlark.Bool(gitState(path) == "clean"), nil }
	return w.Unlocked("tracked "+path, isClean)
}

// gitState is "clean" or "dirty" for a file that git tracks, and otherwise "".
func gitState(path string) string {
	ctx, cancel := context.WithTimeout(context.Background(), gitPatience)
	defer cancel()
	files, err := git.Status(ctx, filepath.Dir(path), []string{":(literal)" + filepath.Base(path)}, false)
	if err != nil || len(files) != 1 {
		return ""
	}
	switch slices.Collect(maps.Values(files))[0].State {
	case git.Hidden:
		return ""
	case git.Clean:
		return "clean"
	}
	return "dirty"
}
