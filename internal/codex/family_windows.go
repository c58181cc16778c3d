package codex

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// family is a job object. Its processes die when its handle is closed, which
// also happens if this program is killed.
type family struct{ job windows.Handle }

// command looks through npm's batch file, whose arguments cmd.exe would parse anew.
func command(program string, args []string) (*exec.Cmd, error) {
	if ending := strings.ToLower(filepath.Ext(program)); ending != ".cmd" && ending != ".bat" {
		return exec.Command(program, args...), nil
	}
	for _, modules := range []string{"node_modules", ".."} {
		script := filepath.Join(filepath.Dir(program), modules, "@openai", "codex", "bin", "codex.js")
		if _, err := os.Stat(script); err == nil {
			return exec.Command("node", append([]string{script}, args...)...), nil
		}
	}
	return nil, fmt.Errorf("%s is a batch file, which needs a shell; name codex.exe instead", program)
}

// startFamily keeps the process suspended until it is in the job, so that it
// can start nothing outside it.
func startFamily(cmd *exec.Cmd) (*family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	f := &family{job}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		const flags = windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP
		cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: flags}
		err = cmd.Start()
	}
	if err == nil {
		if err = f.adopt(uint32(cmd.Process.Pid)); err != nil {
			err = errors.Join(err, cmd.Process.Kill(), cmd.Process.Release())
		}
	}
	if err != nil {
		f.end()
		return nil, err
	}
	return f, nil
}

func (f *family) adopt(pid uint32) error {
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, pid)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(process)
	if err := windows.AssignProcessToJobObject(f.job, process); err != nil {
		return err
	}
	return resume(pid)
}

// resume finds the only thread of a new process; exec does not keep its handle.
func resume(pid uint32) error {
	threads, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPTHREAD, 0)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(threads)
	entry := windows.ThreadEntry32{Size: uint32(unsafe.Sizeof(windows.ThreadEntry32{}))}
	for err = windows.Thread32First(threads, &entry); err == nil && entry.OwnerProcessID != pid; {
		err = windows.Thread32Next(threads, &entry)
	}
	if err != nil {
		return err
	}
	thread, err := windows.OpenThread(windows.THREAD_SUSPEND_RESUME, false, entry.ThreadID)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(thread)
	_, err = windows.ResumeThread(thread)
	return err
}

func (f *family) end() {
	_ = windows.TerminateJobObject(f.job, 1)
	_ = windows.CloseHandle(f.job)
}

func exitCode(state *os.ProcessState) string { return strconv.Itoa(state.ExitCode()) }
