package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

type payload = map[string]any

// speaker plays a host, by filling in the payloads that the host's decoder is tested on.
type speaker struct {
	host     string
	settings map[string]string
	scratch  string
	calls    int
	// server is nil where each event gets a hook of its own.
	server *scriptServer
}

// templates names, for each host, its payload for start, prompt, pre, post and stop.
var templates = map[string][5]string{
	"claude":     usualTemplates("claude-code/"),
	"zcode":      usualTemplates("zcode/"),
	"codex":      usualTemplates("codex/"),
	"dsh-bridge": prefixed("dsh/bridge-", "session-start", "prompt-human", "pre-bash", "post-bash", "stop"),
	"dsh":        prefixed("dsh/native-", "session-start", "pre-step-human", "pre-bash", "post-write", "turn-stopping"),
}

func usualTemplates(folder string) [5]string {
	return prefixed(folder, "session-start", "user-prompt-submit", "pre-bash", "post-bash", "stop")
}

func prefixed(prefix string, names ...string) (paths [5]string) {
	for i, name := range names {
		paths[i] = prefix + name
	}
	return paths
}

// camelCase names ZCode's second spelling of each key.
var camelCase = map[string]string{
	"session_id": "sessionId", "hook_event_name": "hookEventName", "permission_mode": "mode", "tool_name": "toolName",
	"tool_input": "toolInput", "tool_use_id": "toolCallId", "tool_response": "toolResponse",
	"last_assistant_message": "responseText", "stop_hook_active": "stopHookActive",
}

var fixtures, _ = filepath.Abs("../internal/host/testdata")

// fill returns a template with the hook's fields set, or the native plugin's.
func (s *speaker) fill(ts *testscript.TestScript, template int, hook, native payload) (p payload) {
	encoded, err := os.ReadFile(filepath.Join(fixtures, templates[s.host][template]+".json"))
	ts.Check(err)
	ts.Check(json.Unmarshal(encoded, &p))
	session, agent, cwd := cmp.Or(s.settings["session"], "session-1"), s.settings["agent"], ts.MkAbs(".")
	fields := hook
	if s.host == "dsh" {
		fields = native
		p["header"] = payload{"id": session, "cwd": cwd}
		if agent != "" {
			p["header"] = payload{"id": agent, "cwd": cwd, "origin": "subagent", "parentSession": session}
		}
		if model := s.settings["model"]; model != "" {
			p["options"], p["requestConfig"] = payload{"model": model}, payload{"model": model}
		}
		if mode := s.settings["mode"]; mode != "" {
			p["permissionMode"] = mode
		}
	} else {
		s.identify(fields, session, agent, cwd)
	}
	for key, value := range fields {
		p[key] = value
		if twin := camelCase[key]; s.host == "zcode" && twin != "" {
			p[twin] = value
		}
	}
	return p
}

func (s *speaker) identify(fields payload, session, agent, cwd string) {
	fields["session_id"], fields["cwd"] = session, cwd
	switch {
	case agent == "":
	case s.host == "dsh-bridge":
		fields["session_id"] = fmt.Sprintf("5f2f6dc8-f5c8-4fb5-b697-%012.6x", agent)
	default:
		fields["agent_id"] = agent
		if fields["hook_event_name"] == "Stop" {
			fields["hook_event_name"] = "SubagentStop"
		}
	}
	for setting, key := range map[string]string{"model": "model", "mode": "permission_mode"} {
		if value := s.settings[setting]; value != "" {
			fields[key] = value
		}
	}
}

// textOf reads "@FILE" from the script's files.
func textOf(ts *testscript.TestScript, arg string) string {
	if file, ok := strings.CutPrefix(arg, "@"); ok {
		return ts.ReadFile(file)
	}
	return arg
}

func (s *speaker) start(ts *testscript.TestScript, args []string) payload {
	source := append(args, "startup")[0]
	return s.fill(ts, 0, payload{"source": source}, payload{"source": source})
}

