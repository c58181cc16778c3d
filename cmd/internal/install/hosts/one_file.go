package hosts

import (
	"path/filepath"
	"time"

	"github.com/focus-guard/focus-guard/cmd/internal/install/assets"
	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
	"github.com/focus-guard/focus-guard/cmd/internal/install/plan"
	"github.com/focus-guard/focus-guard/cmd/internal/tools"
)

// oneFileHost keeps its hooks and its MCP servers in one settings.json, which may have comments.
type oneFileHost struct {
	name   string
	dir    func(*Setup) string
	events []string
	entry  func(argv []string) handler
	// timeout is how long the host waits for a hook whose entry has this number.
	timeout func(number int64) time.Duration
	// checkSwitches reports what stops the guard's hooks in one settings file.
	checkSwitches func(m *Mount, file string, doc *edit.JSON)
}

// serverEntry is where most hosts' JSON names the guard's MCP server.
const serverEntry = "mcpServers." + guardName

func (h oneFileHost) host() Host {
	return Host{Name: h.name, dir: h.dir, Install: h.install, Uninstall: h.uninstall, Inspect: h.inspect}
}

func (h oneFileHost) hooks() hookTable         { return hookTable{path: "hooks", events: h.events} }
func (h oneFileHost) settings(s *Setup) string { return filepath.Join(h.dir(s), "settings.json") }

func (h oneFileHost) install(s *Setup, p *plan.Plan) {
	p.EditJSONC(h.settings(s), func(doc *edit.JSON) {
		h.hooks().add(doc, h.entry(s.hookCommand(h.name, "settings")))
		setKeys(doc, serverEntry, s.serverKeys(map[string]any{"timeout": tools.Longest.Milliseconds()}))
	})
	p.Write(skillFile(h.dir(s)), assets.Skill)
}

func (h oneFileHost) uninstall(s *Setup, p *plan.Plan) {
	p.EditJSONC(h.settings(s), func(doc *edit.JSON) {
		doc.Delete(serverEntry)
		h.hooks().remove(doc)
	})
	p.Remove(skillFile(h.dir(s)))
}

func (h oneFileHost) inspect(s *Setup) (m Mount) {
	user := h.settings(s)
	doc := m.readJSONC(user)
	m.Hooks = h.hooks().find(doc, user)
	for _, file := range s.workspaceFiles(user, "."+h.name+"/settings.json") {
		project := m.readJSONC(file)
		m.findRival(h.hooks(), project, file)
		if m.Installed() {
			h.checkSwitches(&m, file, project)
		}
	}
	if !m.Installed() {
		return m
	}
	h.checkSwitches(&m, user, doc)
	m.checkHooks(h.name, h.hooks())
	h.checkTimeouts(&m)
	server := doc.Get(serverEntry)
	m.checkServer(h.name, server, server.Get("timeout").Int())
	m.checkCopy(h.name, skillFile(h.dir(s)), assets.Skill)
	return m
}

// checkTimeouts catches seconds written where the host counts milliseconds.
func (h oneFileHost) checkTimeouts(m *Mount) {
	for _, mounted := range m.Hooks {
		timeout := mounted.entry.Get("timeout")
		if timeout.Exists() && h.timeout(timeout.Int()) < HookTimeout/10 {
			const tooShort = "the %s hook's timeout of %s is too short, and the host goes ahead after it"
			m.Report(Reinstall(h.name), tooShort, mounted.event, timeout.Raw)
		}
	}
}
