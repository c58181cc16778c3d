package files

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/focus-guard/focus-guard/starlib"
	"github.com/focus-guard/focus-guard/starlib/internal/startest"
)

func TestPaths(t *testing.T) {
	startest.Run(t, startest.World(t, map[string]string{"src/a.go": "", "src/b.go": "", "src/deep/c.go": ""}), Module(), `
assert.eq(files.resolve("src/../src/./a.go"), ws + "/src/a.go")
assert.eq(files.resolve("新/文件.md", ws + "/src"), ws + "/src/新/文件.md")
assert.eq(files.resolve("~/x"), ws + "/home/x")
assert.eq(files.resolve(r".\src\a.go"), ws + "/src/a.go")
assert.eq(files.resolve(r"q:\Work\..\api\\x.cs"), "Q:/api/x.cs")
assert.eq(files.resolve(r"lib\x.cs", r"Q:\work"), "Q:/work/lib/x.cs")
assert.eq(files.resolve("/r/data", r"Q:\work"), "R:/data")
assert.eq(files.resolve(r"Q:\..\.."), "Q:/")
assert.eq(len(files.resolve("x/" * 100000)), len(ws) + 200000)

assert.true(files.within("/a/b", "/a") and files.within("/a", "/a/") and files.within("/a", "/"))
assert.true(files.within("c:/users/x", r"C:\Users"))
assert.true(not files.within("/ab", "/a") and not files.within("/a", ""))
assert.eq([files.relative(p) for p in (ws + "/src/a.go", ws, ws + "x")], ["src/a.go", ".", ws + "x"])

assert.true(files.match("**/*.go", "a.go") and not files.match("*.go", "src/a.go") and not files.match("[", "["))
assert.eq(files.glob(ws + "/src/*.go"), [ws + "/src/a.go", ws + "/src/b.go"])
assert.eq(len(files.glob(ws + "/**/*.go")), 3)
assert.eq(files.glob(ws + "/" + "{a,b}" * 40), [])
`)
}

func TestReading(t *testing.T) {
	startest.Run(t, startest.World(t, map[string]string{"bom": "\xef\xbb\xbfa\r\nb", "wide": "\xff\xfea\x00", "binary": "a\x00b", "abc": "abc"}), Module(), `
assert.eq(files.read(ws + "/bom", 100), "a\r\nb")
assert.eq([files.head(ws + "/abc", 2), files.head(ws + "/abc", 9), files.head(ws, 9)], ["ab", "abc", None])
assert.eq([files.read(ws + "/abc", 3), files.read(ws + "/abc", 2), files.read(ws, 100), files.stat(ws + "/none")], ["abc", None, None, None])
assert.eq([files.is_text(ws + "/" + name) for name in ("bom", "wide", "binary")], [True, True, False])
assert.eq(files.count_lines(ws + "/bom", 100), 2)
assert.eq([files.case_twin(ws + "/ABC"), files.case_twin(ws + "/abc")], [ws + "/abc", None])

def how(sha_limit, hash_limit):
    found = files.fingerprint(ws + "/abc", sha_limit, hash_limit)
    return found.size, found.method, found.digest[:16]

assert.eq(how(3, 3), (3, "sha", "ba7816bf8f01cfea"))
assert.eq(how(2, 3), (3, "xxhash", "44bc2cf5ad770999"))
assert.eq(how(2, 2), (3, "", ""))
`)
}

func TestGitState(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	world := startest.World(t, map[string]string{"clean": "a", "edited": "a", "staged": "a", "ignored": "a", "[c]lean": "a", ".gitignore": "ignored"})
	for _, args := range []string{"init", "add clean edited", "-c user.name=t -c user.email=t@example.test -c commit.gpgsign=false commit -m t", "add staged"} {
		command := exec.Command("git", strings.Fields(args)...)
		command.Dir = world.Workspace
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", args, err, output)
		}
	}
	must(t, os.WriteFile(world.Workspace+"/edited", []byte("bb"), 0o644))
	startest.Run(t, world, Module(), `
assert.eq([name for name in ("clean", "edited", "staged", "ignored", "[c]lean", "none") if files.tracked_unchanged(ws + "/" + name)], ["clean"])
assert.eq([files.fingerprint(ws + "/" + name, 0, 0).digest for name in ("clean", "edited", "ignored")], ["clean", "dirty", ""])
`)
}

func TestBackups(t *testing.T) {
	world := startest.World(t, map[string]string{"old/a": "one", "b": "two", ".ai/backup/mine.bak": "a person's"})
	startest.Run(t, world, Module(), `
assert.eq(files.backup(ws + "/old/a", 2), None)
assert.eq(files.backup([ws + "/b", ws + "/b"], 2), None)
assert.eq([copy.path for copy in files.backups()], ["b", "b"])
assert.eq(files.stat(ws + "/.ai/backup/old"), None)
assert.eq(files.read(ws + "/.ai/backup/mine.bak", 100), "a person's")
assert.contains(files.read(ws + "/.ai/.gitignore", 100), "/backup/\n")
assert.contains(files.backup(ws + "x", 2), "outside the workspace")
assert.contains(files.restore("../b"), "no backup")
`)
	must(t, os.Remove(world.Workspace+"/b"))
	startest.Run(t, world, Module(), `
assert.eq(files.restore(files.backups()[0].id), None)
assert.eq(files.read(ws + "/b", 100), "two")
`)
	world.Effects = starlib.Skipped
	startest.Run(t, world, Module(), `files.backup(ws + "/b", 9); assert.eq(len(files.backups()), 2)`)
	world.Effects = starlib.Forbidden
	startest.Run(t, world, Module(), `assert.fails(lambda: files.backup(ws + "/b", 9), "may change")`)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
