package codex

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/gofrs/flock"
)

// Each descendant holds a lock of its own name for as long as it lives.
func descendants() []string {
	if runtime.GOOS == "linux" || runtime.GOOS == "windows" {
		return []string{"child", "session", "daemon", "bare-daemon"}
	}
	return []string{"child", "session", "daemon"}
}

func held(path string) bool {
	lock := flock.New(path)
	defer lock.Close()
	got, err := lock.TryLock()
	return err == nil && !got
}

// fakeFamily is a Codex that ignores SIGTERM, or one of its equally deaf descendants.
func fakeFamily(act string) int {
	signal.Ignore(syscall.SIGTERM)
	switch act {
	case "family", "family-and-exit":
		for _, name := range descendants() {
			startDescendant(name)
		}
		fmt.Println(`{"type":"turn.started"}`)
		if act == "family-and-exit" {
			return 0
		}
	case "fork-daemon", "fork-bare-daemon":
		child := fakeChild(act[len("fork-"):])
		if act == "fork-bare-daemon" {
			child.Env = child.Env[len(child.Env)-1:]
		}
		child.Start()
		return 0
	default:
		lock := flock.New(act)
		lock.Lock()
		defer lock.Close()
	}
	time.Sleep(2 * time.Minute)
	return 0
}

func startDescendant(name string) {
	child := fakeChild(name)
	if name == "daemon" || name == "bare-daemon" {
		child = fakeChild("fork-" + name)
	}
	if name != "child" {
		child.SysProcAttr = ownSession()
	}
	child.Start()
	for !held(name) {
		time.Sleep(5 * time.Millisecond)
	}
}

func TestNoDescendantOutlivesARun(t *testing.T) {
	for act, want := range map[string]string{"family": "aborted", "family-and-exit": "0"} {
		t.Run(act, func(t *testing.T) {
			job := fakeJob(t, act)
			bystander := fakeChild("bystander")
			bystander.Dir = job.Dir
			if err := bystander.Start(); err != nil {
				t.Fatal(err)
			}
			defer bystander.Wait()
			defer bystander.Process.Kill()

			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			if want == "aborted" {
				job.Progress = func(Step) { cancel() }
			}
			if result := Run(ctx, job); result.Code != want {
				t.Errorf("code %q, want %q", result.Code, want)
			}
			for _, name := range descendants() {
				path := filepath.Join(job.Dir, name)
				if _, err := os.Stat(path); err != nil || held(path) {
					t.Errorf("%s never started or is still alive (%v)", name, err)
				}
			}
			if !held(filepath.Join(job.Dir, "bystander")) {
				t.Error("a process that is no descendant was ended")
			}
		})
	}
}
