//go:build unix

package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/focus-guard/focus-guard/internal/filelock"
)

// expectOnlyGates checks the outcome of state that cannot be kept, in a session
// that was granted git push.
func (p place) expectOnlyGates(hook func([]byte) outcome, cause string) {
	p.Helper()
	unread := filepath.Join(p.workspace, "unread.txt")
	blind := p.before("s", "Edit", fields{"file_path": unread, "old_string": "old", "new_string": "new"})
	checks := []func(){
		func() { p.expect(hook(p.shell("s", "git push")), denied, cause) },
		func() { p.expect(hook(p.shell("s", "rm -rf /")), denied, "Red line") },
		func() { p.expect(hook(blind), passed, "systemMessage", cause) },
		func() {
			if got := hook(p.closing("s", "[appeal] nothing named")); got.status != passed || strings.Contains(got.said, `"block"`) {
				p.Errorf("a stop was sent back: %s", got.said)
			}
		},
	}
	together(len(checks), func(i int) { checks[i]() })
}

func grantedPlace(t *testing.T) place {
	t.Parallel()
	p := newPlace(t)
	p.file("unread.txt", "old")
	p.grant("s", "git push")
	return p
}

func (p place) guardFiles(pattern string) []string {
	paths, _ := filepath.Glob(filepath.Join(p.home, ".focus-guard", pattern))
	if len(paths) == 0 {
		p.Fatalf("nothing matches %s", pattern)
	}
	return paths
}

func TestFullDisk(t *testing.T) {
	p := grantedPlace(t)
	// With this limit every write to a file fails, as it does on a full disk.
	p.expectOnlyGates(func(payload []byte) outcome { return p.hookUnder("ulimit -f 0", payload) }, "file too large")
	overwrite := p.before("s", "Write", fields{"file_path": filepath.Join(p.workspace, "unread.txt"), "content": "new"})
	p.expect(p.hookUnder("ulimit -f 0", overwrite), denied, "unread.txt")
	p.expect(p.hook(p.shell("s", "git push")), passed)
	p.expectAuditVerifies()
}

func TestReadOnlyDisk(t *testing.T) {
	p := grantedPlace(t)
	chmodAll := func(mode fs.FileMode) {
		filepath.WalkDir(p.root, func(path string, _ fs.DirEntry, _ error) error { return os.Chmod(path, mode) })
	}
	chmodAll(0o555)
	defer chmodAll(0o755)
	os.Chmod(filepath.Dir(p.root), 0o755)
	p.expectOnlyGates(func(payload []byte) outcome {
		hook := p.command(payload, fg, "hook")
		if os.Geteuid() == 0 { // whom no permission stops
			hook.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		}
		return run(hook)
	}, "permission denied")
}

func TestHeldLock(t *testing.T) {
	p := grantedPlace(t)
	release, err := filelock.Acquire(p.guardFiles("state/sessions/*/lock")[0])
	if err != nil {
		t.Fatal(err)
	}
	p.expectOnlyGates(func(payload []byte) outcome { return p.hook(payload) }, "for over 2s")
	release()
	p.expect(p.hook(p.shell("s", "git push")), passed)
}

func TestCorruptState(t *testing.T) {
	p := grantedPlace(t)
	state := p.guardFiles("state/sessions/*/state")[0]
	os.WriteFile(state, []byte("\x00garbage"), 0o600)
	p.expect(p.hook(p.shell("s", "git push")), denied, "set aside")
	if kept, _ := os.ReadFile(state + ".corrupt"); string(kept) != "\x00garbage" {
		t.Errorf("what was set aside is %q", kept)
	}
	p.expect(p.hook(p.shell("s", "ls")), passed)
	p.grant("s", "git push")
	p.expect(p.hook(p.shell("s", "git push")), passed)
}

