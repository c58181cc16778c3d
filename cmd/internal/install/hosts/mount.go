package hosts

import (
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
	"github.com/focus-guard/focus-guard/cmd/internal/install/plan"
	"github.com/focus-guard/focus-guard/cmd/internal/tools"
)

// Mount is what a host's settings say about the guard.
type Mount struct {
	// Hooks are in the user's own files. Only they are ever run: a workspace's could name any program.
	Hooks []Hook
	// Plugin holds the hooks of a plugin that the host installed, where that is the only mount.
	Plugin []Hook
	// Module is the JavaScript plugin through which the host calls the hooks, if it has one.
	Module *Module
	// Server is the command line of the MCP server.
	Server []string
	// Renew is the mend for a mount that is out of date, where that is not to install it again.
	Renew string
	// Rivals are mounts that install does not manage.
	Rivals   []Rival
	Problems []Problem
}

type Rival struct{ Where, Removal string }

type Problem struct{ What, Mend string }

func (m *Mount) Installed() bool { return len(m.Hooks) > 0 }

func (m *Mount) Report(mend, format string, args ...any) {
	m.Problems = append(m.Problems, Problem{fmt.Sprintf(format, args...), mend})
}

const mendFile = "correct the file, which the host cannot read either"

// Reinstall is the mend for whatever install writes.
func Reinstall(hostName string) string { return "run `focus-guard install " + hostName + "`" }

// checkCopy reports a file that differs from the one built into this program.
func (m *Mount) checkCopy(hostName, path, want string) {
	if text, err := plan.ReadText(path); err != nil || text != want {
		m.Report(Reinstall(hostName), "%s is missing or is not this version's", path)
	}
}

// readJSON reports a file that cannot be read, and goes on with an empty one.
func (m *Mount) readJSON(path string) *edit.JSON { return m.readAs(edit.ParseJSON, path) }

func (m *Mount) readJSONC(path string) *edit.JSON { return m.readAs(edit.ParseJSONC, path) }

func (m *Mount) readAs(parse plan.JSONParser, path string) *edit.JSON {
	text, err := plan.ReadText(path)
	if err == nil {
		var doc *edit.JSON
		if doc, err = parse(text); err == nil {
			return doc
		}
	}
	m.Report(mendFile, "%s: %v", path, err)
	empty, _ := edit.ParseJSON("")
	return empty
}

const (
	removeHooks = "remove the guard's hooks from that file"
	noServer    = "the MCP server is not mounted, so the agent has no fg_apply or fg_appeal"
)

// findRival notes a file, other than the one that install writes, that mounts the guard.
func (m *Mount) findRival(t hookTable, doc *edit.JSON, file string) {
	if len(t.find(doc, file)) > 0 {
		m.Rivals = append(m.Rivals, Rival{file, removeHooks})
	}
}

// checkHooks reports the events and tools that the guard would not hear of, or hear of twice.
func (m *Mount) checkHooks(hostName string, t hookTable) {
	mend := Reinstall(hostName)
	for _, event := range t.events {
		switch mine := onEvent(m.Hooks, event); {
		case len(mine) == 0:
			m.Report(mend, "there is no %s hook", event)
		case len(mine) > 1:
			m.Report(mend, "the guard is mounted twice on %s", event)
		case !slices.Contains([]string{"", "*", ".*"}, mine[0].matcher):
			m.Report(mend, "the matcher %q hides other %s events from the guard", mine[0].matcher, event)
		case mine[0].entry.Get("async").Bool(), mine[0].entry.Get("enabled").Type == gjson.False:
			m.Report(mend, "the %s hook is disabled or async, so it cannot refuse anything", event)
		}
	}
}

func (m *Mount) checkDisableAllHooks(file string, doc *edit.JSON) {
	if doc.Get("disableAllHooks").Bool() {
		m.Report("remove that setting", "disableAllHooks in %s switches the guard off", file)
	}
}

// checkServer notes the MCP server's entry. limit is its timeout, in milliseconds.
func (m *Mount) checkServer(hostName string, entry gjson.Result, limit int64) {
	if !entry.Exists() {
		m.Report(Reinstall(hostName), noServer)
		return
	}
	m.Server = commandOf(entry)
	if entry.Get("enabled").Type == gjson.False {
		m.Report("remove that setting", "the MCP server is disabled, so the agent has no fg_apply or fg_appeal")
	}
	if limit < tools.Longest.Milliseconds() {
		m.Report(Reinstall(hostName), "the MCP server's timeout is too short for codex_run")
	}
}
