//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// These tests start the real program, because what they are about is what
// happens to a process: races, kills, limits and its cost.
var binDir, fg string

func TestMain(m *testing.M) {
	binDir, _ = os.MkdirTemp("", "fg-test-")
	os.Chmod(binDir, 0o755)
	fg = filepath.Join(binDir, "fg")
	status := 1
	if err := goBuild(fg, "."); err != nil {
		fmt.Println(err)
	} else {
		status = m.Run()
	}
	os.RemoveAll(binDir)
	os.Exit(status)
}

func goBuild(output, source string) error {
	build := exec.Command("go", "build", "-o", output, source)
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("go build %s: %w\n%s", source, err, out)
	}
	return nil
}

// place is a home and a workspace of their own.
type place struct {
	testing.TB
	root, home, workspace string
	// server, if there is one, gets the events that would each start a hook.
	server func(payload []byte) outcome
}

func newPlace(t testing.TB) place {
	root, _ := filepath.EvalSymlinks(t.TempDir())
	p := place{t, root, filepath.Join(root, "home"), filepath.Join(root, "workspace"), nil}
	os.Mkdir(p.home, 0o755)
	p.file("README", "An empty workspace would get no case file.")
	return p
}

type fields = map[string]any

// payload is one of the host's own, with some fields replaced.
func (p place) payload(template, session string, changes fields) []byte {
	var event fields
	encoded, err := os.ReadFile("../internal/host/testdata/claude-code/" + template + ".json")
	if err == nil {
		err = json.Unmarshal(encoded, &event)
	}
	if err != nil {
		p.Fatal(err)
	}
	event["session_id"], event["cwd"] = session, p.workspace
	maps.Copy(event, changes)
	encoded, _ = json.Marshal(event)
	return encoded
}

func (p place) start(session string) []byte { return p.payload("session-start", session, nil) }

func (p place) prompt(session, text string) []byte {
	return p.payload("user-prompt-submit", session, fields{"prompt": text})
}

func (p place) closing(session, text string) []byte {
	return p.payload("stop", session, fields{"last_assistant_message": text})
}

func (p place) shell(session, command string) []byte {
	return p.before(session, "Bash", fields{"command": command})
}

func (p place) before(session, tool string, args fields) []byte {
	return p.payload("pre-bash", session, fields{"tool_name": tool, "tool_input": args})
}

func (p place) after(session, tool string, args fields, output string) []byte {
	return p.payload("post-bash", session, fields{"tool_name": tool, "tool_input": args, "tool_response": fields{"stdout": output}})
}

func (p place) file(name, content string) string {
	path := filepath.Join(p.workspace, name)
	os.MkdirAll(filepath.Dir(path), 0o755)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		p.Fatal(err)
	}
	return path
}

func (p place) read(name string) string {
	content, _ := os.ReadFile(filepath.Join(p.workspace, name))
	return string(content)
}

func (p place) command(stdin []byte, argv ...string) *exec.Cmd {
	command := exec.Command(argv[0], argv[1:]...)
	command.Dir, command.Stdin = p.workspace, bytes.NewReader(stdin)
	command.Env = []string{"HOME=" + p.home, "PATH=" + os.Getenv("PATH")}
	return command
}

// outcome is a program's exit status and all that it printed.
type outcome struct {
	status int
	said   string
}

func run(command *exec.Cmd) outcome {
	said, err := command.CombinedOutput()
	if command.ProcessState == nil {
		return outcome{-1, err.Error()}
	}
	return outcome{command.ProcessState.ExitCode(), string(said)}
}

func (p place) hook(payload []byte, flags ...string) outcome {
	if p.server != nil && len(flags) == 0 {
		return p.server(payload)
	}
	return run(p.command(payload, append([]string{fg, "hook"}, flags...)...))
}

// hookUnder runs the hook under the shell's ulimit commands.
func (p place) hookUnder(limits string, payload []byte) outcome {
	return run(p.command(payload, "sh", "-c", limits+`; exec "$0" hook`, fg))
}

const passed, misused, denied = 0, 1, 2

// expect checks the status and that each of words was said. With no words, a
// pass must be silent.
func (p place) expect(got outcome, status int, words ...string) {
	p.Helper()
	ok := got.status == status && (status != passed || len(words) > 0 || got.said == "")
	for _, word := range words {
		ok = ok && strings.Contains(got.said, word)
	}
	if !ok {
		p.Errorf("got status %d and %.600q, want %d and %q", got.status, got.said, status, words)
	}
}

// grant takes a command through denial, request and yes.
func (p place) grant(session, command string) {
	p.Helper()
	p.expect(p.hook(p.shell(session, command)), denied)
	p.expect(p.hook(p.closing(session, "[high-risk request] command: "+command+" | purpose: a | scope: b | rollback: c | allow? (y/n)")), passed)
	p.expect(p.hook(p.prompt(session, "y")), passed)
}

func (p place) expectAuditVerifies() {
	p.Helper()
	if got := run(p.command(nil, fg, "audit", "verify")); got.status != 0 {
		p.Errorf("audit verify: %s", got.said)
	}
}

func (p place) log() string {
	logs, _ := filepath.Glob(filepath.Join(p.home, ".focus-guard/workspaces/*/.focus-guard/AUDIT.log"))
	text, _ := os.ReadFile(append(logs, "")[0])
	return string(text)
}

func (p place) audited(action string) int {
	return strings.Count(p.log(), `"action":"`+action+`"`)
}

func together(count int, each func(i int)) {
	var group sync.WaitGroup
	for i := range count {
		group.Go(func() { each(i) })
	}
	group.Wait()
}
