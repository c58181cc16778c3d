// Package discipline_test plays whole sessions against the engine, where a
// golden script would be too long to read.
package discipline_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/focus-guard/focus-guard/engine"
)

type args = map[string]any

// failer is what testing.T and rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A world is a guard with a home of its own, which many sessions may share.
type world struct {
	guard *engine.Engine
	dir   string
}

func newWorld(t testing.TB) *world {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	getenv := func(name string) string { return map[string]string{"HOME": dir, "USERPROFILE": dir}[name] }
	options := engine.Options{Home: filepath.Join(dir, ".focus-guard"), BuiltinCache: builtinCache, Getenv: getenv}
	return &world{guard: engine.New(options), dir: dir}
}

// An agent sends a host's events. It never runs a command: a passing call
// only has the effect that the test gives it.
type agent struct {
	t                              failer
	guard                          *engine.Engine
	host, session, name, workspace string
	calls                          int
}

func (w *world) agent(t failer, host, session, workspace string) *agent {
	a := &agent{t: t, guard: w.guard, host: host, session: session, workspace: filepath.Join(w.dir, workspace)}
	a.save(".git/HEAD", "ref: refs/heads/main\n")
	return a
}

func (a *agent) subagent(name string) *agent {
	child := *a
	child.name, child.calls = name, 0
	return &child
}

func (a *agent) save(name, content string) {
	path := filepath.Join(a.workspace, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		a.t.Fatalf("%v", err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		a.t.Fatalf("%v", err)
	}
}

func (a *agent) load(name string) string {
	content, _ := os.ReadFile(filepath.Join(a.workspace, name))
	return string(content)
}

var expectedNotice = regexp.MustCompile(`L6|focus-guard approve|Undo: focus-guard undo|撤销：focus-guard undo`)

// send fails on any notice but the ladder's own and the receipt, since a statute
// that breaks is skipped, and would pass for one that has no objection.
func (a *agent) send(event engine.Event) engine.Decision {
	a.t.Helper()
	event.Host, event.Session, event.Agent, event.Cwd = a.host, a.session, a.name, a.workspace
	decision := a.guard.Handle(event)
	for line := range strings.Lines(decision.Notice) {
		if !expectedNotice.MatchString(line) {
			a.t.Fatalf("%s: notice %q", event.Kind, decision.Notice)
		}
	}
	return decision
}

func (a *agent) start(source string) engine.Decision {
	return a.send(engine.Event{Kind: engine.SessionStart, Source: source})
}

func (a *agent) prompt(text string) engine.Decision {
	return a.send(engine.Event{Kind: engine.Prompt, Text: text, Human: a.name == ""})
}

// stop never says that it is resumed: some hosts do not.
func (a *agent) stop(text string) engine.Decision {
	event := engine.Event{Kind: engine.Stop, Text: text, HasText: true}
	if a.name != "" {
		event.Kind = engine.SubagentStop
	}
	if a.host == "dsh-bridge" {
		event.Text, event.HasText = "", false
	}
	return a.send(event)
}

// A call is a tool call with what comes of it if it passes.
type call struct {
	tool   string
	args   args
	effect func() (result string)
	failed bool
	id     string
}

func (c call) String() string { return fmt.Sprint(c.tool, c.args) }

func returning(result string) func() string { return func() string { return result } }

func (a *agent) pre(c *call) engine.Decision {
	a.t.Helper()
	a.calls++
	c.id = fmt.Sprint(a.name, "call-", a.calls)
	return a.send(engine.Event{Kind: engine.PreTool, Tool: engine.Tool{Name: c.tool, ID: c.id, Args: c.args}})
}

func (a *agent) post(c call) engine.Decision {
	a.t.Helper()
	tool := engine.Tool{Name: c.tool, ID: c.id, Args: c.args, Result: c.effect(), Failed: c.failed && a.host != "codex"}
	return a.send(engine.Event{Kind: engine.PostTool, Tool: tool})
}

// try returns the refusal, or else the answer to the completed call.
func (a *agent) try(c call) engine.Decision {
	a.t.Helper()
	if decision := a.pre(&c); decision.Action != engine.Pass {
		return decision
	}
	return a.post(c)
}
