//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// fakeGo prints its arguments, and fails if they are $FAILING.
const fakeGo = `#!/bin/sh
echo "$*$GIT_DIR"
[ "$*" != "$FAILING" ]
`

func TestPrePushHookNeedsTestsAndEvalToPass(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	hook, _ := filepath.Abs("../../.githooks/pre-push")
	bin := t.TempDir()
	if err := os.WriteFile(filepath.Join(bin, "go"), []byte(fakeGo), 0o755); err != nil {
		t.Fatal(err)
	}
	const tests, eval, record = "test -short ./...", "run ./cmd/fg eval", "run .githooks/record.go "
	for failing, want := range map[string]string{
		"":    tests + "\n" + eval + "\n" + record + "passed\n",
		tests: tests + "\n" + record + "failed\n",
		eval:  tests + "\n" + eval + "\n" + record + "failed\n",
	} {
		cmd := exec.Command(hook)
		cmd.Dir = bin
		cmd.Env = []string{"PATH=" + bin + ":" + os.Getenv("PATH"), "GIT_DIR=.git", "FAILING=" + failing}
		if got, err := cmd.Output(); string(got) != want || (err == nil) != (failing == "") {
			t.Errorf("with %q failing, it ran %q and ended with %v", failing, got, err)
		}
	}
}
