package env

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"go.starlark.net/starlark"

	"github.com/focus-guard/focus-guard/starlib/internal/startest"
)

func TestEnv(t *testing.T) {
	program := "bin/rg"
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	world := startest.World(t, map[string]string{program: "", "bin/notes": "", "bin/fd/keep": ""})
	if err := os.Chmod(filepath.Join(world.Workspace, program), 0o755); err != nil {
		t.Fatal(err)
	}
	world.Getenv = func(name string) string { return map[string]string{"PATH": world.Workspace + "/bin"}[name] }
	world.Environ = func() []string { return []string{"PATH=a=b", "EMPTY=", `=C:=C:\`} }
	_, err := os.Stat(world.Workspace + "/BIN")
	startest.Run(t, world, Module(), fmt.Sprintf(`
assert.eq([env.get("PATH"), env.get("HOME")], [ws + "/bin", ""])
assert.eq(list(env.names()), ["EMPTY", "PATH"])
assert.eq([env.which(name) for name in ("rg", "notes", "fd", "go")], [ws + "/%s", None, None, None])
assert.eq(env.ignores_case(ws + "/bin"), %s)
`, program, starlark.Bool(err == nil)))
}
