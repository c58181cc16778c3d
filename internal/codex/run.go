package codex

import (
	"context"
	"errors"
	"strings"
	"time"
)

// Job is one task for Codex.
type Job struct {
	// Program is the Codex executable.
	Program string
	Dir     string
	// Sandbox is one of Codex's own mode names, such as "workspace-write".
	Sandbox string
	Task    string
	// Timeout is required, because Codex retries an unreachable provider for ever.
	Timeout time.Duration
	// MaxChars bounds each text of the Result.
	MaxChars int

	// Watch compares Dir before and after the run, except for the folders
	// that Unwatched names. Without it only patches count as changes.
	Watch     bool
	Unwatched []string
	// Guard, if set, is put in force for this run.
	Guard *Guard
	// Progress, if set, hears of each step, one at a time.
	Progress func(Step)
}

// Step is something that Codex reported while it worked.
type Step struct {
	// Kind is "started", "command", "patch", "tool", "message" or "warning".
	Kind string
	Text string
}

// Result is how a run ended.
type Result struct {
	// Code is the exit status, "signal:NAME", or the reason that the run was
	// ended or never began: "timeout", "aborted", "spawn-error", or for a
	// Guard "hooks-refused" or "hooks-silent".
	Code string `json:"code"`
	// Stdout is the beginning of Codex's last message, and Stderr the end of
	// its diagnostics.
	Stdout Excerpt `json:"stdout"`
	Stderr Excerpt `json:"stderr"`
	// Error is the last error that Codex or the system reported, if it failed.
	Error        string `json:"error"`
	Milliseconds int64  `json:"ms"`
	// Usage is nil unless the turn was completed.
	Usage *Usage `json:"usage"`
	// Changes lists the first 2,000 of ChangeCount files, by path.
	Changes     []Change `json:"changes"`
	ChangeCount int      `json:"change_count"`
	// PatchesOnly is set when Dir was too large to watch.
	PatchesOnly bool `json:"patches_only"`
}

// Usage counts the tokens of a run.
type Usage struct {
	Input       int64 `json:"input_tokens"`
	CachedInput int64 `json:"cached_input_tokens"`
	Output      int64 `json:"output_tokens"`
}

// ending is why a run was cut short. Its text is the Result's Code.
type ending string

func (e ending) Error() string { return string(e) }

const (
	timedOut     ending = "timeout"
	aborted      ending = "aborted"
	notStarted   ending = "spawn-error"
	hooksRefused ending = "hooks-refused"
	hooksSilent  ending = "hooks-silent"
)

// Run gives the task to `codex exec` and waits for the end. However it ends,
// and also when ctx is cancelled, whatever Codex started is ended too.
func Run(ctx context.Context, job Job) Result {
	began := time.Now()
	watched := watch(job)
	ctx, cancel := context.WithTimeoutCause(ctx, job.Timeout, timedOut)
	defer cancel()

	events := newTranscript(job)
	result := execute(ctx, job, events)
	watched.report(&result, events.patched)
	result.Milliseconds = time.Since(began).Milliseconds()
	return result
}

func execute(ctx context.Context, job Job, events *transcript) Result {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)

	args := []string{"exec", "-C", job.Dir, "-s", job.Sandbox, "--skip-git-repo-check", "--ephemeral",
		"--color", "never", "--json", "-c", `approval_policy="never"`}
	if job.Guard != nil {
		flags, err := job.Guard.flags(ctx, job.Program, job.Dir)
		if err != nil {
			return Result{Code: string(hooksRefused), Error: err.Error()}
		}
		args = append(args, flags...)
		// The hooks of a session's start and prompt run before the model is
		// asked, so they are overdue once it has answered.
		events.onFirstAnswer = func() {
			if !job.Guard.Heard() {
				end(hooksSilent)
			}
		}
	}

	stderr := &tail{limit: job.MaxChars}
	code, err := process{
		program: job.Program, args: append(args, "--", "-"), dir: job.Dir,
		stdin: strings.NewReader(job.Task), stdout: events, stderr: stderr,
	}.run(ctx)
	events.endLine()
	if code == "0" {
		events.answered()
	}
	if errors.Is(context.Cause(ctx), hooksSilent) {
		code = string(hooksSilent)
	}

	result := Result{Code: code, Stdout: events.answer(), Stderr: stderr.excerpt(), Usage: events.usage}
	if err != nil {
		result.Error = err.Error()
	} else if code != "0" {
		result.Error = events.lastError
	}
	return result
}
