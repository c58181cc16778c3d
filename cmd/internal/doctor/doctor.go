// Package doctor checks that a mounted guard really answers.
package doctor

import (
	"bytes"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/install/hosts"
	"github.com/focus-guard/focus-guard/engine"
)

func Command(a *app.App) *cobra.Command {
	var shell string
	cmd := &cobra.Command{
		Use:       "doctor [HOST...]",
		Short:     "Check that each installed guard really answers",
		ValidArgs: hosts.Names(),
		RunE: func(cmd *cobra.Command, names []string) error {
			s, err := hosts.NewSetup(a)
			if err != nil {
				return err
			}
			s.Shell = shell
			return doctor(cmd.OutOrStdout(), s, names)
		},
	}
	cmd.Flags().StringVar(&shell, "shell", hosts.HostShell(), "start hooks through `PROGRAM`, as your host does")
	return cmd
}

func doctor(out io.Writer, s *hosts.Setup, names []string) error {
	if len(names) == 0 {
		names = hosts.Names()
	}
	var mounted, problems int
	var absent []string
	for _, name := range names {
		h, err := hosts.Find(name)
		if err != nil {
			return err
		}
		m := h.Inspect(s)
		if len(m.Plugin) > 0 {
			isPlugin := func(r hosts.Rival) bool {
				return slices.ContainsFunc(m.Plugin, func(h hosts.Hook) bool { return h.File == r.Where })
			}
			m.Hooks, m.Rivals = m.Plugin, slices.DeleteFunc(m.Rivals, isPlugin)
		}
		if m.Installed() {
			mounted++
		} else if len(m.Rivals)+len(m.Problems) == 0 {
			absent = append(absent, h.Name)
			continue
		}
		problems += reportOn(out, h, s, m)
	}
	if len(absent) > 0 {
		fmt.Fprintf(out, "%s: not installed\n", strings.Join(absent, ", "))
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
func reportOn(out io.Writer, h hosts.Host, s *hosts.Setup, m hosts.Mount) int {
	if !m.Installed() {
		fmt.Fprintf(out, "%s: not installed\n", h.Name)
		for _, other := range m.Rivals {
			fmt.Fprintf(out, "  mounted another way in %s\n", other.Where)
		}
		PrintProblems(out, m.Problems)
		return len(m.Problems)
	}
	fmt.Fprintf(out, "%s: installed in %s\n  last heard: %s\n", h.Name, m.Hooks[0].File, lastHeard(s, h.Name))
	problems := Examine(h, s, m)
	if len(problems) == 0 {
		fmt.Fprintln(out, "  ok: a forbidden call was denied, and a harmless one passed")
	}
	if _, err := javaScriptRuntime(); err != nil && m.Module != nil {
		fmt.Fprintf(out, "  not checked: that the plugin loads, because %v\n", err)
	}
	PrintProblems(out, problems)
	return len(problems)
}

func PrintProblems(out io.Writer, problems []hosts.Problem) {
	for _, p := range problems {
		fmt.Fprintf(out, "  problem: %s\n    mend: %s\n", p.What, p.Mend)
	}
}

func lastHeard(s *hosts.Setup, hostName string) string {
	sessions, err := s.Engine.Sessions()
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

// Examine adds to what the settings say by running what they name.
func Examine(h hosts.Host, s *hosts.Setup, m hosts.Mount) []hosts.Problem {
	for _, other := range m.Rivals {
		m.Report(other.Removal, "the guard is mounted twice: also in %s", other.Where)
	}
	if m.Renew == "" {
		m.Renew = hosts.Reinstall(h.Name)
	}
	var tried [][]string
	found := len(m.Problems)
	for _, mounted := range m.Hooks {
		if slices.ContainsFunc(tried, func(argv []string) bool { return slices.Equal(argv, mounted.Argv) }) {
			continue
		}
		tried = append(tried, mounted.Argv)
		if checkProgram(&m, mounted, s.Running) {
			sendCanary(&m, h, s, mounted)
		}
	}
	if hooksAnswer := len(m.Problems) == found; hooksAnswer && m.Module != nil {
		loadModule(&m, s, h.Name)
	}
	if m.Server != nil {
		if err := pingServer(m.Server); err != nil {
			m.Report(m.Renew, "the MCP server %s does not answer: %v", m.Server[0], err)
		}
	}
	return m.Problems
}

// checkProgram reports whether the hook's program can be run at all.
func checkProgram(m *hosts.Mount, h hosts.Hook, current hosts.Programs) bool {
	if h.Line != "" && h.Program() == "fg" && h.Argv[0] != "env" && h.Argv[0] != "exec" {
		m.Report(m.Renew, "the hook %q runs the shell's own fg, never the guard", h.Line)
		return false
	}
	path, err := exec.LookPath(h.Program())
	if err != nil {
		const missing = "the hook's program %s is missing or cannot be run, so every call goes ahead"
		m.Report(m.Renew, missing, h.Program())
		return false
	}
	if !hosts.SameContent(path, current.Hook) && !hosts.SameContent(path, current.Full) {
		m.Report(m.Renew, "the hook's program %s is stale: it is not the build at %s", path, current.Hook)
	} else if said, _ := exec.Command(path, "--version").Output(); !bytes.Contains(said, []byte(engine.Version)) {
		m.Report(m.Renew, "the hook's program %s is stale: it is not of version %s", path, engine.Version)
	}
	return true
}
