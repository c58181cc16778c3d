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

// hosts is the registry. Each has the codec of its name in engine/host.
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

// mount is what a host's settings say about the guard.
type mount struct {
	// hooks are in the user's own files. Only they are ever run: a workspace's could name any program.
	hooks []hook
	// plugin holds the hooks of a plugin that the host installed, where that is the only mount.
	plugin []hook
	// module is the JavaScript plugin through which the host calls the hooks, if it has one.
	module *module
	// server is the command line of the MCP server.
	server []string
	// rivals are mounts that install does not manage.
	rivals   []rival
	problems []problem
}

type rival struct{ where, removal string }

type problem struct{ what, mend string }

func (m *mount) installed() bool { return len(m.hooks) > 0 }

func (m *mount) report(mend, format string, args ...any) {
	m.problems = append(m.problems, problem{fmt.Sprintf(format, args...), mend})
}

const mendFile = "correct the file, which the host cannot read either"

// reinstall is the mend for whatever install writes.
func reinstall(hostName string) string { return "run `focus-guard install " + hostName + "`" }

func skillFile(hostDir string) string { return filepath.Join(hostDir, "skills", guardName, "SKILL.md") }

// checkCopy reports a file that differs from the one built into this program.
func (m *mount) checkCopy(hostName, path, want string) {
	if text, err := readText(path); err != nil || text != want {
		m.report(reinstall(hostName), "%s is missing or is not this version's", path)
	}
}
