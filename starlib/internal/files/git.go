package files

import (
	"context"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/internal/checkout"
	"github.com/focus-guard/focus-guard/starlib"
)

const gitPatience = 1500 * time.Millisecond

func trackedUnchanged(w *starlib.World, unpack starlib.Unpack) (starlark.Value, error) {
	var path string
	if err := unpack("path", &path); err != nil {
		return nil, err
	}
	isClean := func() (starlark.Value, error) { return starlark.Bool(gitState(path) == "clean"), nil }
	return w.Unlocked("tracked "+path, isClean)
}

// gitState is "clean" or "dirty" for a file that git tracks, and otherwise "".
func gitState(path string) string {
	ctx, cancel := context.WithTimeout(context.Background(), gitPatience)
	defer cancel()
	files, err := checkout.Status(ctx, filepath.Dir(path), []string{":(literal)" + filepath.Base(path)}, false)
	if err != nil || len(files) != 1 {
		return ""
	}
	switch slices.Collect(maps.Values(files))[0].State {
	case checkout.Hidden:
		return ""
	case checkout.Clean:
		return "clean"
	}
	return "dirty"
}

// gitIn runs git in dir. Neither the environment nor the repository's file
// monitor gets to name a program for the hook to run.
func gitIn(ctx context.Context, dir string, args ...string) (string, error) {
	args = slices.Concat([]string{"--no-optional-locks", "-c", "core.fsmonitor=false"}, args)
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir = dir
	steersGit := func(variable string) bool { return strings.HasPrefix(variable, "GIT_") }
	command.Env = slices.DeleteFunc(os.Environ(), steersGit)
	command.WaitDelay = gitPatience / 10
	output, err := command.Output()
	return string(output), err
}
