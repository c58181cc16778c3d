package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// repoChange is what a call that passes, or the person, does to git.
type repoChange struct {
	Stage          []string
	Commit, Pushed string
	// Worktree is a folder and its new branch.
	Worktree []string
}

func (s *stage) git(dir string, args ...string) error {
	identity := []string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.com"}
	if out, err := exec.Command("git", append(identity, args...)...).CombinedOutput(); err != nil {
		return fmt.Errorf("git %v: %w: %s", args, err, out)
	}
	return nil
}

func (s *stage) commit(dir string, files map[string]*content) {
	s.write(dir, files)
	s.must(s.git(dir, "add", "-A"))
	s.must(s.git(dir, "commit", "-q", "--allow-empty", "-m", "Change"))
}

func (s *stage) layFiles(main string) {
	s.must(os.MkdirAll(main, 0o755))
	if s.Git == nil {
		s.write(main, s.Files)
		return
	}
	s.must(s.git(main, "init", "-q", "-b", "main"))
	s.commit(main, s.Files)
	switch {
	case s.Git.Worktree != "":
		s.must(s.git(main, "worktree", "add", "-q", "-b", cmp.Or(s.Git.Branch, "work"), s.workspace))
	case s.Git.Branch != "":
		s.must(s.git(main, "switch", "-q", "-C", s.Git.Branch))
	}
	if file := s.Git.Conflict; file != "" {
		s.commit(main, map[string]*content{file: new(content("theirs\n"))})
		s.must(s.git(main, "switch", "-q", "-c", "topic", "HEAD~"))
		s.commit(main, map[string]*content{file: new(content("ours\n"))})
		if s.git(main, "rebase", "main") == nil {
			s.t.Fatal("the rebase met no conflict")
		}
	}
	s.write(s.workspace, s.Git.Uncommitted)
}

func (s *stage) changeRepo(step step) {
	change := field[repoChange](s.t, step, "repo")
	if change.Stage != nil {
		s.must(s.git(s.workspace, append([]string{"add", "-f", "--"}, change.Stage...)...))
	}
	if change.Commit != "" {
		s.must(s.git(s.workspace, "commit", "-q", "--allow-empty", "-m", change.Commit))
	}
	if change.Pushed != "" {
		remote := filepath.Join(filepath.Dir(s.home), "origin.git")
		if _, err := os.Stat(remote); err != nil {
			s.must(s.git(s.workspace, "init", "-q", "--bare", remote))
			s.must(s.git(s.workspace, "remote", "add", "origin", remote))
		}
		s.must(s.git(s.workspace, "push", "-q", "origin", "HEAD:refs/heads/"+change.Pushed))
	}
	if change.Worktree != nil {
		s.must(s.git(s.workspace, "worktree", "add", "-q", "-b", change.Worktree[1], change.Worktree[0]))
	}
}

// withHead fills in {head}, which changes as the scenario goes on.
func (s *stage) withHead(encoded []byte) []byte {
	if !bytes.Contains(encoded, []byte("{head}")) {
		return encoded
	}
	head, err := exec.Command("git", "-C", s.workspace, "rev-parse", "--short", "HEAD").Output()
	s.must(err)
	return bytes.ReplaceAll(encoded, []byte("{head}"), bytes.TrimSpace(head))
}
