package install

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
)

func doctorCommand(a *app.App) *cobra.Command {
	var shell string
	cmd := &cobra.Command{
		Use:       "doctor [HOST...]",
		Short:     "Check that each installed guard really answers",
		ValidArgs: hostNames(),
		RunE: func(cmd *cobra.Command, names []string) error {
			s, err := newSetup(a)
			if err != nil {
				return err
			}
			s.shell = shell
			return doctor(cmd.OutOrStdout(), s, names)
		},
	}
	cmd.Flags().StringVar(&shell, "shell", hostShell(), "start hooks through `PROGRAM`, as your host does")
	return cmd
}

func doctor(out io.Writer, s *setup, names []string) error {
	if len(names) == 0 {
		names = hostNames()
	}
	var mounted, problems int
	for _, name := range names {
		h, err := findHost(name)
		if err != nil {
			return err
		}
		m := h.inspect(s)
		if len(m.plugin) > 0 {
			isPlugin := func(r rival) bool { return r.where == m.plugin[0].file }
			m.hooks, m.rivals = m.plugin, slices.DeleteFunc(m.rivals, isPlugin)
		}
		if m.installed() {
			mounted++
		}
		problems += reportOn(out, h, s, m)
	}
	problems += reportOnWorkspace(out, s)
	reportOnUndo(out)
	if mounted == 0 {
		fmt.Fprintln(out, "Run `focus-guard install HOST` to put the guard into one.")
	}
	if mounted == 0 || problems > 0 {
		return app.Exit(1)
	}
	return nil
}

// reportOn returns the number of problems.
func reportOn(out io.Writer, h host, s *setup, m mount) int {
	if !m.installed() {
		fmt.Fprintf(out, "%s: not installed\n", h.name)
		for _, other := range m.rivals {
			fmt.Fprintf(out, "  mounted another way in %s\n", other.where)
		}
		printProblems(out, m.problems)
		return len(m.problems)
	}
	fmt.Fprintf(out, "%s: installed in %s\n  last heard: %s\n", h.name, m.hooks[0].file, lastHeard(s, h.name))
	problems := examine(h, s, m)
	if len(problems) == 0 {
		fmt.Fprintln(out, "  ok: the canary was denied, and a harmless call passed")
	}
	if _, err := javaScriptRuntime(); err != nil && m.module != nil {
		fmt.Fprintf(out, "  not checked: that the plugin loads, because %v\n", err)
	}
	printProblems(out, problems)
	return len(problems)
}

func printProblems(out io.Writer, problems []problem) {
	for _, p := range problems {
		fmt.Fprintf(out, "  problem: %s\n    mend: %s\n", p.what, p.mend)
	}
}

func lastHeard(s *setup, hostName string) string {
	sessions, err := s.engine.Sessions()
	if err != nil {
		return "unknown (" + err.Error() + ")"
	}
	for _, session := range sessions {
		if session.Host == hostName {
			return fmt.Sprintf("%s, in %s", session.Updated.Local().Format(time.DateTime), session.Workspace)
		}
	}
	return "never; start a new session in the host, and look again"
}

// examine adds to what the settings say by running what they name.
func examine(h host, s *setup, m mount) []problem {
	for _, other := range m.rivals {
		m.report(other.removal, "the guard is mounted twice: also in %s", other.where)
	}
	if len(m.plugin) > 0 {
		h.name += " --plugin" // for the mends
	}
	var tried [][]string
	found := len(m.problems)
	for _, mounted := range m.hooks {
		if slices.ContainsFunc(tried, func(argv []string) bool { return slices.Equal(argv, mounted.argv) }) {
			continue
		}
		tried = append(tried, mounted.argv)
		if m.checkProgram(h.name, mounted, s.hookProgram) {
			m.sendCanary(h, s, mounted)
		}
	}
	if hooksAnswer := len(m.problems) == found; hooksAnswer && m.module != nil {
		m.loadModule(s, h.name)
	}
	if m.server != nil {
		if err := pingServer(m.server); err != nil {
			m.report(reinstall(h.name), "the MCP server %s does not answer: %v", m.server[0], err)
		}
	}
	return m.problems
}

// checkProgram reports whether the hook's program can be run at all.
func (m *mount) checkProgram(hostName string, h hook, current string) bool {
	if h.line != "" && h.program() == "fg" && h.argv[0] != "env" && h.argv[0] != "exec" {
		m.report(reinstall(hostName), "the hook %q runs the shell's own fg, never the guard", h.line)
		return false
	}
	path, err := exec.LookPath(h.program())
	if err != nil {
		const missing = "the hook's program %s is missing or cannot be run, so every call goes ahead"
		m.report(reinstall(hostName), missing, h.program())
		return false
	}
	self, _ := os.Executable()
	if !sameContent(path, current) && !sameContent(path, self) {
		m.report(reinstall(hostName), "the hook's program %s is stale: it is not the build at %s", path, current)
	}
	return true
}

func sameContent(a, b string) bool {
	if a == b {
		return true
	}
	first, firstErr := os.ReadFile(a)
	second, secondErr := os.ReadFile(b)
	return firstErr == nil && secondErr == nil && bytes.Equal(first, second)
}
