//go:build unix

package files

import (
	"os"
	"syscall"
	"testing"

	"github.com/focus-guard/focus-guard/starlib/internal/startest"
)

func TestLinks(t *testing.T) {
	world := startest.World(t, map[string]string{"real/deep/a": "a", "elsewhere/keep": "", ".ai/backup/keep": ""})
	for link, target := range map[string]string{"link": "real/deep", "dangling": "real/new", "loop": "loop", ".ai/backup/real": "../../elsewhere"} {
		must(t, os.Symlink(target, world.Workspace+"/"+link))
	}
	startest.Run(t, world, Module(), `
assert.eq(files.resolve("link/a"), ws + "/real/deep/a")
assert.eq(files.resolve("link/../b"), ws + "/real/b")
assert.eq(files.resolve("none/../link"), ws + "/real/deep")
assert.eq(files.resolve("link", follow = False), ws + "/link")
assert.eq(files.resolve("link/", follow = False), ws + "/real/deep")
assert.eq(files.resolve("dangling"), ws + "/real/new")
assert.eq(files.resolve("loop/x"), ws + "/loop/x")
assert.eq(files.resolve("/dev/stdout"), "/dev/stdout")
assert.true(files.stat(ws + "/link").is_link and files.stat(ws + "/link").is_dir)

assert.contains(files.backup(ws + "/link/a", 9), "behind a link")
assert.contains(files.backup(ws + "/real/deep/a", 9), "is a link")
assert.eq(files.glob(ws + "/elsewhere/*"), [ws + "/elsewhere/keep"])
`)
}

func TestPipesAndHugeFilesNeverBlock(t *testing.T) {
	world := startest.World(t, map[string]string{"huge": "", "a": "", ".ai/keep": ""})
	must(t, syscall.Mkfifo(world.Workspace+"/pipe", 0o600))
	must(t, syscall.Mkfifo(world.Workspace+"/.ai/.gitignore", 0o600))
	must(t, os.Truncate(world.Workspace+"/huge", 1<<30))
	startest.Run(t, world, Module(), `
pipe = ws + "/pipe"
assert.eq([files.read(pipe, 9), files.fingerprint(pipe, 9, 9), files.count_lines(pipe, 9), files.case_twin(pipe + "/x")], [None] * 4)
assert.true(not files.is_text(pipe) and not files.stat(pipe).is_file and not files.glob(pipe + "/*"))
assert.eq(files.read(ws + "/huge", 9), None)
assert.eq([len(files.head(ws + "/huge", 9)), files.head(pipe, 9)], [9, None])
assert.eq(files.fingerprint(ws + "/huge", 9, 99).size, 1 << 30)
assert.contains(files.backup(ws + "/a", 9), "not a regular file")
`)
}
