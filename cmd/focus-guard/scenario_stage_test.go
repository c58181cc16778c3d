package main

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/focus-guard/focus-guard/cmd/internal/host"
	"github.com/focus-guard/focus-guard/engine"
)

// stage plays a scenario through a host's codec and the engine. It runs none of
// the scenario's commands: a call that passes has only the effects that it lists.
type stage struct {
	scenario
	t                          *testing.T
	guard                      *engine.Engine
	home, guardHome, workspace string
	ahead                      time.Duration
	calls                      int
}

// newStage shares a guard's home, and so its compiled rules, among the scenarios that have the same settings.
func newStage(t *testing.T, homes string, line []byte) *stage {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	s := &stage{t: t, home: filepath.Join(root, "home"), workspace: filepath.Join(root, "home", "project")}
	main, tmp := s.workspace, filepath.Join(root, "tmp")
	s.must(json.Unmarshal(line, &s.scenario))
	if s.Git != nil && s.Git.Worktree != "" {
		s.workspace = filepath.Join(main, s.Git.Worktree)
	}
	filled := strings.NewReplacer(
		"{ws}", filepath.ToSlash(s.workspace), "{main}", filepath.ToSlash(main), "{home}", filepath.ToSlash(s.home),
		"{tmp}", filepath.ToSlash(tmp), "{token}", "gh"+"p_"+strings.Repeat("a1B2c3D4e5F6", 3),
	).Replace(string(line))
	s.scenario = scenario{}
	s.must(json.Unmarshal([]byte(filled), &s.scenario))

	s.must(os.MkdirAll(tmp, 0o755))
	t.Setenv("HOME", s.home)
	t.Setenv("USERPROFILE", s.home)
	for name, value := range s.Env {
		t.Setenv(name, value)
	}
	s.guardHome = filepath.Join(homes, fmt.Sprintf("%.8x", sha256.Sum256([]byte(s.Config))))
	s.write(s.guardHome, map[string]*content{"config.toml": new(content(s.Config))})
	s.layFiles(main)
	time.Sleep(20 * time.Millisecond) // so that the files are older than the session, by a coarse file clock too
	now := func() time.Time { return time.Now().Add(s.ahead) }
	s.guard = engine.New(engine.Options{Home: s.guardHome, BuiltinCache: builtinCache, Now: now})
	s.send(payload{"hook_event_name": "SessionStart", "source": "startup"})
	return s
}

func (s *stage) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *stage) path(dir, name string) string {
	if inHome, ok := strings.CutPrefix(name, "~/"); ok {
		return filepath.Join(s.home, inHome)
	}
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}

// write deletes the files whose content is nil.
func (s *stage) write(dir string, files map[string]*content) {
	for name, text := range files {
		path := s.path(dir, name)
		if text == nil {
			s.must(os.RemoveAll(path))
			continue
		}
		s.must(os.MkdirAll(filepath.Dir(path), 0o755))
		s.must(os.WriteFile(path, []byte(*text), 0o644))
	}
}

func (s *stage) contents(names []string) (texts []string) {
	for _, name := range names {
		text, err := os.ReadFile(s.path(s.workspace, name))
		texts = append(texts, fmt.Sprint(string(text), err != nil))
	}
	return texts
}

// send returns the reason if the event is refused, and fails if any rule does.
func (s *stage) send(fields payload) string {
	whole := payload{"session_id": s.t.Name(), "cwd": s.workspace, "permission_mode": "default"}
	maps.Copy(whole, fields)
	encoded, err := json.Marshal(whole)
	s.must(err)
	event, err := host.Decode(cmp.Or(s.Host, "claude"), s.withHead(encoded))
	s.must(err)
	decision := s.guard.Handle(event)
	if reportsFault(decision.Notice + decision.Reason) {
		s.t.Fatal(decision.Notice, decision.Reason)
	}
	if decision.Reason == "" {
		return ""
	}
	return strings.TrimSpace(decision.Reason + "\n" + decision.Context) // as the model hears a refusal
}

