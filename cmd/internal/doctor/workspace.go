package doctor

import (
	"fmt"
	"io"
	"strings"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/doctor/packaging"
	"github.com/focus-guard/focus-guard/cmd/internal/install/hosts"
	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/engine/author"
)

// reportOnWorkspace shows what no canary can, since the rules that do load
// still deny it. It returns the number of problems.
func reportOnWorkspace(out io.Writer, s *hosts.Setup) int {
	if rules, err := author.Open(s.Options, s.Workspace); err == nil {
		for _, line := range rules.Organisation() {
			fmt.Fprintln(out, trail.Printable(line))
		}
	}
	warnOfPackaging(out, s)
	caller := engine.Caller{Cwd: s.Workspace}
	if latest, _ := s.Engine.Latest(s.Workspace); latest.Workspace != "" {
		caller = app.CallerOf(latest)
	}
	faults := s.Engine.Faults(caller)
	if len(faults) > 0 {
		fmt.Fprintln(out, "settings and rules: not all in force")
	}
	const mend = "correct it, until `focus-guard rules check` passes"
	for _, fault := range faults {
		PrintProblems(out, []hosts.Problem{{What: trail.Printable(fault), Mend: mend}})
	}
	return len(faults)
}

func warnOfPackaging(out io.Writer, s *hosts.Setup) {
	leaks := packaging.Leaks(s.Workspace)
	if len(leaks) == 0 || !s.Engine.KeepsRecordsIn(s.Workspace) {
		return
	}
	fmt.Fprintln(out, "packaging: the guard's files hold prompts and copies of your files")
	for _, leak := range leaks {
		fmt.Fprintf(out, "  warning: %s would take %s\n    mend: %s, or set storage = \"home\"\n",
			leak.Package, strings.Join(leak.Takes, ", "), trail.Printable(leak.Mend))
	}
}
