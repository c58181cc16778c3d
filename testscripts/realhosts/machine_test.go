//go:build realhosts

package realhosts

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// patience bounds every wait for a host, generously, as CI machines are busy.
const patience = 4 * time.Minute

var (
	hostsDir = os.Getenv("FG_REAL_HOSTS")
	// runDir is beside the hosts, not in /tmp, where both hosts' sandboxes may write.
	runDir string
	binDir string
)

func TestMain(m *testing.M) {
	if err := setUp(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.RemoveAll(runDir)
		os.Exit(1)
	}
	status := m.Run()
	os.RemoveAll(runDir)
	os.Exit(status)
}

func setUp() (err error) {
	if hostsDir == "" {
		return fmt.Errorf("FG_REAL_HOSTS is not set: run these tests with .ci/real-hosts")
	}
	if err := isolateNetwork(); err != nil {
		return err
	}
	if runDir, err = os.MkdirTemp(hostsDir, "run-"); err != nil {
		return err
	}
	binDir = filepath.Join(runDir, "程序 bin")
	if out, err := exec.Command("go", "build", "-o", binDir+"/", "../../cmd/fg", "../../cmd/focus-guard").CombinedOutput(); err != nil {
		return fmt.Errorf("building the programs: %v\n%s", err, out)
	}
	return nil
}

func dshProgram() string { return filepath.Join(hostsDir, "dsh/node_modules/.bin/dsh") }

// machine is one user's computer: a home, a workspace and a clean environment.
type machine struct {
	t               *testing.T
	home, workspace string
	bin             string // holds fg and focus-guard
	env             []string
}

func newMachine(t *testing.T) *machine {
	t.Helper()
	root, err := os.MkdirTemp(runDir, "machine-")
	must(t, err)
	m := &machine{t: t, home: filepath.Join(root, "张 三's home"), workspace: filepath.Join(root, "项目 ws"), bin: binDir}
	tmp := t.TempDir()
	must(t, os.Mkdir(m.home, 0o700))
	must(t, os.Mkdir(m.workspace, 0o700))
	m.env = []string{
		"PATH=" + filepath.Join(hostsDir, "node/env/bin") + ":/usr/local/bin:/usr/bin:/bin",
		"HOME=" + m.home, "TMPDIR=" + tmp, "LANG=C.UTF-8",
	}
	return m
}

// command prepares a program to run in the workspace, until the test ends.
func (m *machine) command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(m.t.Context(), patience)
	m.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = m.workspace, m.env, 10*time.Second
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	return cmd
}

// run fails the test unless the command succeeds.
func (m *machine) run(cmd *exec.Cmd) (stdout, stderr string) {
	m.t.Helper()
	var out, errs bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &errs
	if err := cmd.Run(); err != nil {
		m.t.Fatalf("%s: %v\n%s%s", cmd, err, &out, &errs)
	}
	return out.String(), errs.String()
}

// guard runs focus-guard as the person would.
func (m *machine) guard(args ...string) string {
	m.t.Helper()
	stdout, _ := m.run(m.command(filepath.Join(m.bin, "focus-guard"), args...))
	return stdout
}

// path resolves "~/x" in the home and anything else in the workspace.
func (m *machine) path(name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		return filepath.Join(m.home, rest)
	}
	return filepath.Join(m.workspace, name)
}

func (m *machine) write(name, content string) {
	m.t.Helper()
	must(m.t, os.MkdirAll(filepath.Dir(m.path(name)), 0o700))
	must(m.t, os.WriteFile(m.path(name), []byte(content), 0o600))
}

// read returns "" for a missing file.
func (m *machine) read(name string) string {
	data, _ := os.ReadFile(m.path(name))
	return string(data)
}

// auditLog returns what the guard has logged on this machine.
func (m *machine) auditLog() (text string) {
	logs, _ := filepath.Glob(filepath.Join(m.home, ".focus-guard/workspaces/*/.focus-guard/AUDIT.log"))
	for _, log := range logs {
		data, _ := os.ReadFile(log)
		text += string(data)
	}
	return text
}

func (m *machine) exists(name string) bool {
	_, err := os.Stat(m.path(name))
	return err == nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func codexProgram() string { return filepath.Join(hostsDir, "codex/node_modules/.bin/codex") }

// sandboxWritable is a folder for the bridge's state: DSH's sandbox ignores TMPDIR.
func (m *machine) sandboxWritable() string {
	dir, err := os.MkdirTemp("/tmp", "focus-guard-test-")
	must(m.t, err)
	m.t.Cleanup(func() { os.RemoveAll(dir) })
	return dir
}