func (s *stage) play(step step) (reason string) {
	fields := payload{}
	stageKeys := strings.Fields("close compact tool input output exit effects move repo response agent may_refuse")
	for key := range step {
		if !slices.Contains(stageKeys, key) {
			fields[key] = step[key]
		}
	}
	if step["agent"] != nil {
		fields["agent_id"], fields["agent_type"] = step["agent"], "general-purpose"
	}
	switch {
	case step["prompt"] != nil:
		fields["hook_event_name"] = "UserPromptSubmit"
		return s.send(fields)
	case step["close"] != nil:
		fields["hook_event_name"], fields["last_assistant_message"] = "Stop", step["close"]
		return s.send(fields)
	case step["tool"] != nil:
		return s.call(step, fields)
	case step["compact"] != nil:
		s.send(payload{"hook_event_name": "PreCompact", "trigger": "auto"})
		s.send(payload{"hook_event_name": "SessionStart", "source": "compact"})
		s.send(payload{"hook_event_name": "PostCompact", "trigger": "auto", "compact_summary": step["compact"]})
	case step["outside"] != nil || step["repo"] != nil:
		time.Sleep(20 * time.Millisecond)
		s.write(s.workspace, field[map[string]*content](s.t, step, "outside"))
		s.changeRepo(step)
	default:
		s.ahead += time.Duration(field[float64](s.t, step, "wait") * float64(time.Second))
	}
	return ""
}

func (s *stage) call(step step, fields payload) (reason string) {
	s.calls++
	fields["hook_event_name"], fields["tool_use_id"] = "PreToolUse", fmt.Sprint("call", s.calls)
	fields["tool_name"], fields["tool_input"] = step["tool"], step["input"]
	if reason = s.send(fields); reason != "" {
		return reason
	}
	response := s.perform(step)
	if keyed, ok := response.(payload); ok {
		maps.Copy(keyed, field[payload](s.t, step, "response"))
	}
	fields["hook_event_name"], fields["tool_response"] = "PostToolUse", response
	if exit := field[int](s.t, step, "exit"); exit != 0 && s.Host != "codex" {
		fields["hook_event_name"], fields["tool_response"] = "PostToolUseFailure", nil
		fields["error"] = fmt.Sprintf("Exit code %d\n%s", exit, field[string](s.t, step, "output"))
	}
	return s.send(fields)
}

// perform does what the step says that its call does to files, and returns the tool's response.
func (s *stage) perform(step step) any {
	effects := field[map[string]*content](s.t, step, "effects")
	if s.write(s.workspace, effects); len(effects) > 0 {
		time.Sleep(10 * time.Millisecond) // a command takes longer than a tick of the file clock
	}
	if move := field[[]string](s.t, step, "move"); move != nil {
		s.must(os.Rename(s.path(s.workspace, move[0]), s.path(s.workspace, move[1])))
	}
	s.changeRepo(step)
	input := field[map[string]any](s.t, step, "input")
	text := func(key string) string { value, _ := input[key].(string); return value }
	path := s.path(s.workspace, text("file_path"))
	old, _ := os.ReadFile(path)
	switch tool := field[string](s.t, step, "tool"); {
	case tool == "Read":
		return payload{"type": "text", "file": payload{"filePath": path, "content": string(old)}}
	case tool == "Write":
		s.write("", map[string]*content{path: new(content(text("content")))})
	case tool == "Edit":
		edited := content(strings.Replace(string(old), text("old_string"), text("new_string"), 1))
		s.write("", map[string]*content{path: &edited})
	case tool == "Bash" && s.Host != "codex":
		return payload{"stdout": field[string](s.t, step, "output"), "stderr": "", "interrupted": false}
	}
	return cmp.Or(field[any](s.t, step, "output"), any(""))
}

func (s *stage) undo() bool {
	command := exec.Command("focus-guard", "--home", s.guardHome, "undo", "--yes")
	command.Dir, command.Env = s.workspace, append(os.Environ(), cacheVariable+"="+builtinCache)
	out, err := command.CombinedOutput()
	s.t.Logf("undo: %s", out)
	return err == nil
}
