package host

import (
	"strings"

	"github.com/focus-guard/focus-guard/engine"
)

const codex = "codex"

type codexCodec struct{}

func (codexCodec) name() string { return codex }

func (codexCodec) owns(named string, fields object) bool {
	if named != "" {
		return false
	}
	transcript, given := fields["transcript_path"]
	ephemeral := given && transcript == nil && fields["session_id"] != nil
	return fields["turn_id"] != nil || ephemeral || strings.HasPrefix(transcriptName(fields), "rollout-")
}

func (codexCodec) ignores() []string {
	return []string{"PermissionRequest", "PostCompact", "PreCompact", "SessionEnd", "SubagentStart"}
}

func (codexCodec) decode(fields object) (engine.Event, error) {
	event, err := decodeDialect(codex, fields)
	event.Rehearsal = event.Kind == engine.PreTool && fields.flag("review_only")
	if event.Kind == engine.Prompt && codexIsPlanning(fields) {
		event.PermissionMode = planMode
	}
	if event.Kind == engine.PostTool && !event.Tool.Failed {
		readCodexOutcome(&event.Tool, fields.child("tool_response"))
	}
	return event, err
}

// readCodexOutcome cannot tell a failed shell command: Codex sends its output alone.
func readCodexOutcome(tool *engine.Tool, details object) {
	switch tool.Name {
	case "apply_patch":
		tool.ExitCode = leadingNumber(tool.Result, "Exit code: ")
	case "spawn_agent":
		tool.Status = launched
	}
	tool.Failed = details.flag("isError") || nonZero(tool.ExitCode)
}

// Codex answers "ask" by running the tool.
func (codexCodec) encode(event engine.Event, decision engine.Decision, form denialForm) Answer {
	return replyDialect{asks: false}.encode(event, decision, form)
}
