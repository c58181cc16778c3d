package codex

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"time"
)

// drainTime bounds the wait for output once all known descendants are dead.
const drainTime = 3 * time.Second

// process is one start of the Codex program.
type process struct {
	program        string
	args           []string
	dir            string
	stdin          io.Reader
	stdout, stderr io.Writer
}

// run returns a Result's Code, once the process and all its descendants are
// gone and their output is read. An error means that it never started.
func (p process) run(ctx context.Context) (string, error) {
	if ctx.Err() != nil {
		return endingOf(ctx), nil
	}
	cmd, err := command(p.program, p.args)
	if err != nil {
		return string(notStarted), err
	}
	cmd.Dir = p.dir
	cmd.Env = append(cmd.Environ(), "NO_COLOR=1", "CI=1")

	var streams pipes
	defer streams.drain()
	if err := streams.connect(cmd, p); err != nil {
		return string(notStarted), err
	}
	family, exited, err := launch(cmd)
	if err != nil {
		return string(notStarted), err
	}
	select {
	case <-exited:
		family.end()
		return exitCode(cmd.ProcessState), nil
	case <-ctx.Done():
		family.end()
		return endingOf(ctx), nil
	}
}

// launch starts and reaps cmd on one thread, because Linux sends a child its
// parent-death signal when the thread that started it ends.
func launch(cmd *exec.Cmd) (f *family, exited chan struct{}, err error) {
	started, exited := make(chan error), make(chan struct{})
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(exited)
		var err error
		f, err = startFamily(cmd)
		started <- err
		if err == nil {
			_ = cmd.Wait() // The outcome is in cmd.ProcessState.
		}
	}()
	err = <-started
	return f, exited, err
}

func endingOf(ctx context.Context) string {
	if cause, ok := errors.AsType[ending](context.Cause(ctx)); ok {
		return string(cause)
	}
	return string(aborted)
}

// pipes carries a process's standard streams. With exec's own, Wait would not
// return while a descendant held one open, and the descendant is only ended then.
type pipes struct {
	ours, theirs []*os.File
	readers      sync.WaitGroup
}

func (s *pipes) connect(cmd *exec.Cmd, p process) (err error) {
	if cmd.Stdin, err = s.feed(p.stdin); err != nil {
		return err
	}
	if cmd.Stdout, err = s.collect(p.stdout); err != nil {
		return err
	}
	cmd.Stderr, err = s.collect(p.stderr)
	return err
}

func (s *pipes) feed(from io.Reader) (*os.File, error) {
	theirs, ours, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	s.ours, s.theirs = append(s.ours, ours), append(s.theirs, theirs)
	go func() {
		_, _ = io.Copy(ours, from) // A process that reads nothing says why on stderr.
		ours.Close()
	}()
	return theirs, nil
}

func (s *pipes) collect(into io.Writer) (*os.File, error) {
	ours, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	s.ours, s.theirs = append(s.ours, ours), append(s.theirs, theirs)
	s.readers.Go(func() { _, _ = io.Copy(into, ours) })
	return theirs, nil
}

func (s *pipes) drain() {
	closeAll(s.theirs)
	giveUp := time.AfterFunc(drainTime, func() { closeAll(s.ours) })
	s.readers.Wait()
	giveUp.Stop()
	closeAll(s.ours)
}

func closeAll(files []*os.File) {
	for _, file := range files {
		file.Close()
	}
}
