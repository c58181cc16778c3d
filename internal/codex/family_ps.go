//go:build unix && !linux

package codex

import (
	"os/exec"
	"runtime"
	"strings"
	"syscall"
)

// systemMarks is empty: here only the environment marks a descendant.
type systemMarks struct{}

func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func mark(int) systemMarks { return systemMarks{} }

func (f *family) candidates() (found []relative) {
	withEnvironment := "-axwwe"
	if runtime.GOOS == "darwin" {
		withEnvironment = "-axwwE"
	}
	listing, _ := exec.Command("/bin/ps", withEnvironment,
		"-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "stat=", "-o", "command=").Output()
	for line := range strings.Lines(string(listing)) {
		if fields := strings.Fields(line); len(fields) > 3 && number(fields[0]) > 1 && fields[3][0] != 'Z' {
			found = append(found, relative{
				pid: number(fields[0]), parent: number(fields[1]), group: number(fields[2]),
				marked: strings.Contains(line, f.variable),
			})
		}
	}
	return found
}
