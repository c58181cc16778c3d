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
	var path string
	if err := unpack("path", &path); err != nil {
		return nil, err
	}
	return w.Unlocked("committed "+path, func() (starlark.Value, error) {
		ctx, cancel := context.WithTimeout(context.Background(), gitPatience)
		defer cancel()
		blob, err := git.Run(ctx, filepath.Dir(path), "cat-file", "blob", "HEAD:./"+filepath.Base(path))
		if err != nil {
			return starlark.None, nil
		}
		text, err := plaintext.Decode([]byte(blob))
		if err != nil {
			return starlark.None, nil
		}
		return starlark.String(text), nil
	})
}
