package install

import (
	"path/filepath"
	"time"

	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
	"github.com/focus-guard/focus-guard/cmd/internal/tools"
)

// oneFileHost keeps its hooks and its MCP servers in one settings.json, which may have comments.
type oneFileHost struct {
	name   string
	dir    func(*setup) string
	events []string
	entry  func(argv []string) handler
	// timeout is how long the host waits for a hook whose entry has this number.
	timeout func(number int64) time.Duration
	// checkSwitches reports what stops the guard's hooks in one settings file.
	checkSwitches func(m *mount, file string, doc *edit.JSON)
}

// serverEntry is where most hosts' JSON names the guard's MCP server.
const serverEntry = "mcpServers." + guardName

func (h oneFileHost) host() host {
	return host{name: h.name, dir: h.dir, install: h.install, uninstall: h.uninstall, inspect: h.inspect}
}

func (h oneFileHost) hooks() hookTable         { return hookTable{path: "hooks", events: h.events} }
func (h oneFileHost) settings(s *setup) string { return filepath.Join(h.dir(s), "settings.json") }

func (h oneFileHost) install(s *setup, p *plan) {
	p.editJSONC(h.settings(s), func(doc *edit.JSON) {
		h.hooks().add(doc, h.entry(s.hookCommand(h.name, "settings")))
		setKeys(doc, serverEntry, s.serverKeys(map[string]any{"timeout": tools.Longest.Milliseconds()}))
	})
	p.write(skillFile(h.dir(s)), skill)
}

func (h oneFileHost) uninstall(s *setup, p *plan) {
	p.editJSONC(h.settings(s), func(doc *edit.JSON) {
		doc.Delete(serverEntry)
		h.hooks().remove(doc)
	})
	p.remove(skillFile(h.dir(s)))
}

func (h oneFileHost) inspect(s *setup) (m mount) {
	user := h.settings(s)
	doc := m.readJSONC(user)
	m.hooks = h.hooks().find(doc, user)
	for _, file := range s.workspaceFiles(user, "."+h.name+"/settings.json") {
		project := m.readJSONC(file)
		m.findRival(h.hooks(), project, file)
		if m.installed() {
			h.checkSwitches(&m, file, project)
		}
	}
	if !m.installed() {
		return m
	}
	h.checkSwitches(&m, user, doc)
	m.checkHooks(h.name, h.hooks())
	h.checkTimeouts(&m)
	server := doc.Get(serverEntry)
	m.checkServer(h.name, server, server.Get("timeout").Int())
	m.checkCopy(h.name, skillFile(h.dir(s)), skill)
	return m
}

// checkTimeouts catches seconds written where the host counts milliseconds.
func (h oneFileHost) checkTimeouts(m *mount) {
	for _, mounted := range m.hooks {
		timeout := mounted.entry.Get("timeout")
		if timeout.Exists() && h.timeout(timeout.Int()) < hookTimeout/10 {
			const tooShort = "the %s hook's timeout of %s is too short, and the host goes ahead after it"
			m.report(reinstall(h.name), tooShort, mounted.event, timeout.Raw)
		}
	}
}
