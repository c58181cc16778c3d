//go:build unix

package judge

import (
	"os/exec"
	"syscall"
)

// startGroup starts cmd, and returns what ends it and its children.
func startGroup(cmd *exec.Cmd) (endAll func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return func() { syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }, cmd.Start()
}
