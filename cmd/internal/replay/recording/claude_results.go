package recording

import (
	"slices"

	"github.com/tidwall/gjson"
)

// readResult plays a call when its result comes, because the host runs the calls of one message in turn.
func (t *transcript) readResult(agent *claudeAgent, result object, details gjson.Result) {
	index := slices.IndexFunc(agent.open, func(call claudeCall) bool { return call.id == result["tool_use_id"].Str })
	if index < 0 {
		return
	}
	call, text, failed := agent.open[index], textOf(result["content"]), result["is_error"].Bool()
	agent.open = slices.Delete(agent.open, index, index+1)
	if failed && startsWithAny(text, "The user doesn't want to", "[Request interrupted by user", "<tool_use_error>") {
		t.Rejected++
		return
	}
	if began := t.begin(agent, call); details.Get("agentId").Exists() {
		began.At = call.at // before the subagent's own steps
	}
	if !failed {
		t.followMode(call.payload["tool_name"])
	}
	switch {
	case failed && lackedPermission(text):
	case failed:
		call.payload["error"] = text
		t.emit(agent, "PostToolUseFailure", call.payload)
	case details.Exists():
		call.payload["tool_response"] = raw(details)
		t.emit(agent, "PostToolUse", call.payload).Before = viewIn(details)
	default:
		call.payload["tool_response"] = text
		t.emit(agent, "PostToolUse", call.payload)
	}
}

// lackedPermission reports whether the host's own rules, or a hook, stopped a call that a hook had seen.
func lackedPermission(result string) bool {
	return startsWithAny(result, "Claude requested permissions", "Permission to use ", "This command requires approval",
		"This Bash command contains multiple operations", "PreToolUse:")
}

func (t *transcript) begin(agent *claudeAgent, call claudeCall) *Step {
	step := t.emit(agent, "PreToolUse", call.payload)
	step.Place, step.Cwd = call.place, call.cwd
	return step
}