func (s *speaker) prompt(ts *testscript.TestScript, args []string) payload {
	text, kind := textOf(ts, args[0]), append(args[1:], "user")[0]
	message := payload{"role": "user", "content": textBlocks(text), "source": payload{"kind": kind}}
	return s.fill(ts, 1, payload{"prompt": text}, payload{"messages": []any{message}})
}

func (s *speaker) stop(ts *testscript.TestScript, args []string) payload {
	text, active := textOf(ts, args[0]), slices.Contains(args[1:], "active")
	hook := payload{"hook_event_name": "Stop"}
	if s.host != "dsh-bridge" {
		hook["last_assistant_message"], hook["stop_hook_active"] = text, active
	}
	return s.fill(ts, 4, hook, payload{"lastAssistantText": text, "alreadyBlocked": active})
}

// interrupt differs from a stop by little more than its name.
func (s *speaker) interrupt(ts *testscript.TestScript, args []string) payload {
	reason := "stop"
	if slices.Contains(args, "dialog") {
		reason = "permission_denied"
	}
	return s.fill(ts, 4, payload{"hook_event_name": "Interrupt", "reason": reason}, nil)
}

func textBlocks(text string) []any { return []any{payload{"type": "text", "text": text}} }

// toolCall reads TOOL key=text key:=json…, and the keys that describe the outcome.
func (s *speaker) toolCall(ts *testscript.TestScript, args []string) (hook, native payload, outcome map[string]string) {
	input, outcome := payload{}, map[string]string{}
	for _, arg := range args[1:] {
		key, text, _ := strings.Cut(arg, "=")
		var value any = textOf(ts, text)
		if name, raw := strings.CutSuffix(key, ":"); raw {
			key = name
			ts.Check(json.Unmarshal([]byte(text), &value))
		}
		if slices.Contains([]string{"result", "failed", "exit", "status", "id", "ms"}, key) {
			outcome[key] = fmt.Sprint(value)
		} else {
			input[key] = value
		}
	}
	id := cmp.Or(outcome["id"], "call_"+strconv.Itoa(s.calls))
	forHook := payload{"tool_name": args[0], "tool_input": input, "tool_use_id": id}
	forPlugin := payload{"name": args[0], "arguments": input, "callId": id}
	return forHook, forPlugin, outcome
}

func (s *speaker) pre(ts *testscript.TestScript, args []string) payload {
	s.calls++
	hook, native, _ := s.toolCall(ts, args)
	return s.fill(ts, 2, hook, native)
}

func (s *speaker) post(ts *testscript.TestScript, args []string) payload {
	hook, native, outcome := s.toolCall(ts, args)
	text, failed := outcome["result"], outcome["failed"] != ""
	exit, _ := strconv.Atoi(outcome["exit"])
	if hook["duration_ms"] = nil; outcome["ms"] != "" {
		hook["duration_ms"], _ = strconv.Atoi(outcome["ms"])
	}
	switch {
	case s.host == "codex":
		hook["tool_response"] = text
	case strings.HasPrefix(s.host, "dsh"):
		if failed {
			text = "Error: " + text
		} else if exit != 0 {
			text += fmt.Sprintf("\n[exit code: %d]", exit)
		}
		hook["tool_response"] = text
		native["result"] = payload{"isError": failed, "content": textBlocks(text), "value": payload{"exitCode": exit}}
	case failed || exit != 0:
		hook["hook_event_name"], hook["tool_response"], hook["error"] = "PostToolUseFailure", nil, text
		if exit != 0 {
			hook["error"] = fmt.Sprintf("Exit code %d\n%s", exit, text)
		}
	case args[0] == "Bash" || args[0] == "PowerShell":
		hook["tool_response"] = payload{"stdout": text, "stderr": "", "interrupted": false}
	case args[0] == "Read":
		hook["tool_response"] = payload{"type": "text", "content": text}
	default:
		hook["tool_response"] = payload{"status": cmp.Or(outcome["status"], "completed"), "content": textBlocks(text)}
	}
	return s.fill(ts, 3, hook, native)
}