func TestCorruptCache(t *testing.T) {
	p := grantedPlace(t)
	p.file("data/rows.csv", "a person's")
	cache := p.guardFiles("cache/*.pack")[0]
	intact, _ := os.ReadFile(cache)
	flipped := []byte(string(intact))
	for i := len(flipped) / 20; i < len(flipped); i += 37 {
		flipped[i] ^= 1
	}
	for _, damaged := range [][]byte{nil, intact[:len(intact)/2], flipped} {
		for command, status := range map[string]int{"rm -rf data": denied, "ls data": passed} {
			os.WriteFile(cache, damaged, 0o600)
			p.expect(p.hook(p.shell("s", command)), status)
			if mended, _ := os.ReadFile(cache); len(mended) != len(intact) || string(mended) == string(damaged) {
				t.Error("the cache was not rebuilt")
			}
		}
	}
}

// A host lets a call through if its hook is late, so the hook must give up first.
func TestAGateThatNeverFinishesDenies(t *testing.T) {
	t.Parallel()
	p := newPlace(t)
	p.file("slow/event.star", "def describe(ctx, event):\n    return [a for a in range(9999999) for b in range(9999999) if False]\n")
	p.expect(p.hook(p.shell("s", "rm -rf data"), "--no-builtin", "--rules", "slow"), denied, "event.star:2", "ran out of time")
	if p.audited("gate-failed") != 1 {
		t.Error("the log does not say why")
	}
}

func TestStrangeSessionIDs(t *testing.T) {
	t.Parallel()
	p := newPlace(t)
	for _, id := range []string{"../../../escaped", "/", "", strings.Repeat("long", 50_000), "会话 一", "a\x00b\n\t\"c", "CON"} {
		p.grant(id, "git push")
		p.expect(p.hook(p.shell(id+"x", "git push")), denied)
		p.expect(p.hook(p.shell(id, "git push")), passed)
	}
	for dir, want := range map[string]int{p.root: 2, p.home: 1, filepath.Join(p.home, ".focus-guard", "state"): 4} {
		if entries, _ := os.ReadDir(dir); len(entries) != want {
			t.Errorf("%s holds %v", dir, entries)
		}
	}
	p.expectAuditVerifies()
}

func TestStrangePaths(t *testing.T) {
	t.Parallel()
	p := newPlace(t)
	outside := filepath.Join(p.root, "outside.txt")
	os.WriteFile(outside, []byte("private words"), 0o644)
	for name, target := range map[string]string{"link": outside, "loop": "loop", "zero": "/dev/zero"} {
		os.Symlink(target, filepath.Join(p.workspace, name))
	}
	syscall.Mkfifo(filepath.Join(p.workspace, "fifo"), 0o644)
	p.file("中文 目录/文件|一.txt", "text")
	p.hook(p.start("s"))
	for _, path := range []string{"fifo", "link", "loop", "zero", "../outside.txt", "中文 目录/文件|一.txt", strings.Repeat("deep/", 5000), "nul\x00", "."} {
		args, quoted := fields{"file_path": path}, "'"+path+"'"
		for _, payload := range [][]byte{
			p.prompt("s", "look at the next file"), p.before("s", "Read", args), p.after("s", "Read", args, "text"),
			p.before("s", "Edit", args), p.after("s", "Edit", args, "done"),
			p.shell("s", "cat "+quoted+"; sh "+quoted), p.closing("s", "See "+path+":1"),
		} {
			// A hang would end in the engine's own time-out, which says so.
			if got := p.hook(payload); got.status == misused || got.status < 0 || strings.Contains(got.said, "out of time") || strings.Contains(got.said, "failed") {
				t.Errorf("%.40q: status %d, %.300s", path, got.status, got.said)
			}
		}
	}
	filepath.WalkDir(filepath.Join(p.workspace, ".ai"), func(path string, _ fs.DirEntry, _ error) error {
		if content, _ := os.ReadFile(path); strings.Contains(string(content), "private words") {
			t.Errorf("%s is a copy of a file outside the workspace", path)
		}
		return nil
	})
	if entries, _ := os.ReadDir(p.root); len(entries) != 3 {
		t.Errorf("the hook wrote outside its folders: %v", entries)
	}
}
