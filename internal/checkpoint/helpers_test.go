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
)

const onWindows = runtime.GOOS == "windows"

var testPolicy = Policy{
	MaxFiles: 1 << 20, MaxBytes: 1 << 30, Recheck: time.Hour, Late: time.Hour,
	FileBytes: 1 << 20, Regenerable: []string{"node_modules"}, Skip: []string{".ai"},
	TargetBytes: 2 << 20, CallFiles: 1000, CallBytes: 1 << 30,
	StoreBytes: 1 << 32, KeepTasks: 50, KeepFor: time.Hour, RegenerableFiles: 5,
	SecretNames: []string{".env", "*.{pem,key}"},
}

type files = map[string]string

type failer interface {
	Helper()
	Fatal(...any)
	Fatalf(string, ...any)
}

// site is a workspace and a home to try things in.
type site struct {
	*Store
	t            failer
	tasks, calls int
}

func needGit(t testing.TB) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
}

func newSite(t testing.TB, files map[string]string) *site {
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
	if t, isTest := s.t.(testing.TB); isTest {
		needGit(t)
	}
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

// agent is a session with one task.
type agent struct {
	*site
	*Task
	session string
}

func (s *site) newTask(session string) *agent {
	s.tasks++
	task, err := s.Task(fmt.Sprint("t", s.tasks))
	s.must(err)
	return &agent{s, task, session}
}

func (s *site) all(names ...string) (paths []string) {
	for _, name := range names {
		paths = append(paths, s.at(name))
	}
	return paths
}

// shell is a call that may change anything, and tool one that changes only what it names.
func (s *site) shell(names ...string) Call {
	return Call{Reach: Any, Roots: []string{s.workspace}, Paths: s.all(names...)}
}

func (s *site) tool(names ...string) Call { return Call{Paths: s.all(names...)} }

// start opens a call's step, and returns what reports its result.
func (a *agent) start(call Call) (result func(), gaps []Left) {
	a.calls++
	call.ID = fmt.Sprint("call", a.calls)
	call.Key = call.ID
	begun, err := a.Begin(context.Background(), Info{Session: a.session, Started: time.Now()}, call)
	a.must(err)
	return func() {
		err := a.Task.End(context.Background(), a.session, call.ID, call.Key, 0)
		a.must(err)
	}, begun.Gaps
}

func (a *agent) call(call Call, do func()) *agent {
	result, _ := a.start(call)
	do()
	result()
	return a
}

func (a *agent) lapse(cause Cause) { a.must(a.Task.Lapse(context.Background(), a.session, cause)) }

// do plays a whole task of one shell call.
func (s *site) do(do func(), names ...string) *agent {
	return s.newTask("session").call(s.shell(names...), do)
}

func (s *site) spell(left []Left) string {
	var lines []string
	for _, item := range left {
		lines = append(lines, strings.TrimPrefix(string(item.Path), s.workspace+"/")+" "+string(item.Why))
	}
	return strings.Join(lines, "\n")
}

// take carries out a selection, and wants it to leave just these, as "path why".
func (a *agent) take(what Selection, want ...string) *agent {
	a.t.Helper()
	done, err := a.Undo(context.Background(), what, nil, "undo")
	if a.must(err); len(done.Failures) > 0 {
		a.t.Fatal(done.Failures)
	}
	if left := a.spell(done.Left); left != strings.Join(want, "\n") {
		a.t.Fatalf("%+v left %q, want %q", what, left, want)
	}
	return a
}

func (a *agent) undo(left ...string) *agent {
	a.t.Helper()
	return a.take(Selection{}, left...)
}

func (a *agent) redo(left ...string) *agent {
	a.t.Helper()
	return a.take(Selection{Redo: true}, left...)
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

// holds reports whether the vault has a content.
func (s *site) holds(content string) bool {
	v := s.openVault()
	defer v.close()
	id, err := v.identifyBytes([]byte(content))
	got, failure := v.content(id)
	return err == nil && failure == nil && string(got) == content
}
