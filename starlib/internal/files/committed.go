package files

import (
	"context"
	"path/filepath"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/git"
	"github.com/focus-guard/focus-guard/starlib"
)

func committedText(w *starlib.World, path string) (starlark.Value, error) {
	return textIn(w, "HEAD", path)
}

func stagedText(w *starlib.World, path string) (starlark.Value, error) { return textIn(w, ":0", path) }

// textIn gives a file's text in a commit, or in a stage of the index.
func textIn(w *starlib.World, source, path string) (starlark.Value, error) {
	return w.Unlocked("text "+source+" "+path, func() (starlark.Value, error) {
		ctx, cancel := context.WithTimeout(context.Background(), gitPatience)
		defer cancel()
		return textOrNone(git.Blob(ctx, filepath.Dir(path), source+":./"+filepath.Base(path))), nil
	})
}
