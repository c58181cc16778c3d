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

// Version 0.2.0 stored the files of v0.2.0.zip in this folder, at this time. They are
// an archive because some are binary, and they go back to the same place because a
// checkpoint and a standing permission belong to a path.
const (
	storedIn = "/tmp/focus-guard-0.2.0"
	storedAt = "2026-12-26T11:12:52Z"
)

func unpackStored(t *testing.T) {
	archive, err := zip.OpenReader("../../testscripts/formats/v0.2.0.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	os.RemoveAll(storedIn) // what a killed run left
	t.Cleanup(func() { os.RemoveAll(storedIn) })
	if err := os.CopyFS(storedIn, archive); err != nil {
		t.Fatal(err)
	}
}

func TestWhatVersion020StoredOpens(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the files were stored on Linux")
	}
	unpackStored(t)
	then, _ := time.Parse(time.RFC3339, storedAt)
	workspace := filepath.Join(storedIn, "ws")
	says := func(input, want string, args ...string) {
		t.Helper()
		command := exec.Command("focus-guard", args...)
		command.Dir, command.Stdin = workspace, strings.NewReader(input)
		clock := clockVariable + "=" + time.Until(then.Add(time.Minute)).String()
		command.Env = append(os.Environ(), "HOME="+storedIn+"/home", clock)
		if out, err := command.CombinedOutput(); err != nil || !strings.Contains(string(out), want) {
			t.Errorf("%v: want %q, got %v\n%s", args, want, err, out)
		}
	}
	holds := func(name, want string) {
		t.Helper()
		if got, err := os.ReadFile(filepath.Join(workspace, name)); string(got) != want {
			t.Errorf("%s holds %q, %v; want %q", name, got, err, want)
		}
	}

	says("", "git reset --hard", "status")
	says("", "is resumed", "resume")
	says("", "left-pad", "allow")
	says("", "decision  allow", "explain", "npm install -g left-pad")
	closing := `{"session_id":"stored","hook_event_name":"Stop","last_assistant_message":"All tests pass."}`
	says(closing, "`go test ./...` failed", "explain", "--payload", "-")
	says("", "Approved once", "approve")
	says("", "intact", "audit", "verify")

	says("", "Tidy the notes", "undo", "--list")
	says("", "Took back 2 files", "undo", "--yes")
	holds("notes.txt", "first version\n")
	holds("app.db", "rows\n")

	os.Remove(filepath.Join(workspace, "notes.txt"))
	says("", "Restored notes.txt", "restore", "notes.txt")
	holds("notes.txt", "first version\n")
}

func TestATaskThatVersion020BeganGoesOn(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the files were stored on Linux")
	}
	unpackStored(t)
	then, _ := time.Parse(time.RFC3339, storedAt)
	run := func(input string, args ...string) string {
		command := exec.Command("focus-guard", args...)
		command.Dir, command.Stdin = storedIn+"/ws", strings.NewReader(input)
		clock := clockVariable + "=" + time.Until(then.Add(time.Minute)).String()
		command.Env = append(os.Environ(), "HOME="+storedIn+"/home", clock)
		out, _ := command.CombinedOutput()
		return string(out)
	}
	run(`{"session_id":"stored","hook_event_name":"UserPromptSubmit","prompt":"y"}`, "hook", "--host", "claude")
	if status := run("", "status"); !strings.Contains(status, "“Tidy the notes") {
		t.Errorf("the task has lost its prompt:\n%s", status)
	}
}

// Version 0.2.0 listed a task's changes at its closing, which an interrupted task never had.
func TestAnInterruptedTaskOfVersion020Undoes(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the files were stored on Linux")
	}
	unpackStored(t)
	lists, _ := filepath.Glob(storedIn + "/home/.focus-guard/checkpoints/*/tasks/*/changes")
	if len(lists) != 1 || os.Remove(lists[0]) != nil {
		t.Fatalf("the archive has these lists: %q", lists)
	}
	command := exec.Command("focus-guard", "undo", "--yes")
	command.Dir, command.Env = storedIn+"/ws", append(os.Environ(), "HOME="+storedIn+"/home")
	out, err := command.CombinedOutput()
	// The other files were unpacked long after the task's calls, so they are not its work.
	rows, _ := os.ReadFile(storedIn + "/ws/app.db")
	if err != nil || string(rows) != "rows\n" || !strings.Contains(string(out), "notes.txt: changed, but not by this task") {
		t.Errorf("app.db holds %q, %v\n%s", rows, err, out)
	}
}

func TestATaskOfVersion020UndoesAfterANewOneOnTheSameFile(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the files were stored on Linux")
	}
	unpackStored(t)
	run := func(input string, args ...string) {
		command := exec.Command("focus-guard", args...)
		command.Dir, command.Env = storedIn+"/ws", append(os.Environ(), "HOME="+storedIn+"/home")
		command.Stdin = strings.NewReader(input)
		if out, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", args, err, out)
		}
	}
	const call = `","session_id":"new","cwd":"` + storedIn + `/ws","tool_name":"Bash","tool_input":{"command":"./again"}}`
	run(`{"hook_event_name":"PreToolUse`+call, "hook")
	os.WriteFile(storedIn+"/ws/notes.txt", []byte("third version\n"), 0o644)
	run(`{"hook_event_name":"PostToolUse`+call, "hook")
	run("", "undo", "--yes")
	run("", "undo", "--yes")
	if got, _ := os.ReadFile(storedIn + "/ws/notes.txt"); string(got) != "first version\n" {
		t.Errorf("notes.txt holds %q", got)
	}
}
