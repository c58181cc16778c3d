package checkpoint

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/focus-guard/focus-guard/internal/secret"
)

const onWindows = runtime.GOOS == "windows"

var testPolicy = Policy{
	MaxFiles: 1 << 20, MaxBytes: 1 << 30, Recheck: time.Hour,
	Coverage:    Coverage{FileBytes: 1 << 20, LongestCall: time.Minute, Regenerable: []string{"node_modules"}},
	TargetBytes: 2 << 20, CallFiles: 1000, CallBytes: 1 << 30,
	StoreBytes: 1 << 32, KeepTasks: 50, KeepFor: time.Hour, RegenerableFiles: 5,
	SecretNames:  []string{".env", "*.{pem,key}"},
	SecretShapes: []secret.Shape{{Hints: []string{"token_"}, Pattern: `token_\d{6}`}},
}

type failer interface {
	Helper()
	Fatal(...any)
	Fatalf(string, ...any)
}

// site is a workspace and a home to try things in.
type site struct {
	*Store
	t     failer
	tasks int
}

func needGit(t testing.TB) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
}

func newSite(t testing.TB, files map[string]string) *site {
	needGit(t)
	s := siteIn(t, t.TempDir())
	s.write(files)
	return s
}

func siteIn(t failer, dir string) *site {
	dir, err := filepath.EvalSymlinks(dir)
	s := &site{t: t, Store: Open(filepath.Join(dir, "guard"), filepath.Join(dir, "home"), filepath.Join(dir, "work"), testPolicy)}
	s.must(err)
	s.must(os.MkdirAll(s.workspace, 0o755))
	return s
}

func (s *site) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *site) at(name string) string { return filepath.ToSlash(filepath.Join(s.workspace, name)) }

func (s *site) write(files map[string]string) {
	for name, content := range files {
		s.must(os.MkdirAll(filepath.Dir(s.at(name)), 0o755))
		s.must(os.WriteFile(s.at(name), []byte(content), 0o644))
	}
}

func (s *site) remove(names ...string) {
	for _, name := range names {
		s.must(os.RemoveAll(s.at(name)))
	}
}

func (s *site) read(name string) string {
	content, err := os.ReadFile(s.at(name))
	if err != nil {
		return "(missing)"
	}
	return string(content)
}

func (s *site) want(files map[string]string) {
	s.t.Helper()
	for name, want := range files {
		if got := s.read(name); got != want {
			s.t.Fatalf("%s holds %.80q, want %.80q", name, got, want)
		}
	}
}

// run runs the person's git.
func (s *site) run(dir string, args ...string) {
	s.t.Helper()
	command := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "gc.auto=0"}, args...)...)
	command.Dir = s.at(dir)
	command.Env = append(os.Environ(), "HOME="+s.userHome, "GIT_CONFIG_NOSYSTEM=1")
	if out, err := command.CombinedOutput(); err != nil {
		s.t.Fatalf("git %v: %v: %s", args, err, out)
	}
}

func (s *site) commit(dir string) {
	s.run(dir, "init", "-q")
	s.run(dir, "add", "-A")
	s.run(dir, "commit", "-qm", "All")
}

// tick lets a coarse file clock move on.
func tick() { time.Sleep(20 * time.Millisecond) }

func (s *site) newTask(session string) *Task {
	s.tasks++
	task, err := s.Task(fmt.Sprint("t", s.tasks))
	s.must(err)
	s.must(task.Start(Info{Session: session, Started: time.Now()}))
	return task
}

func (s *site) begin(session string) *Task {
	s.t.Helper()
	task := s.newTask(session)
	outcome, err := task.Checkpoint(context.Background(), s.workspace)
	if s.must(err); outcome.Problem != "" {
		s.t.Fatal(outcome.Problem)
	}
	return task
}

// call plays one call that has the effect of do, and names the targets.
func (s *site) call(task *Task, do func(), targets ...string) {
	for i, name := range targets {
		targets[i] = s.at(name)
	}
	_, err := task.Save(context.Background(), targets)
	s.must(err)
	s.must(task.Enter("call", Unknown, targets, nil))
	do()
	s.must(task.Leave("call"))
}

func (s *site) end(task *Task) *Task {
	_, _, err := task.Finish(context.Background(), true, false)
	s.must(err)
	return task
}

// do plays a whole task of one call.
func (s *site) do(do func(), targets ...string) *Task {
	tick()
	task := s.begin("session")
	s.call(task, do, targets...)
	return s.end(task)
}

// doWithoutCheckpoint plays a task whose one call names the whole workspace. It needs no git.
func (s *site) doWithoutCheckpoint(do func()) *Task {
	tick()
	task := s.newTask("session")
	s.call(task, do, ".")
	return s.end(task)
}

// eitherWay tries a test with a checkpoint, and with named targets and no git. Under Wine only the second can run.
func eitherWay(t *testing.T, test func(t *testing.T, play player)) {
	t.Run("checkpoint", func(t *testing.T) {
		needGit(t)
		test(t, func(s *site, do func()) *Task { return s.do(do) })
	})
	t.Run("without git", func(t *testing.T) {
		t.Setenv("PATH", t.TempDir())
		test(t, (*site).doWithoutCheckpoint)
	})
}

// player plays a whole task that has the effect of do.
type player func(s *site, do func()) *Task

// undo returns the undo as a task, and what it left as "path why" lines.
func (s *site) undo(task *Task) (*Task, string) {
	s.t.Helper()
	s.tasks++
	done, err := task.Undo(context.Background(), fmt.Sprint("u", s.tasks), time.Now(), nil)
	if s.must(err); len(done.Failures) > 0 {
		s.t.Fatal(done.Failures)
	}
	var left []string
	for _, item := range done.Left {
		left = append(left, strings.TrimPrefix(string(item.Path), s.workspace+"/")+" "+string(item.Why))
	}
	return &Task{s.Store, done.ID}, strings.Join(left, "\n")
}

func (s *site) undoLeaving(task *Task, want ...string) *Task {
	s.t.Helper()
	undone, left := s.undo(task)
	if left != strings.Join(want, "\n") {
		s.t.Fatalf("the undo left %q, want %q", left, want)
	}
	return undone
}

// picture describes all below a folder. With stamps, merely touching a file changes it.
func (s *site) picture(dir string, stamps bool) map[string]string {
	picture := map[string]string{}
	s.must(filepath.WalkDir(s.at(dir), func(name string, _ fs.DirEntry, err error) error {
		e := lstat(name)
		var content []byte
		if err == nil && e.hasContent() {
			content, err = contentOf(name, e)
		}
		if picture[name] = fmt.Sprintf("%d %v %q", e.Kind, e.Mode, content); stamps {
			picture[name] += fmt.Sprint(e.Changed, e.Modified, e.Inode)
		}
		return err
	}))
	return picture
}

func (s *site) wantPicture(got, want map[string]string) {
	s.t.Helper()
	for _, names := range []map[string]string{got, want} {
		for name := range names {
			if got[name] != want[name] {
				s.t.Fatalf("%q is %.100s, want %.100s", name, got[name], want[name])
			}
		}
	}
}

// stored returns all the content in the store, unpacked.
func (s *site) stored() string {
	all, err := s.git(context.Background(), "cat-file", "--batch-all-objects", "--batch").Output()
	s.must(err)
	return string(all) + fmt.Sprint(s.picture("../guard", false))
}
