package codexcmd

import (
	"context"
	"crypto/rand"
	"runtime/debug"
	"strings"
	"time"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/codex"
)

// reader is whom a report is for. Only one is made, as each holds the whole output.
type reader string

const (
	model   reader = "model"
	person  reader = "person"
	program reader = "program"
)

// report is the outcome of a request to run a task.
type report struct {
	OK bool
	// A person gets Codex's last message as Answer and all else as Text. A
	// model gets everything as Text, and a program as Fields.
	Answer, Text string
	Fields       map[string]any
}

// plan is what the rules make of a request that they accept.
type plan struct {
	Program   string   `json:"program"`
	Dir       string   `json:"dir"`
	Sandbox   string   `json:"sandbox"`
	Task      string   `json:"task,omitempty"`
	Timeout   float64  `json:"timeout_sec"`
	MaxChars  int      `json:"max_chars"`
	Govern    bool     `json:"govern"`
	Watch     bool     `json:"watch"`
	Unwatched []string `json:"unwatched"`
	Warnings  []string `json:"warnings"`
}

// delegation is one run, as a subagent of its owner.
type delegation struct {
	engine *engine.Engine
	owner  engine.Caller

	Plan   plan   `json:"plan"`
	Agent  string `json:"agent"`
	Reader reader `json:"reader"`
	// Orphan is set when the owner's session was made for this run.
	Orphan bool          `json:"orphan"`
	Result *codex.Result `json:"result"`
}

// Run does what the codex_run tool does with args. progress may be nil.
func Run(ctx context.Context, a *app.App, caller engine.Caller, args map[string]any, progress func(string)) string {
	said := run(ctx, a, caller, args, progress, model)
	return strings.TrimSpace(said.Text + "\n" + said.Answer)
}

func run(
	ctx context.Context, a *app.App, caller engine.Caller, args map[string]any, progress func(string), to reader,
) report {
	id := strings.ToLower(rand.Text()[:8])
	d := &delegation{engine: a.Engine(), owner: caller, Agent: "codex-" + id, Reader: to}
	if err := d.engine.Call(caller, "codex_plan", args, &d.Plan); err != nil {
		return refusal(err)
	}
	job := d.Plan.job()
	d.Plan.Task = ""
	if d.Plan.Govern && caller.Session == "" {
		d.owner, d.Orphan = engine.Caller{Host: "codex", Session: "codex-run-" + id, Cwd: job.Dir}, true
	}
	var err error
	if job.Guard, err = d.begin(a); err != nil {
		return refusal(err)
	}

	debug.FreeOSMemory() // Compiling the rules may have taken much, and a run is long.
	reporter := startProgress(progress)
	job.Progress = reporter.step
	result := codex.Run(ctx, job)
	reporter.stop()
	d.Result = &result
	return d.end()
}

func (p plan) job() codex.Job {
	return codex.Job{
		Program: p.Program, Dir: p.Dir, Sandbox: p.Sandbox, Task: p.Task,
		Timeout: time.Duration(p.Timeout * float64(time.Second)), MaxChars: p.MaxChars,
		Watch: p.Watch, Unwatched: p.Unwatched,
	}
}

// begin enters the run in its owner's session, and returns its guard if it has one.
func (d *delegation) begin(a *app.App) (*codex.Guard, error) {
	// The owner's state may be kept elsewhere than ours.
	var stateDir string
	if err := d.engine.Call(d.owner, "codex_begin", d, &stateDir); err != nil || !d.Plan.Govern {
		return nil, err
	}
	command, err := d.hookCommand(stateDir, a.Rules)
	if err != nil {
		return nil, err
	}
	return &codex.Guard{Command: command, Replaces: d.isInstalledTwin, Heard: d.heard}, nil
}

func (d *delegation) heard() (heard bool) {
	return d.engine.Call(d.owner, "codex_heard", d, &heard) == nil && heard
}

func (d *delegation) end() (said report) {
	if err := d.engine.Call(d.owner, "codex_end", d, &said); err != nil {
		return d.unsettled(err)
	}
	last := lastRun{OK: said.OK, Code: d.Result.Code, Milliseconds: d.Result.Milliseconds, Sandbox: d.Plan.Sandbox}
	rememberRun(d.engine, last)
	return said
}

// unsettled saves what Codex said when the rules or the state broke meanwhile.
func (d *delegation) unsettled(err error) report {
	answer, code := d.Result.Stdout.Text, d.Result.Code
	problem := "Codex ended (" + code + "), but the run could not be settled: " + err.Error()
	fields := map[string]any{"ok": false, "code": code, "stdout": answer, "error": problem}
	return report{Answer: answer, Text: problem, Fields: fields}
}

func refusal(err error) report {
	return report{Text: err.Error(), Fields: map[string]any{"ok": false, "code": "refused", "error": err.Error()}}
}
