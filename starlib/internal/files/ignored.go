package files

import (
	"context"
	"os"
	"path/filepath"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/git"
	"github.com/focus-guard/focus-guard/starlib"
)

func ignored(w *starlib.World, path string) (starlark.Value, error) {
	return w.Unlocked("ignored "+path, func() (starlark.Value, error) { return askIfIgnored(path), nil })
}

func askIfIgnored(path string) starlark.Value {
	ctx, cancel := context.WithTimeout(context.Background(), gitPatience)
	defer cancel()
	dir, rest := existingFolder(path)
	// check-ignore takes no --literal-pathspecs; "./" keeps a name from being read as one.
	_, err := git.Run(ctx, dir, "check-ignore", "-q", "--", "./"+filepath.ToSlash(rest))
	switch {
	case err == nil:
		return starlark.True
	case git.SaidNo(err):
		return starlark.False
	}
	return starlark.None
}

// existingFolder splits path at the deepest folder above it that exists.
func existingFolder(path string) (dir, rest string) {
	dir, rest = filepath.Dir(path), filepath.Base(path)
	for dir != filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			break
		}
		dir, rest = filepath.Dir(dir), filepath.Join(filepath.Base(dir), rest)
	}
	return dir, rest
}
