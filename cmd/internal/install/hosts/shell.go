package hosts

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/focus-guard/focus-guard/cmd/internal/shellline"
)

// HostShell is the program to which hosts give a hook's command line.
func HostShell() string {
	if runtime.GOOS != "windows" {
		return "/bin/sh"
	}
	if _, err := exec.LookPath("pwsh"); err == nil {
		return "pwsh"
	}
	return "powershell"
}

// ThroughShell is the command that runs a line, with more arguments after it, as a host does.
func ThroughShell(shell, line string, more []string) []string {
	switch strings.TrimSuffix(strings.ToLower(filepath.Base(shell)), ".exe") {
	case "pwsh", "powershell":
		return []string{shell, "-NoProfile", "-Command", line + " " + shellline.PowerShellWords(more)}
	}
	return []string{shell, "-c", line + " " + shellline.POSIXWords(more)}
}
