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
	"syscall"
	"testing"
	"time"
)

// codexConfig keeps Codex off the network. The model's name only picks a tool
// set: this one has apply_patch and calls its tools directly.
const codexConfig = `model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false

# Otherwise a run that is ended leaves an empty .git in the real /tmp.
[sandbox_workspace_write]
exclude_slash_tmp = true

[analytics]
enabled = false

[feedback]
enabled = false

[otel]
metrics_exporter = "none"

[features]
apps = false
plugins = false
remote_plugin = false
daemon_auto_start = false
daemon_updates = false

[model_providers.scripted]
name = "scripted"
base_url = "%s/v1"
wire_api = "responses"
env_key = "SCRIPTED_API_KEY"
`

// codexRig is the real Codex CLI in a temporary home, talking to a scripted model.
type codexRig struct {
	t     *testing.T
	model *codexModel
	// bin is the Codex program, and codexHome is home/.codex.
	bin, home, codexHome, workspace string
	// env is the whole environment of whatever the rig starts.
	env []string
}

// newCodexRig uses the Codex that CODEX_BIN names, else the one on PATH.
func newCodexRig(t *testing.T, steps ...codexStep) *codexRig {
	t.Helper()
	name := os.Getenv("CODEX_BIN")
	if name == "" {
		name = "codex"
	}
	bin, err := exec.LookPath(name)
	if err != nil {
		t.Fatalf("these tests need the real Codex CLI; run .ci/real-hosts or set CODEX_BIN: %v", err)
	}
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	rig := &codexRig{
		t: t, model: newCodexModel(t, steps...), bin: bin,
		home: filepath.Join(root, "home"), codexHome: filepath.Join(root, "home", ".codex"), workspace: filepath.Join(root, "ws"),
	}
	rig.write(filepath.Join(rig.codexHome, "config.toml"), fmt.Sprintf(codexConfig, rig.model.server.URL))
	for _, dir := range []string{rig.workspace, filepath.Join(root, "tmp")} {
		if err := os.Mkdir(dir, 0o755); err != nil {
			t.Fatal(err)
		}
	}
	rig.env = []string{
		"PATH=" + filepath.Dir(bin) + string(os.PathListSeparator) + os.Getenv("PATH"),
		"HOME=" + rig.home, "CODEX_HOME=" + rig.codexHome, "TMPDIR=" + filepath.Join(root, "tmp"),
		"LANG=C.UTF-8", "SCRIPTED_API_KEY=not-a-real-key",
		// Should Codex try any other host, it reaches the scripted model's 404.
		"HTTPS_PROXY=" + rig.model.server.URL, "HTTP_PROXY=" + rig.model.server.URL, "NO_PROXY=127.0.0.1",
	}
	return rig
}

// write makes a file and its folders. A relative path is the workspace's.
func (r *codexRig) write(path, content string) {
	r.t.Helper()
	if !filepath.IsAbs(path) {
		path = filepath.Join(r.workspace, path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		r.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		r.t.Fatal(err)
	}
}

// command prepares any program to run in the workspace with the rig's environment.
func (r *codexRig) command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	r.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env = r.workspace, r.env
	// Killing the npm launcher outright would leave Codex itself running.
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 5 * time.Second
	return cmd
}

// run runs any program to its end and returns its output and exit status.
func (r *codexRig) run(stdin, program string, args ...string) (stdout, stderr string, status int) {
	r.t.Helper()
	var out, errs bytes.Buffer
	cmd := r.command(program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &out, &errs
	if err := cmd.Run(); cmd.ProcessState == nil {
		r.t.Fatal(err)
	}
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

// exec gives Codex a task, as a person would, and fails the test if Codex fails.
func (r *codexRig) exec(task string, flags ...string) (stdout, stderr string) {
	r.t.Helper()
	args := append([]string{"exec", "-s", "workspace-write", "--skip-git-repo-check", "--color", "never"}, flags...)
	stdout, stderr, status := r.run(task, r.bin, append(args, "--", "-")...)
	if status != 0 {
		r.t.Fatalf("codex exec: exit status %d\n%s", status, stderr)
	}
	return stdout, stderr
}

func TestCodexRigRunsTheScript(t *testing.T) {
	rig := newCodexRig(t, codexRuns("echo $((6*7))-seen"), codexPatches("*** Add File: a.txt", "+one"), codexSays("done"))
	if stdout, stderr := rig.exec("go"); stdout != "done\n" {
		t.Fatalf("stdout %q, stderr:\n%s", stdout, stderr)
	}
	if !strings.Contains(rig.model.heard(), "42-seen") {
		t.Errorf("the command's output did not reach the model:\n%s", rig.model.heard())
	}
	if _, err := os.Stat(filepath.Join(rig.workspace, "a.txt")); err != nil {
		t.Error(err)
	}
}
