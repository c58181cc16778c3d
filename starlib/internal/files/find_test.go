package files

import (
	"os/exec"
	"testing"

	"github.com/focus-guard/focus-guard/internal/git"
	"github.com/focus-guard/focus-guard/starlib/internal/startest"
)

func TestFind(t *testing.T) {
	startest.Run(t, startest.World(t, map[string]string{"z.KEY": "", "a/b/c.key": "", "a/c.go": "", "a/vendor/d.key": ""}), Module(), `
assert.eq(files.find(ws, "*.key", skip = ["vendor"]), [ws + "/z.KEY", ws + "/a/b/c.key"])
assert.eq(len(files.find(ws + "/a", ["*.key", "*.go"])), 3)
assert.eq([files.find(ws + "/none", "*"), files.find(ws + "/z.KEY", "*")], [[], []])
`)
}

func TestIgnored(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	world := startest.World(t, map[string]string{".gitignore": "*.log\nout/\n", "kept.log": ""})
	startest.Run(t, world, Module(), `assert.eq(files.ignored(ws + "/a.log"), None)`)
	for _, args := range [][]string{{"init"}, {"add", "-f", "kept.log"}} {
		if _, err := git.Run(t.Context(), world.Workspace, args...); err != nil {
			t.Fatal(err)
		}
	}
	startest.Run(t, world, Module(), `
assert.eq([files.ignored(ws + name) for name in ("/a.log", "/out/new/a.go", "/:a.log")], [True] * 3)
assert.eq([files.ignored(ws + name) for name in ("/a.go", "/new/a.go", "/kept.log")], [False] * 3)
`)
}
