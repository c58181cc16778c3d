package files

import (
	"context"
	"path/filepath"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/git"
	"github.com/focus-guard/focus-guard/internal/plaintext"
	"github.com/focus-guard/focus-guard/starlib"
)

func committedText(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	return textIn("HEAD", w, unpack)
}

func stagedText(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	return textIn(":0", w, unpack)
}

// textIn gives a file's text in a commit, or in a stage of the index.
func textIn(source string, w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var path string
	if err := unpack("path", &path); err != nil {
		return nil, err
	}
	return w.Unlocked("text "+source+" "+path, func() (starlark.Value, error) {
		ctx, cancel := context.WithTimeout(context.Background(), gitPatience)
		defer cancel()
		blob, err := git.Blob(ctx, filepath.Dir(path), source+":./"+filepath.Base(path))
		if err != nil {
			return starlark.None, nil
		}
		text, err := plaintext.Decode(blob)
		if err != nil {
			return starlark.None, nil
		}
		return starlark.String(text), nil
	})
}
