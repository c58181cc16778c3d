package host

import "github.com/focus-guard/focus-guard/engine"

const claude = "claude"

// skillShell is the event before a shell command in a skill's text. It is also the Source of that call.
const skillShell = "PreSkillShellCommand"

type claudeCodec struct{}

func (claudeCodec) name() string { return claude }

// Claude Code's payloads have no mark of their own: it gets those that no other host owns.
func (claudeCodec) owns(string, object) bool { return false }

func (claudeCodec) ignores() []string {
	return []string{
		"ConfigChange", "CwdChanged", "DirectoryAdded", "Elicitation", "ElicitationResult", "FileChanged",
		"InstructionsLoaded", "MessageDisplay", "Notification", "PermissionDenied", "PermissionRequest",
		"PostCompact", "PostModelSwitch", "PostToolBatch", "PreCompact", "PreModelSwitch", "SessionEnd", "Setup",
		"StopFailure", "SubagentStart", "TaskCompleted", "TaskCreated", "TeammateIdle", "UserPromptExpansion",
		"WorktreeCreate", "WorktreeRemove",
	}
}

func (claudeCodec) decode(fields object) (engine.Event, error) {
	if fields.text("hook_event_name") == skillShell {
		event, err := decodeDialectAs(claude, "PreToolUse", fields)
		event.Source = skillShell
		return event, err
	}
	event, err := decodeDialect(claude, fields)
	// Compaction ends as a subagent of no type, and its summary is no report to the agent.
	if agentType, given := fields.lookup("agent_type"); event.Kind == engine.SubagentStop && given && agentType == "" {
		event.Kind = ""
	}
	return event, err
}

func (claudeCodec) encode(event engine.Event, decision engine.Decision, form denialForm) Answer {
	dialect := replyDialect{asks: true, failureEvent: true, noticeBesideDenial: true, rewrites: true}
	if event.Kind == engine.PreTool && event.Source == skillShell {
		// Here the host knows no dialog and no note, and takes a rewrite for a refusal.
		dialect = replyDialect{noticeBesideDenial: true, callEvent: skillShell}
		decision.Context = ""
	}
	return dialect.encode(event, decision, form)
}
