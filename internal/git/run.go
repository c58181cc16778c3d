// Package git is the only place that starts git. It never runs the person's
// filters, hooks or file monitor, and never reaches a remote.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// Error is git's refusal to do or to answer something.
type Error struct {
	Code int
	// Said is the first line that git wrote to its standard error.
	Said string
}

func (e *Error) Error() string {
	if e.Said == "" {
		return fmt.Sprintf("git ended with status %d", e.Code)
	}
	return "git: " + e.Said
}

// SaidNo reports whether err is the status 1 with which several commands answer a question.
func SaidNo(err error) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && refusal.Code == 1
}

// Installed reports whether there is a git to start.
func Installed() bool {
	_, err := exec.LookPath("git")
	return err == nil
}

// Run runs git in the person's folder dir, and returns what it printed.
// A command that may read working files or write refs needs the options of Quiet.
func Run(ctx context.Context, dir string, args ...string) (string, error) {
	return Output(ctx, Command(ctx, dir, args...))
}

// Command is Run's command, for a caller that gives it input or more environment.
func Command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	options := []string{"--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull}
	// Settings stay, since safe.directory is often given so, and the options above outrank them.
	command := start(ctx, dir, append(options, args...), "GIT_CONFIG_")
	// A git that is too old for the first of these obeys the second.
	command.Env = append(command.Env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none")
	return command
}

// Private is a command for a git directory of the guard's own. It sees none of the person's settings.
func Private(ctx context.Context, gitDir string, args ...string) *exec.Cmd {
	command := start(ctx, gitDir, args)
	command.Env = append(command.Env,
		"GIT_DIR="+gitDir, "HOME="+gitDir, "XDG_CONFIG_HOME="+gitDir, "GIT_CONFIG_NOSYSTEM=1",
	)
	return command
}

// start leaves out the variables that steer git, except those with a kept prefix.
func start(ctx context.Context, dir string, args []string, kept ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir = dir
	command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		begins := func(prefix string) bool { return strings.HasPrefix(variable, prefix) }
		return begins("GIT_") && !slices.ContainsFunc(kept, begins)
	})
	command.Stderr = &bytes.Buffer{}
	command.WaitDelay = 100 * time.Millisecond
	return command
}

// Output runs a command of this package, and returns what it printed.
func Output(ctx context.Context, command *exec.Cmd) (string, error) {
	printed, err := command.Output()
	return string(printed), explain(ctx, command, err)
}

// explain turns how a command of this package ended into an *Error, or into ctx's error.
func explain(ctx context.Context, command *exec.Cmd, err error) error {
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	exit, exited := errors.AsType[*exec.ExitError](err)
	if !exited {
		return err
	}
	said, _, _ := strings.Cut(strings.TrimSpace(command.Stderr.(*bytes.Buffer).String()), "\n")
	return &Error{Code: exit.ExitCode(), Said: strings.TrimPrefix(strings.TrimSpace(said), "fatal: ")}
}

// Quiet returns the options that switch off every filter and hook in dir's settings.
// Without them, status runs a filter on any file whose time has changed.
func Quiet(ctx context.Context, dir string) (options []string, err error) {
	keys, err := Run(ctx, dir, "config", "-z", "--name-only", "--get-regexp", `^filter\.|^hook\..*\.event$`)
	if SaidNo(err) {
		return nil, nil
	}
	for _, key := range Records(keys) {
		if strings.Contains(key, "=") {
			return nil, fmt.Errorf("git's setting %q cannot be switched off", key)
		}
		options = append(options, "-c", key+"=")
	}
	return options, err
}

// Records splits the output of a command that was given -z.
func Records(output string) []string {
	return strings.FieldsFunc(output, func(r rune) bool { return r == 0 })
}
