package install

import (
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
	"github.com/focus-guard/focus-guard/cmd/internal/tools"
)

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

// checkCopy reports a file that differs from the one built into this program.
func (m *mount) checkCopy(hostName, path, want string) {
	if text, err := readText(path); err != nil || text != want {
		m.report(reinstall(hostName), "%s is missing or is not this version's", path)
	}
}

// readJSON reports a file that cannot be read, and goes on with an empty one.
func (m *mount) readJSON(path string) *edit.JSON { return m.readAs(edit.ParseJSON, path) }

func (m *mount) readJSONC(path string) *edit.JSON { return m.readAs(edit.ParseJSONC, path) }

func (m *mount) readAs(parse jsonParser, path string) *edit.JSON {
	text, err := readText(path)
	if err == nil {
		var doc *edit.JSON
		if doc, err = parse(text); err == nil {
			return doc
		}
	}
	m.report(mendFile, "%s: %v", path, err)
	empty, _ := edit.ParseJSON("")
	return empty
}

const (
	removeHooks = "remove the guard's hooks from that file"
	noServer    = "the MCP server is not mounted, so the agent has no fg_apply or fg_appeal"
)

// findRival notes a file, other than the one that install writes, that mounts the guard.
func (m *mount) findRival(t hookTable, doc *edit.JSON, file string) {
	if len(t.find(doc, file)) > 0 {
		m.rivals = append(m.rivals, rival{file, removeHooks})
	}
}

// checkHooks reports the events and tools that the guard would not hear of, or hear of twice.
func (m *mount) checkHooks(hostName string, t hookTable) {
	mend := reinstall(hostName)
	for _, event := range t.events {
		switch mine := onEvent(m.hooks, event); {
		case len(mine) == 0:
			m.report(mend, "there is no %s hook", event)
		case len(mine) > 1:
			m.report(mend, "the guard is mounted twice on %s", event)
		case !slices.Contains([]string{"", "*", ".*"}, mine[0].matcher):
			m.report(mend, "the matcher %q hides other %s events from the guard", mine[0].matcher, event)
		case mine[0].entry.Get("async").Bool(), mine[0].entry.Get("enabled").Type == gjson.False:
			m.report(mend, "the %s hook is disabled or async, so it cannot refuse anything", event)
		}
	}
}

func (m *mount) checkDisableAllHooks(file string, doc *edit.JSON) {
	if doc.Get("disableAllHooks").Bool() {
		m.report("remove that setting", "disableAllHooks in %s switches the guard off", file)
	}
}

// checkServer notes the MCP server's entry. limit is its timeout, in milliseconds.
func (m *mount) checkServer(hostName string, entry gjson.Result, limit int64) {
	if !entry.Exists() {
		m.report(reinstall(hostName), noServer)
		return
	}
	m.server = commandOf(entry)
	if entry.Get("enabled").Type == gjson.False {
		m.report("remove that setting", "the MCP server is disabled, so the agent has no fg_apply or fg_appeal")
	}
	if limit < tools.Longest.Milliseconds() {
		m.report(reinstall(hostName), "the MCP server's timeout is too short for codex_run")
	}
}
