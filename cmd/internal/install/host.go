package install

import (
	_ "embed"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// guardName names the guard's MCP server, skill, plugin and folders in every host.
const guardName = "focus-guard"

// hookTimeout is far beyond the engine's watchdog: a host that gives up on a hook runs the call.
const hookTimeout = 30 * time.Second

//go:embed assets/SKILL.md
var skill string

//go:embed assets/config.toml
var starterConfig string

// host is one way of mounting the guard.
type host struct {
	name               string
	install, uninstall func(*setup, *plan)
	inspect            func(*setup) mount
	// stateDir is set where hooks cannot write the guard's home.
	stateDir func(*setup) string
	nextStep string
	// dir is the host's own folder, where that may be another than ~/.NAME.
	dir func(*setup) string
	// canary is the payload of a shell call, where that is not like Claude Code's.
	canary func(cwd, command string) map[string]any
	// denial is the reason that the host reads in an answer, or "" if it runs the call.
	// It is set where that is not as in Claude Code.
	denial func(answer) string
}

// hosts is the registry. Each has the codec of its name in cmd/internal/host.
func hosts() []host {
	return []host{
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

func hostNames() []string { return namesOf(hosts()) }

func namesOf(hosts []host) (names []string) {
	for _, h := range hosts {
		names = append(names, h.name)
	}
	return names
}

func findHost(name string) (host, error) {
	i := slices.Index(hostNames(), name)
	if i < 0 {
		return host{}, fmt.Errorf("unknown host %q: want one of %s", name, strings.Join(hostNames(), ", "))
	}
	return hosts()[i], nil
}

func skillFile(hostDir string) string { return filepath.Join(hostDir, "skills", guardName, "SKILL.md") }
