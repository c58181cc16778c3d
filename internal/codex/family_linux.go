package codex

import (
	"bytes"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// systemMarks is what Linux offers for telling descendants from strangers.
type systemMarks struct {
	// born is the root's start time. No older process can descend from it.
	born int
	// limit is a random soft limit on file locks. The kernel no longer enforces
	// that limit but still hands it down, even through `env -i`.
	limit string
}

// ownGroup also has Codex told to stop if this program is killed outright.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGTERM}
}

func mark(root int) (marks systemMarks) {
	_, marks.born, _ = readStat(root)
	limit := unix.Rlimit{Cur: 1<<61 | rand.Uint64N(1<<61), Max: unix.RLIM_INFINITY}
	if unix.Prlimit(root, unix.RLIMIT_LOCKS, &limit, nil) == nil {
		marks.limit = strconv.FormatUint(limit.Cur, 10)
	}
	return marks
}

func (f *family) candidates() (found []relative) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid := number(entry.Name())
		if pid == 0 {
			continue
		}
		if p, born, alive := readStat(pid); alive && born >= f.marks.born {
			p.marked = procHas(pid, "limits", f.marks.limit) || procHas(pid, "environ", f.variable)
			found = append(found, p)
		}
	}
	return found
}

func readStat(pid int) (p relative, born int, alive bool) {
	// The name, in parentheses, may hold anything. State, parent and group
	// follow it; the thread count is the 18th field from there, the start the 20th.
	stat := procFile(pid, "stat")
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) < 20 {
		return relative{}, 0, false
	}
	zombie := fields[0] == "Z" && number(fields[17]) <= 1
	return relative{pid: pid, parent: number(fields[1]), group: number(fields[2])}, number(fields[19]), !zombie
}

func procHas(pid int, name, mark string) bool {
	return mark != "" && bytes.Contains(procFile(pid, name), []byte(mark))
}

// procFile is empty for a process that has gone or belongs to someone else.
func procFile(pid int, name string) []byte {
	data, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/" + name)
	return data
}
