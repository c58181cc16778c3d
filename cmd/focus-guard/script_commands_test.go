package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/audit"
)

// hostCommands let a script play a host. testscripts/README.md describes them.
var hostCommands = map[string]func(*testscript.TestScript, bool, []string){
	"use":    use,
	"clock":  clock,
	"start":  play((*speaker).start),
	"prompt": play((*speaker).prompt),
	"close":  play((*speaker).stop),
	"escape": play((*speaker).interrupt),
	"pre":    play((*speaker).pre),
	"post":   play((*speaker).post),
	"call":   call,
	"sh":     inShell(play((*speaker).pre)),
	"ran":    inShell(call),
}

type speakerKey struct{}

func speakerOf(ts *testscript.TestScript) *speaker { return ts.Value(speakerKey{}).(*speaker) }

func use(ts *testscript.TestScript, _ bool, args []string) {
	s := speakerOf(ts)
	s.host, s.settings = args[0], map[string]string{}
	for _, arg := range args[1:] {
		key, value, _ := strings.Cut(arg, "=")
		s.settings[key] = value
	}
}

func clock(ts *testscript.TestScript, _ bool, args []string) {
	if moment, err := time.Parse(time.RFC3339, args[0]); err == nil {
		ts.Setenv(clockVariable, time.Until(moment).String())
		return
	}
	ahead, _ := time.ParseDuration(ts.Getenv(clockVariable))
	step, err := time.ParseDuration(args[0])
	ts.Check(err)
	ts.Setenv(clockVariable, (ahead + step).String())
}

func call(ts *testscript.TestScript, negated bool, args []string) {
	play((*speaker).pre)(ts, negated, args)
	if !negated {
		play((*speaker).post)(ts, false, args)
	}
}

func inShell(command func(*testscript.TestScript, bool, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		tool := "Bash"
		if strings.HasPrefix(speakerOf(ts).host, "dsh") {
			tool = "bash"
		}
		command(ts, negated, append([]string{tool, "command=" + args[0]}, args[1:]...))
	}
}

// play sends an event to fg hook. A negated one must be denied or sent back,
// and any other must pass with no rule failing.
func play(event func(*speaker, *testscript.TestScript, []string) payload) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		s := speakerOf(ts)
		encoded, err := json.Marshal(event(s, ts, args))
		ts.Check(err)
		got := s.send(ts, encoded)
		findLog(ts)
		refused := got.Status == 2 || strings.Contains(got.Stdout, `"decision":"block"`)
		answer := got.Stdout + got.Stderr
		switch {
		case got.Status != 0 && !refused:
			ts.Fatalf("the hook failed with status %d", got.Status)
		case refused && !negated:
			ts.Fatalf("unexpected refusal")
		case !refused && negated:
			ts.Fatalf("unexpected pass")
		case s.settings["faults"] == "" && reportsFault(answer):
			ts.Fatalf("a rule failed; say `use HOST faults=expected` if the script means it to")
		}
	}
}

// findLog sets $LOG and $BACKUPS to where the guard keeps those of the current workspace.
func findLog(ts *testscript.TestScript) {
	workspace := engine.Workspace(ts.MkAbs("."))
	root := workspace
	owners, _ := filepath.Glob(filepath.Join(ts.Getenv("HOME"), ".focus-guard", "workspaces", "*", "workspace"))
	for _, owner := range owners {
		if text, _ := os.ReadFile(owner); string(text) == workspace {
			root = filepath.Dir(owner)
		}
	}
	ts.Setenv("LOG", audit.Path(root))
	ts.Setenv("BACKUPS", filepath.Join(root, ".ai", "backup"))
}

type hookAnswer struct {
	Status         int
	Stdout, Stderr string
}

func (s *speaker) send(ts *testscript.TestScript, payload []byte) hookAnswer {
	flags := append([]string{"--host", s.host}, strings.Fields(s.settings["flags"])...)
	if s.server != nil {
		return s.server.send(ts, flags, payload)
	}
	path := filepath.Join(s.scratch, "payload.json")
	ts.Check(os.WriteFile(path, payload, 0o600))
	ts.Setenv(stdinVariable, path)
	err := ts.Exec("fg", append([]string{"hook"}, flags...)...)
	ts.Setenv(stdinVariable, "")

	answer := hookAnswer{Stdout: ts.ReadFile("stdout"), Stderr: ts.ReadFile("stderr")}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		answer.Status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	return answer
}

func reportsFault(answer string) bool {
	for _, sign := range []string{
		"failed and was skipped", "could not be checked", "passed unchecked", "do not load", "rules failed",
	} {
		if strings.Contains(answer, sign) {
			return true
		}
	}
	return false
}
