package host

import "github.com/focus-guard/focus-guard/engine"

const claude = "claude"

type claudeCodec struct{}

func (claudeCodec) name() string { return claude }

// Claude Code's payloads have no mark of their own: it gets those that no other host owns.
func (claudeCodec) owns(string, object) bool { return false }

func (claudeCodec) ignores() []string {
	return []string{
		"ConfigChange", "CwdChanged", "DirectoryAdded", "Elicitation", "ElicitationResult", "FileChanged",
		"InstructionsLoaded", "MessageDisplay", "Notification", "PermissionDenied", "PermissionRequest",
		"PostCompact", "PostToolBatch", "PreCompact", "SessionEnd", "Setup", "StopFailure", "SubagentStart",
		"TaskCompleted", "TaskCreated", "TeammateIdle", "UserPromptExpansion", "WorktreeCreate", "WorktreeRemove",
	}
}

func (claudeCodec) decode(fields object) (engine.Event, error) {
	event, err := decodeDialect(claude, fields)
	// Compaction ends as a subagent of no type, and its summary is no report to the agent.
	if agentType, given := fields.lookup("agent_type"); event.Kind == engine.SubagentStop && given && agentType == "" {
		event.Kind = ""
	}
	return event, err
}

func (claudeCodec) encode(event engine.Event, decision engine.Decision, form denialForm) Answer {
	return replyDialect{asks: true, failureEvent: true, noticeBesideDenial: true}.encode(event, decision, form)
}
