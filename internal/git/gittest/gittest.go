// Package gittest makes repositories for tests, with git as a person would run it.
package gittest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Repo is a checkout in a temporary folder.
type Repo struct {
	T   testing.TB
	Dir string
}

// New makes a repository on the branch main, and gives the test a home of its own.
func New(t testing.TB, initOptions ...string) Repo {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", home)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	Repo{t, home}.Write(".gitconfig", "[user]\nname = test\nemail = test@example.com\n[maintenance]\nauto = false\n")
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	repo := Repo{t, filepath.ToSlash(dir)}
	repo.Git(append([]string{"init", "-q", "-b", "main"}, initOptions...)...)
	return repo
}

// Try runs git, and returns all that it printed.
func (r Repo) Try(args ...string) (string, error) {
	command := exec.Command("git", args...)
	command.Dir = r.Dir
	printed, err := command.CombinedOutput()
	return strings.TrimRight(string(printed), "\n"), err
}

// Git is Try, and fails the test if git fails.
func (r Repo) Git(args ...string) string {
	r.T.Helper()
	printed, err := r.Try(args...)
	if err != nil {
		r.T.Fatalf("git %v: %v: %s", args, err, printed)
	}
	return printed
}

// Write makes or replaces a file.
func (r Repo) Write(name, content string) {
	r.T.Helper()
	path := filepath.Join(r.Dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		r.T.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		r.T.Fatal(err)
	}
}

// Commit writes a file and commits it alone.
func (r Repo) Commit(name, content string) {
	r.T.Helper()
	r.Write(name, content)
	r.Git("add", "--", name)
	r.Git("commit", "-qm", "Write "+name, "--", name)
}

// Read returns a file's content, or fallback if there is none.
func (r Repo) Read(name, fallback string) string {
	content, err := os.ReadFile(filepath.Join(r.Dir, name))
	if err != nil {
		return fallback
	}
	return string(content)
}
