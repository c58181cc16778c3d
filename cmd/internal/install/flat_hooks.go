package install

import (
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
	"github.com/focus-guard/focus-guard/cmd/internal/shellline"
)

// flatHooks is a hooks file of Copilot CLI or Cursor: a version, and events that each list handlers, with no groups.
type flatHooks struct {
	events []string
	// lineKeys name a handler's command line. The first that it has counts.
	lineKeys []string
}

func (t flatHooks) find(doc *edit.JSON, file string) (found []hook) {
	for event, entries := range doc.Get("hooks").ForEach {
		for i, entry := range entries.Array() {
			h := hook{file: file, event: event.Str, index: i, entry: entry}
			h.matcher, h.line = entry.Get("matcher").Str, t.lineOf(entry)
			if h.argv = shellline.Split(h.line); h.program() != "" {
				found = append(found, h)
			}
		}
	}
	return found
}

func (t flatHooks) lineOf(entry gjson.Result) string {
	for _, key := range t.lineKeys {
		if line := entry.Get(key).Str; line != "" {
			return withoutFallback(line)
		}
	}
	return ""
}

// add leaves the guard one handler on each of its events, and none on another, which would judge a call twice.
func (t flatHooks) add(doc *edit.JSON, entry any) {
	if !doc.Get("version").Exists() {
		doc.Set("version", 1)
	}
	isOnOwnEvent := func(h hook) bool { return slices.Contains(t.events, h.event) }
	t.removeAll(doc, slices.DeleteFunc(t.find(doc, ""), isOnOwnEvent))
	for _, event := range t.events {
		mine := onEvent(t.find(doc, ""), event)
		if len(mine) == 1 {
			doc.Set(t.pathOf(mine[0]), entry)
			continue
		}
		t.removeAll(doc, mine)
		doc.Append("hooks."+event, entry)
	}
}

// remove empties a file that install made. One that was there before keeps the two keys that it must have.
func (t flatHooks) remove(p *plan, file string) {
	p.editJSON(file, func(doc *edit.JSON) {
		mine := t.find(doc, "")
		t.removeAll(doc, mine)
		switch {
		case len(mine) == 0 || doc.Get("hooks").Exists():
		case p.made.has(file):
			doc.Delete("version")
		default:
			doc.Set("hooks", struct{}{})
		}
	})
}

func (t flatHooks) removeAll(doc *edit.JSON, hooks []hook) {
	for _, h := range slices.Backward(hooks) {
		doc.Delete(t.pathOf(h))
	}
}

func (flatHooks) pathOf(h hook) string { return fmt.Sprintf("hooks.%s.%d", h.event, h.index) }

func (t flatHooks) findRival(m *mount, file string) {
	if len(t.find(m.readJSONC(file), file)) > 0 {
		m.rivals = append(m.rivals, rival{file, removeHooks})
	}
}

// flatFiles are where such a host keeps its hooks, its MCP servers and its skills.
type flatFiles struct {
	table               flatHooks
	hooks, servers, dir string
}

func (f flatFiles) install(p *plan, entry, server map[string]any) {
	p.editJSON(f.hooks, func(doc *edit.JSON) { f.table.add(doc, entry) })
	p.editJSONC(f.servers, func(doc *edit.JSON) { setKeys(doc, serverEntry, server) })
	p.write(skillFile(f.dir), skill)
}

func (f flatFiles) uninstall(p *plan) {
	f.table.remove(p, f.hooks)
	p.removeServer(f.servers)
	p.remove(skillFile(f.dir))
}

// removeServer takes the guard out of a file that holds only MCP servers. One that was there before keeps its list.
func (p *plan) removeServer(file string) {
	p.editJSONC(file, func(doc *edit.JSON) {
		wasMounted := doc.Get(serverEntry).Exists()
		doc.Delete(serverEntry)
		if wasMounted && !doc.Get("mcpServers").Exists() && !p.made.has(file) {
			doc.Set("mcpServers", struct{}{})
		}
	})
}
