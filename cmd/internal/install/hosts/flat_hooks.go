package hosts

import (
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/focus-guard/focus-guard/cmd/internal/install/assets"
	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
	"github.com/focus-guard/focus-guard/cmd/internal/install/plan"
	"github.com/focus-guard/focus-guard/cmd/internal/shellline"
)

// flatHooks is a hooks file of Copilot CLI or Cursor: a version, and events that each list handlers, with no groups.
type flatHooks struct {
	events []string
	// lineKeys name a handler's command line. The first that it has counts.
	lineKeys []string
}

func (t flatHooks) find(doc *edit.JSON, file string) (found []Hook) {
	for event, entries := range doc.Get("hooks").ForEach {
		for i, entry := range entries.Array() {
			h := Hook{File: file, event: event.Str, index: i, entry: entry}
			h.matcher, h.Line = entry.Get("matcher").Str, t.lineOf(entry)
			if h.Argv = shellline.Split(h.Line); h.Program() != "" {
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
	isOnOwnEvent := func(h Hook) bool { return slices.Contains(t.events, h.event) }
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
func (t flatHooks) remove(p *plan.Plan, file string) {
	p.EditJSON(file, func(doc *edit.JSON) {
		mine := t.find(doc, "")
		t.removeAll(doc, mine)
		switch {
		case len(mine) == 0 || doc.Get("hooks").Exists():
		case p.Made(file):
			doc.Delete("version")
		default:
			doc.Set("hooks", struct{}{})
		}
	})
}

func (t flatHooks) removeAll(doc *edit.JSON, hooks []Hook) {
	for _, h := range slices.Backward(hooks) {
		doc.Delete(t.pathOf(h))
	}
}

func (flatHooks) pathOf(h Hook) string { return fmt.Sprintf("hooks.%s.%d", h.event, h.index) }

func (t flatHooks) findRival(m *Mount, file string) {
	if len(t.find(m.readJSONC(file), file)) > 0 {
		m.Rivals = append(m.Rivals, Rival{file, removeHooks})
	}
}

// flatFiles are where such a host keeps its hooks, its MCP servers and its skills.
type flatFiles struct {
	table               flatHooks
	hooks, servers, dir string
}

func (f flatFiles) install(p *plan.Plan, entry, server map[string]any) {
	p.EditJSON(f.hooks, func(doc *edit.JSON) { f.table.add(doc, entry) })
	p.EditJSONC(f.servers, func(doc *edit.JSON) { setKeys(doc, serverEntry, server) })
	p.Write(skillFile(f.dir), assets.Skill)
}

func (f flatFiles) uninstall(p *plan.Plan) {
	f.table.remove(p, f.hooks)
	removeServer(p, f.servers)
	p.Remove(skillFile(f.dir))
}

// removeServer takes the guard out of a file that holds only MCP servers. One that was there before keeps its list.
func removeServer(p *plan.Plan, file string) {
	p.EditJSONC(file, func(doc *edit.JSON) {
		wasMounted := doc.Get(serverEntry).Exists()
		doc.Delete(serverEntry)
		if wasMounted && !doc.Get("mcpServers").Exists() && !p.Made(file) {
			doc.Set("mcpServers", struct{}{})
		}
	})
}
