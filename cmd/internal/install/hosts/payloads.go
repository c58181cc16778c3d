package hosts

import "github.com/tidwall/gjson"

// canarySession names the session of doctor's calls.
const canarySession = "focus-guard-canary"

// Answer is what a host gets back from a hook, after the shell that started it.
type Answer struct {
	Status         int
	Stdout, Stderr string
}

// ClaudeDenial reads an answer as Claude Code and the hosts like it do.
func ClaudeDenial(got Answer) string {
	if got.Status == 2 {
		return got.Stderr
	}
	specific := gjson.Get(got.Stdout, "hookSpecificOutput")
	if got.Status == 0 && gjson.Valid(got.Stdout) && specific.Get("permissionDecision").Str == "deny" {
		return specific.Get("permissionDecisionReason").Str
	}
	return ""
}

// ClaudeCanary makes payloads like Claude Code's, for a shell tool of that name.
func ClaudeCanary(tool string) func(cwd, command string) map[string]any {
	return func(cwd, command string) map[string]any {
		return map[string]any{
			"hook_event_name": "PreToolUse", "session_id": canarySession, "cwd": cwd,
			"tool_name": tool, "tool_input": map[string]any{"command": command}, "tool_use_id": "canary",
		}
	}
}

// reasonIf returns the text at reasonKey of a JSON answer whose key has that verdict.
func reasonIf(got Answer, key, verdict, reasonKey string) string {
	if got.Status != 0 && got.Status != 2 || !gjson.Valid(got.Stdout) || gjson.Get(got.Stdout, key).Str != verdict {
		return ""
	}
	return gjson.Get(got.Stdout, reasonKey).Str
}
