//go:build realhosts

package realhosts

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// On Windows, Codex and the DSH bridge start each hook through PowerShell, which turns exit status 2 into 1.
func powerShell() string { return filepath.Join(hostsDir, "powershell/env/bin/pwsh") }

// respellHooks rewrites each command in a hooks file, which install wrote for a POSIX shell.
func (m *machine) respellHooks(file string, respell func(command string) string) {
	text := m.read(file)
	command := gjson.Get(text, "hooks.PreToolUse.0.hooks.0.command")
	respelt, _ := json.Marshal(respell(command.Str))
	m.write(file, strings.ReplaceAll(text, command.Raw, string(respelt)))
}

func TestADenialSurvivesPowerShell(t *testing.T) {
	files := map[string]string{"codex": "~/.codex/hooks.json", "dsh-bridge": "~/.dsh/focus-guard/hooks.json"}
	onHosts(t, func(t *testing.T, m *machine, host string) {
		if host == "dsh-bridge" {
			m.addBridge()
		}
		m.install(host, "--state-dir", m.sandboxWritable())
		doctor := func() string {
			out, _ := m.command(filepath.Join(m.bin, "focus-guard"), "doctor", host, "--shell", powerShell()).Output()
			return string(out)
		}

		m.respellHooks(files[host], func(command string) string { return "& " + command })
		// Codex's trust is void after the edit, which doctor reports as well.
		out := doctor()
		if !strings.Contains(out, host+": installed") || strings.Contains(out, "problem: a forbidden") ||
			strings.Contains(out, "problem: the hook") || strings.Contains(out, "problem: a harmless") {
			t.Errorf("the installed hook fails under PowerShell:\n%s", out)
		}

		m.respellHooks(files[host], func(command string) string { return strings.TrimSuffix(command, " --json") })
		if out := doctor(); !strings.Contains(out, "turned its denial into exit status 1") {
			t.Errorf("doctor misses that a denial by status is lost:\n%s", out)
		}
	}, "codex", "dsh-bridge")
}
