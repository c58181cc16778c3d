//go:build unix

package codex

import (
	"crypto/rand"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// termGrace lets Codex end its own commands before anything is killed.
	termGrace = 1500 * time.Millisecond
	killGrace = time.Second
	pollEvery = 25 * time.Millisecond
)

// family is a process and all that descends from it. Its process group is not
// enough: Codex gives each command a session of its own, and a daemon leaves
// the process tree as well. So descendants also inherit marks.
type family struct {
	root int
	// variable is the mark in the environment.
	variable string
	marks    systemMarks
	// known keeps those who lose their parent while the family is being ended.
	known map[int]bool
}

// relative is a live process that may belong to a family.
type relative struct {
	pid, parent, group int
	marked             bool
}

func command(program string, args []string) (*exec.Cmd, error) {
	return exec.Command(program, args...), nil
}

func startFamily(cmd *exec.Cmd) (*family, error) {
	f := &family{variable: "FG_CODEX_RUN_" + rand.Text() + "=1"}
	cmd.Env = append(cmd.Env, f.variable)
	cmd.SysProcAttr = ownGroup()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	f.root = cmd.Process.Pid
	f.known = map[int]bool{f.root: true}
	f.marks = mark(f.root)
	return f, nil
}

// end returns when no member is alive, or none can be killed.
func (f *family) end() {
	f.signal(syscall.SIGTERM)
	for deadline := time.Now().Add(termGrace); len(f.members()) > 0 && time.Now().Before(deadline); {
		time.Sleep(pollEvery)
	}
	// A member may fork between being listed and being killed.
	for deadline := time.Now().Add(killGrace); f.signal(syscall.SIGKILL) > 0 && time.Now().Before(deadline); {
		time.Sleep(pollEvery)
	}
}

// signal lists the members before it signals any, and returns their number.
func (f *family) signal(signal syscall.Signal) int {
	members := f.members()
	_ = syscall.Kill(-f.root, signal)
	for _, member := range members {
		if member.group != f.root {
			_ = syscall.Kill(member.pid, signal)
		}
	}
	return len(members)
}

func (f *family) members() (members []relative) {
	others := f.candidates()
	for grew := true; grew; {
		var rest []relative
		for _, p := range others {
			if p.marked || p.group == f.root || f.known[p.pid] || f.known[p.parent] {
				f.known[p.pid] = true
				members = append(members, p)
			} else {
				rest = append(rest, p)
			}
		}
		grew, others = len(rest) < len(others), rest
	}
	return members
}

func exitCode(state *os.ProcessState) string {
	if state == nil {
		return "unknown"
	}
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return "signal:" + unix.SignalName(status.Signal())
	}
	return strconv.Itoa(state.ExitCode())
}

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}
