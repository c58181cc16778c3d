package codexcmd

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"time"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/codex"
)

// Status does what the codex_status tool does.
func Status(ctx context.Context, a *app.App, caller engine.Caller) (text string, err error) {
	guard := a.Engine()
	var path string
	if err := guard.Call(caller, "codex_program", nil, &path); err != nil {
		return "", err
	}
	facts := map[string]any{"last_run": recallRun(guard)}
	if path != "" {
		facts["installation"] = codex.Probe(ctx, path)
	}
	err = guard.Call(caller, "codex_status", facts, &text)
	return text, err
}

const lastRunVersion = 1

// lastRun is kept in a file, because each tool call may be a process of its own.
// It must never hold a task, a folder or any output.
type lastRun struct {
	Version      int    `json:"version"`
	At           string `json:"at"`
	OK           bool   `json:"ok"`
	Code         string `json:"code"`
	Milliseconds int64  `json:"ms"`
	Sandbox      string `json:"sandbox"`
}

func lastRunFile(guard *engine.Engine) string {
	return filepath.Join(guard.Home(), "codex-last-run.json")
}

// rememberRun may fail quietly: the record only serves the status.
func rememberRun(guard *engine.Engine, run lastRun) {
	run.Version, run.At = lastRunVersion, time.Now().UTC().Format(time.RFC3339)
	if encoded, err := json.Marshal(run); err == nil && guard.Home() != "" {
		_ = atomicfile.WriteInFolder(lastRunFile(guard), encoded, 0o600)
	}
}

func recallRun(guard *engine.Engine) *lastRun {
	var run lastRun
	encoded, _ := os.ReadFile(lastRunFile(guard))
	if json.Unmarshal(encoded, &run) != nil || run.Version != lastRunVersion {
		return nil
	}
	return &run
}
