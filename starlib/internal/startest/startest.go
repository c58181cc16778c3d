// Package startest runs Starlark against one module, for that module's tests.
package startest

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/starlarktest"
	"go.starlark.net/syntax"

	"github.com/focus-guard/focus-guard/starlib"
)

// World returns a world whose workspace is a new folder with these files.
func World(t testing.TB, files map[string]string) *starlib.World {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	dir = filepath.ToSlash(dir)
	return &starlib.World{
		Workspace: dir, Cwd: dir, UserHome: dir + "/home", Now: time.Now(), Getenv: os.Getenv, Effects: starlib.Applied,
	}
}

// Run runs source, which sees the module, assert, and the workspace as ws.
func Run(t testing.TB, world *starlib.World, module *starlarkstruct.Module, source string) {
	t.Helper()
	assert, err := starlarktest.LoadAssertModule()
	if err != nil {
		t.Fatal(err)
	}
	thread := &starlark.Thread{}
	starlarktest.SetReporter(thread, t)
	world.Attach(thread)
	workspace := starlark.String(world.Workspace)
	predeclared := starlark.StringDict{module.Name: module, "assert": assert["assert"], "ws": workspace}
	options := &syntax.FileOptions{TopLevelControl: true}
	if _, err := starlark.ExecFileOptions(options, thread, t.Name(), source, predeclared); err != nil {
		t.Error(err)
	}
}
