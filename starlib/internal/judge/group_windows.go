package judge

import (
	"os/exec"

	"golang.org/x/sys/windows"
)

// startGroup starts cmd, and returns what ends it and its children.
func startGroup(cmd *exec.Cmd) (endAll func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	endAll = func() {
		windows.TerminateJobObject(job, 1)
		windows.CloseHandle(job)
	}
	if err := cmd.Start(); err != nil {
		endAll()
		return nil, err
	}
	// This fails only for a judge that has already gone.
	cmd.Process.WithHandle(func(process uintptr) { windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	return endAll, nil
}
