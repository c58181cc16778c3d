package codexcmd

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/filelock"
)

// Switch does what the tool codex_switch or codex_danger does with args.
func Switch(a *app.App, caller engine.Caller, tool string, args map[string]any) (string, error) {
	guard := a.Engine()
	// The rules read the file and say what it becomes; the lock keeps the other switch from being lost.
	if err := os.MkdirAll(guard.Home(), 0o700); err != nil {
		return "", err
	}
	release, err := filelock.Acquire(filepath.Join(guard.Home(), "codex-switches.lock"))
	if err != nil {
		return "", err
	}
	defer release()

	var change struct{ Path, Content, Text string }
	if err := guard.Call(caller, tool, args, &change); err != nil {
		return "", err
	}
	if err := atomicfile.WriteInFolder(change.Path, []byte(change.Content), 0o600); err != nil {
		return "", fmt.Errorf("cannot save the switch: %w", err)
	}
	return change.Text, nil
}
