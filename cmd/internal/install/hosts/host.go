// Package hosts knows how the guard is mounted in each host, and reads what a host's settings say of it.
package hosts

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/focus-guard/focus-guard/cmd/internal/install/plan"
)

// guardName names the guard's MCP server, skill, plugin and folders in every host.
const guardName = "focus-guard"

// HookTimeout is far beyond the engine's watchdog: a host that gives up on a hook runs the call.
const HookTimeout = 30 * time.Second

// Host is one way of mounting the guard.
type Host struct {
	Name               string
	Install, Uninstall func(*Setup, *plan.Plan)
	Inspect            func(*Setup) Mount
	// StateDir is set where hooks cannot write the guard's home.
	StateDir func(*Setup) string
	NextStep string
	// dir is the host's own folder, where that may be another than ~/.NAME.
	dir func(*Setup) string
	// Canary is the payload of a shell call, where that is not like Claude Code's.
	Canary func(cwd, command string) map[string]any
	// Denial is the reason that the host reads in an answer, or "" if it runs the call.
	// It is set where that is not as in Claude Code.
	Denial func(Answer) string
}

// All is the registry. Each has the codec of its name in cmd/internal/host.
func All() []Host {
	return []Host{
		zcodeHost(),
		dshHost(),
		bridgeHost(),
		claudeHost(),
		codexHost(),
		opencodeHost(),
		geminiHost(),
		qwenHost(),
		copilotHost(),
		cursorHost(),
	}
}

func Names() []string { return NamesOf(All()) }

func NamesOf(hosts []Host) (names []string) {
	for _, h := range hosts {
		names = append(names, h.Name)
	}
	return names
}

func Find(name string) (Host, error) {
	i := slices.Index(Names(), name)
	if i < 0 {
		return Host{}, fmt.Errorf("unknown host %q: want one of %s", name, strings.Join(Names(), ", "))
	}
	return All()[i], nil
}

func skillFile(hostDir string) string { return filepath.Join(hostDir, "skills", guardName, "SKILL.md") }

// IsOnMachine looks for the host's folder or its program. It runs nothing.
func (h Host) IsOnMachine(s *Setup) bool {
	dir := filepath.Join(s.userHome, "."+h.Name)
	if h.dir != nil {
		dir = h.dir(s)
	}
	_, err := exec.LookPath(h.Name)
	return err == nil || exists(dir)
}
