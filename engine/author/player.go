package author

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/focus-guard/focus-guard/engine"
)

// stage is what the agents of one test session share.
type stage struct {
	engine      *engine.Engine
	workspace   string
	host, model string
	ahead       time.Duration
	calls       int
}

// player plays one agent of a test session.
type player struct {
	*stage
	agent string
}

// newPlayer makes a session in a new, empty checkout. It sees no environment
// variable but PATH and those given.
func (b *bench) newPlayer(config string, rules, env map[string]string) (player, error) {
	b.sessions++
	dir := filepath.Join(b.scratch, "session"+strconv.Itoa(b.sessions))
	s := &stage{workspace: filepath.Join(dir, "work"), host: "claude"}
	if err := s.write(".git/HEAD", "ref: refs/heads/main\n"); err != nil {
		return player{}, err
	}
	layers := slices.Clip(b.dirs)
	if config != "" || len(rules) > 0 {
		top, err := b.topLayer(config, rules)
		if err != nil {
			return player{}, err
		}
		layers = append(layers, top)
	}
	s.engine = engine.New(engine.Options{
		Home: filepath.Join(b.scratch, "home"), StateDir: filepath.Join(dir, "state"),
		Rules: layers, NoBuiltin: b.noBuiltin,
		// The layers under test are all among Rules, and a test may give any setting.
		Organisation: filepath.Join(b.scratch, "no-organisation"),
		Now:          func() time.Time { return time.Now().Add(s.ahead) },
		Getenv: func(name string) string {
			if value, given := env[name]; given || name != "PATH" {
				return value
			}
			return os.Getenv(name)
		},
		Environ: func() (variables []string) {
			for name, value := range env {
				variables = append(variables, name+"="+value)
			}
			return variables
		},
	})
	return player{stage: s}, nil
}

// topLayer writes a test's own settings and rules. Sessions with the same ones share a compiled pack.
func (b *bench) topLayer(config string, rules map[string]string) (dir string, err error) {
	dir = filepath.Join(b.scratch, fmt.Sprintf("layer%.8x", sha256.Sum256(fmt.Append(nil, config, rules))))
	files := map[string]string{"config.toml": config}
	for name, text := range rules {
		if !filepath.IsLocal(name) {
			return "", fmt.Errorf("%s is outside the test's rules", name)
		}
		files[filepath.Join("rules", name)] = text
	}
	for name, text := range files {
		if err := create(filepath.Join(dir, name), text); err != nil && !errors.Is(err, fs.ErrExist) {
			return "", err
		}
	}
	b.originals = append(b.originals, filepath.ToSlash(filepath.Join(dir, "config.toml")), "config", dir, "test's")
	return dir, nil
}

func (s *stage) write(name, text string) error {
	if !filepath.IsLocal(name) {
		return fmt.Errorf("%s is outside the test's workspace", name)
	}
	path := filepath.Join(s.workspace, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o600)
}

func (p player) caller() engine.Caller {
	return engine.Caller{Host: p.host, Session: "test", Agent: p.agent, Cwd: p.workspace}
}

// send fails if any rule does. A hook would go on without that rule, and a test
// that expects a pass would then prove nothing.
func (p player) send(event engine.Event) (engine.Decision, error) {
	caller := p.caller()
	event.Host, event.Session, event.Agent = caller.Host, caller.Session, caller.Agent
	event.Cwd, event.Model = caller.Cwd, p.model
	decision := p.engine.Handle(event)
	if decision.Notice == "" && decision.Action == engine.Pass {
		return decision, nil
	}
	for _, record := range p.audit() {
		switch record.(map[string]any)["action"] {
		case "statute-failed", "layer-failed", "state-failed":
			return decision, errors.New(decision.Notice)
		case "gate-failed":
			return decision, errors.New(decision.Reason + decision.Notice)
		}
	}
	return decision, nil
}

// use sends a call and, if it passes and is to complete, its result.
func (p player) use(tool engine.Tool, completes bool) (engine.Decision, error) {
	p.calls++
	tool.ID = "call" + strconv.Itoa(p.calls)
	proposed := engine.Tool{Name: tool.Name, ID: tool.ID, Args: tool.Args}
	before, err := p.send(engine.Event{Kind: engine.PreTool, Tool: proposed})
	if err != nil || !completes || before.Action != engine.Pass {
		return before, err
	}
	after, err := p.send(engine.Event{Kind: engine.PostTool, Tool: tool})
	after.Context, after.Notice = before.Context+after.Context, before.Notice+after.Notice
	return after, err
}

func (s *stage) audit() (records []any) {
	log, _ := os.ReadFile(s.engine.AuditLog(s.workspace))
	for line := range bytes.Lines(log) {
		var record map[string]any
		if json.Unmarshal(line, &record) == nil {
			records = append(records, record)
		}
	}
	return records
}
