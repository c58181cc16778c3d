package main

import (
	"archive/zip"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

// A release stored the files of its archive in a folder of its name, at this time. They
// are an archive because some are binary, and they go back to the same place because a
// checkpoint and a standing permission belong to a path.
type release struct{ version, storedAt string }

var (
	version020 = release{"0.2.0", "2026-12-26T11:12:52Z"}
	version030 = release{"0.3.0", "2026-12-31T08:03:26Z"}
)

// stored is a release's home and workspace, unpacked.
type stored struct {
	*testing.T
	root string
	// clock is how far the guard's clock is set back, so that nothing has expired.
	clock string
}

func (r release) unpack(t *testing.T) stored {
	if runtime.GOOS != "linux" {
		t.Skip("the files were stored on Linux")
	}
	archive, err := zip.OpenReader("../../testscripts/formats/v" + r.version + ".zip")
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	root := "/tmp/focus-guard-" + r.version
	os.RemoveAll(root) // what a killed run left
	t.Cleanup(func() { os.RemoveAll(root) })
	if err := os.CopyFS(root, archive); err != nil {
		t.Fatal(err)
	}
	then, _ := time.Parse(time.RFC3339, r.storedAt)
	return stored{t, root, time.Until(then.Add(time.Minute)).String()}
}

func (s stored) path(name string) string { return filepath.Join(s.root, "ws", name) }

func (s stored) says(input, want string, args ...string) {
	s.Helper()
	command := exec.Command("focus-guard", args...)
	command.Dir, command.Stdin = s.path(""), strings.NewReader(input)
	command.Env = append(os.Environ(),
		"HOME="+s.root+"/home", clockVariable+"="+s.clock, cacheVariable+"="+builtinCache)
	if out, err := command.CombinedOutput(); err != nil || !strings.Contains(string(out), want) {
		s.Errorf("%v: want %q, got %v\n%s", args, want, err, out)
	}
}

func (s stored) holds(name, want string) {
	s.Helper()
	if got, err := os.ReadFile(s.path(name)); string(got) != want {
		s.Errorf("%s holds %q, %v; want %q", name, got, err, want)
	}
}

// opensWhole checks what every release's archive has: the same task, with a request that still waits.
func (s stored) opensWhole(request string) {
	s.says("", request, "status")
	s.says("", "is resumed", "resume")
	s.says("", "left-pad", "allow")
	s.says("", "decision  allow", "explain", "npm install -g left-pad")
	closing := `{"session_id":"stored","hook_event_name":"Stop","last_assistant_message":"All tests pass."}`
	s.says(closing, "`go test ./...` failed", "explain", "--payload", "-")
	s.says("", "Approved once", "approve")
	s.says("", "intact", "audit", "verify")

	s.says("", "Tidy the notes", "undo", "--list")
	s.says("", "Took back 2 files", "undo", "--yes")
	s.holds("notes.txt", "first version\n")
	s.holds("app.db", "rows\n")

	os.Remove(s.path("notes.txt"))
	s.says("", "Restored notes.txt", "restore", "notes.txt")
	s.holds("notes.txt", "first version\n")
}

func TestWhatVersion020StoredOpens(t *testing.T) { version020.unpack(t).opensWhole("git reset --hard") }

func TestWhatVersion030StoredOpens(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("its task made a commit")
	}
	s := version030.unpack(t)
	s.says("", "Don't touch the tests", "orders")
	s.says("", "decision  allow", "explain", "yarn install")
	s.says("", "git commit -am Tidy", "undo", "--steps")
	s.opensWhole("git push origin main")
	if out, _ := exec.Command("git", "-C", s.path(""), "log", "--format=%s").Output(); string(out) != "Start\n" {
		t.Errorf("the commits are %q", out)
	}
}

func TestATaskThatVersion020BeganGoesOn(t *testing.T) {
	s := version020.unpack(t)
	s.says(`{"session_id":"stored","hook_event_name":"UserPromptSubmit","prompt":"y"}`, "", "hook", "--host", "claude")
	s.says("", "“Tidy the notes", "status")
}

// Version 0.2.0 listed a task's changes at its closing, which an interrupted task never had.
func TestAnInterruptedTaskOfVersion020Undoes(t *testing.T) {
	s := version020.unpack(t)
	lists, _ := filepath.Glob(s.root + "/home/.focus-guard/checkpoints/*/tasks/*/changes")
	if len(lists) != 1 || os.Remove(lists[0]) != nil {
		t.Fatalf("the archive has these lists: %q", lists)
	}
	// The other files were unpacked long after the task's calls, so they are not its work.
	s.says("", "notes.txt: changed, but not by this task", "undo", "--yes")
	s.holds("app.db", "rows\n")
}

func TestATaskOfVersion020UndoesAfterANewOneOnTheSameFile(t *testing.T) {
	s := version020.unpack(t)
	call := `","session_id":"new","cwd":"` + s.path("") + `","tool_name":"Bash","tool_input":{"command":"./again"}}`
	s.says(`{"hook_event_name":"PreToolUse`+call, "", "hook")
	os.WriteFile(s.path("notes.txt"), []byte("third version\n"), 0o644)
	s.says(`{"hook_event_name":"PostToolUse`+call, "", "hook")
	s.says("", "", "undo", "--yes")
	s.says("", "", "undo", "--yes")
	s.holds("notes.txt", "first version\n")
}
