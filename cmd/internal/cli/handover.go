package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
)

// HandedOver stands in, in fg, for the commands that only focus-guard links:
// their libraries would slow the start of every hook.
func HandedOver(*app.App) []*cobra.Command {
	var commands []*cobra.Command
	for name, short := range map[string]string{
		"demo":      "Watch the guard at work, in a temporary folder",
		"install":   "Put the guard into a host",
		"uninstall": "Take the guard out of a host",
		"doctor":    "Check that each installed guard really answers",
		"mcp":       "Serve the guard's tools to a host, over stdio",
		"report":    "Write the audit log as one web page",
		"replay":    "Show what the guard would have done in past sessions",
		"export":    "Send the audit log elsewhere",
		"library":   "Work with the library of lessons",
		"bridge":    "Connect to OpenViking, Semantica or Needle",
		"tool":      "",
	} {
		command := &cobra.Command{
			Use:                name,
			Short:              short,
			Hidden:             short == "",
			DisableFlagParsing: true,
			RunE:               func(*cobra.Command, []string) error { return handOver(name) },
		}
		command.SetHelpFunc(func(*cobra.Command, []string) { exitStatus(handOver(name)) })
		commands = append(commands, command)
	}
	return commands
}

func handOver(command string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	full, err := exec.LookPath(filepath.Join(filepath.Dir(self), "focus-guard"))
	if err != nil {
		const mend = "build both with `go build -o bin/ ./cmd/...`"
		return fmt.Errorf("%s needs the focus-guard program beside %s; %s", command, self, mend)
	}
	if runtime.GOOS != "windows" {
		return syscall.Exec(full, append([]string{full}, os.Args[1:]...), os.Environ())
	}
	child := exec.Command(full, os.Args[1:]...)
	child.Stdin, child.Stdout, child.Stderr = os.Stdin, os.Stdout, os.Stderr
	err = child.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return app.Exit(exit.ExitCode())
	}
	return err
}
