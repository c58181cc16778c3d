package hosts

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/focus-guard/focus-guard/cmd/internal/install/edit"
	"github.com/focus-guard/focus-guard/cmd/internal/shellline"
)

// hookTable is the shape that most hosts share, at some path of a JSON file:
// events, each a list of groups, each with a matcher and a list of handlers.
type hookTable struct {
	path   string
	events []string
	// positional is set where trust goes by a hook's place, so that nobody else's may move.
	positional bool
	// timeouts are the seconds of the events that do not get the usual ones.
	timeouts map[string]int
}

func hookEvents(more ...string) []string {
	return append([]string{"SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"}, more...)
}

type handler struct {
	Type      string   `json:"type"`
	Command   string   `json:"command"`
	Args      []string `json:"args,omitempty"`
	Timeout   int      `json:"timeout,omitempty"`
	TimeoutMs int      `json:"timeoutMs,omitempty"`
}

type group struct {
	Hooks []handler `json:"hooks"`
}

// shellHandler denies in JSON, because PowerShell turns exit status 2 into 1, which lets the call run.
func shellHandler(argv []string) handler {
	return handler{Type: "command", Command: shellline.Join(denyingInJSON(argv)), Timeout: int(HookTimeout.Seconds())}
}

func denyingInJSON(argv []string) []string { return append(slices.Clone(argv), "--json") }

// Hook is a handler, found in a host's settings, that runs the guard.
type Hook struct {
	File, event, matcher string
	group, index         int
	entry                gjson.Result
	Argv                 []string
	// Line is the command as a shell gets it, or "" if argv is run directly.
	Line string
}

// find lists the guard's handlers, whoever wrote them.
func (t hookTable) find(doc *edit.JSON, file string) (found []Hook) {
	for event, groups := range doc.Get(t.path).ForEach {
		for g, matched := range groups.Array() {
			matcher := matched.Get("matcher").Str
			for i, entry := range matched.Get("hooks").Array() {
				h := Hook{File: file, event: event.Str, matcher: matcher, group: g, index: i, entry: entry}
				if h.Argv = commandOf(entry); !entry.Get("args").Exists() {
					h.Line = withoutFallback(h.Argv[0])
					h.Argv = shellline.Split(h.Line)
				}
				if h.Program() != "" {
					found = append(found, h)
				}
			}
		}
	}
	return found
}

func onEvent(hooks []Hook, event string) []Hook {
	return slices.DeleteFunc(slices.Clone(hooks), func(h Hook) bool { return h.event != event })
}

func commandOf(entry gjson.Result) []string {
	argv := []string{entry.Get("command").Str}
	for _, arg := range entry.Get("args").Array() {
		argv = append(argv, arg.String())
	}
	return argv
}

// Program is the word that names the guard, or "" if this is some other hook.
func (h Hook) Program() string {
	argv := h.Argv
	for len(argv) > 0 && (argv[0] == "env" || argv[0] == "exec" || argv[0] == "command") {
		argv = argv[1:]
	}
	if !slices.Contains(argv, "hook") {
		return ""
	}
	if name := strings.TrimSuffix(strings.ToLower(filepath.Base(argv[0])), ".exe"); name != "fg" && name != guardName {
		return ""
	}
	return argv[0]
}

// add leaves each event with one handler for the guard, in a group of its own with no matcher.
func (t hookTable) add(doc *edit.JSON, usual handler) {
	for _, event := range t.events {
		entry := usual
		entry.Timeout = cmp.Or(t.timeouts[event], usual.Timeout)
		mine := onEvent(t.find(doc, ""), event)
		if len(mine) == 1 && t.alone(doc, mine[0]) {
			doc.Set(t.groupPath(mine[0]), group{[]handler{entry}})
			continue
		}
		t.removeAll(doc, mine)
		doc.Append(t.path+"."+event, group{[]handler{entry}})
	}
}

func (t hookTable) remove(doc *edit.JSON) { t.removeAll(doc, t.find(doc, "")) }

func (t hookTable) removeAll(doc *edit.JSON, hooks []Hook) {
	for _, h := range slices.Backward(hooks) {
		last := h.group == len(doc.Get(t.path+"."+h.event).Array())-1
		switch {
		case !t.alone(doc, h):
			doc.Delete(fmt.Sprintf("%s.hooks.%d", t.groupPath(h), h.index))
		case t.positional && !last:
			doc.Set(t.groupPath(h), group{[]handler{}})
		default:
			doc.Delete(t.groupPath(h))
		}
	}
}

func (t hookTable) groupPath(h Hook) string { return fmt.Sprintf("%s.%s.%d", t.path, h.event, h.group) }

func (t hookTable) alone(doc *edit.JSON, h Hook) bool {
	return len(doc.Get(t.groupPath(h)+".hooks").Array()) == 1
}

// setKeys sets an object's keys one by one, so that those a person added stay.
func setKeys(doc *edit.JSON, path string, values map[string]any) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		doc.Set(path+"."+key, values[key])
	}
}

func newJSON(fill func(*edit.JSON)) string {
	doc, _ := edit.ParseJSON("")
	fill(doc)
	text, _ := doc.Text() // no edit of an empty document conflicts with anything
	return text
}
