package demo

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/focus-guard/focus-guard/internal/git"
)

// stage is a project and a home of their own, so that none of the person's settings or files take part.
type stage struct {
	ctx  context.Context
	root string
}

type event = map[string]any

func newStage(ctx context.Context) (*stage, error) {
	root, err := os.MkdirTemp("", "focus-guard-demo-")
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	return &stage{ctx, root}, err
}

func (s *stage) path(name string) string { return filepath.Join(s.root, "shop", name) }

func (s *stage) read(name string) string {
	content, _ := os.ReadFile(s.path(name))
	return string(content)
}

func (s *stage) write(files map[string]string) (err error) {
	for name, content := range files {
		path := s.path(name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644))
	}
	return err
}

func (s *stage) layOut(committed, uncommitted map[string]string) error {
	if err := s.write(committed); err != nil {
		return err
	}
	for _, args := range [][]string{{"init", "-q"}, {"add", "-A"}, {"commit", "-q", "-m", "Start"}} {
		identity := []string{"-c", "user.name=demo", "-c", "user.email=demo@example.com"}
		if err := s.run(git.Command(s.ctx, s.path(""), append(identity, args...)...)); err != nil {
			return fmt.Errorf("the demo needs git: %w", err)
		}
	}
	return s.write(uncommitted)
}

func (s *stage) run(cmd *exec.Cmd) error {
	var errs strings.Builder
	cmd.Dir, cmd.Stderr = s.path(""), &errs
	cmd.Env = []string{"HOME=" + s.root, "USERPROFILE=" + s.root, "GIT_CONFIG_NOSYSTEM=1"}
	for _, name := range []string{"PATH", "PATHEXT", "SYSTEMROOT", "TZ"} {
		cmd.Env = append(cmd.Env, name+"="+os.Getenv(name))
	}
	err := cmd.Run()
	if err != nil && errs.Len() > 0 {
		err = fmt.Errorf("%w: %s", err, strings.TrimSpace(errs.String()))
	}
	return err
}

// guard starts this program again, as a host or a person would.
func (s *stage) guard(input string, out io.Writer, args ...string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(s.ctx, self, args...)
	cmd.Stdin, cmd.Stdout = strings.NewReader(input), out
	return s.run(cmd)
}

func (s *stage) hook(e event) (string, error) {
	e["session_id"], e["cwd"] = "demo", s.path("")
	payload, _ := json.Marshal(e) // only strings and flags
	var answer strings.Builder
	err := s.guard(string(payload), &answer, "hook", "--host", "claude", "--json")
	return answer.String(), err
}
