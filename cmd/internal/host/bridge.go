package host

import (
	"strings"

	"github.com/focus-guard/focus-guard/engine"
)

const dshBridge = "dsh-bridge"

// bridgeCodec is for DSH's Claude Code bridge.
type bridgeCodec struct{}

func (bridgeCodec) name() string { return dshBridge }

func (bridgeCodec) owns(named string, fields object) bool {
	if named != "" {
		return named == dsh && fields["hook_event_name"] != nil // an easy slip in a hand-written hooks file
	}
	id, topLevel := strings.CutPrefix(fields.text("session_id"), "session-")
	log := transcriptName(fields) // session.jsonl.zstd, or in a later format session.v4.jsonl.zstd
	return strings.HasPrefix(log, "session.jsonl") || strings.HasPrefix(log, "session.v") || topLevel && isUUID(id)
}

func (bridgeCodec) ignores() []string { return []string{"SubagentStart"} }

func (bridgeCodec) decode(fields object) (engine.Event, error) {
	event, err := decodeDialect(dshBridge, fields)
	// A child has no link to its parent, so it is a subagent of its own session.
	if isUUID(event.Session) {
		event.Agent = event.Session
	}
	switch {
	case event.Kind == engine.SubagentStop:
		event.Kind = "" // the child's own Stop has already said so, and only that one can send it back
	case event.Kind == engine.PostTool && !event.Tool.Failed:
		readBridgeOutcome(&event.Tool)
	}
	return event, err
}

// readBridgeOutcome has only the text to go by.
func readBridgeOutcome(tool *engine.Tool) {
	text := tool.Result
	tool.ExitCode = printedExitCode(*tool)
	tool.Failed = strings.HasPrefix(text, "Error: ") || nonZero(tool.ExitCode)
	if strings.HasPrefix(text, "started subagent ") || strings.HasPrefix(text, "started background ") {
		tool.Status = launched
	}
}

// printedExitCode reads the last line of the result of one of DSH's shells.
func printedExitCode(tool engine.Tool) *int {
	if tool.Name != "bash" && tool.Name != "pwsh" {
		return nil
	}
	text := strings.TrimRight(tool.Result, "\r\n")
	return leadingNumber(strings.TrimSuffix(text[strings.LastIndexByte(text, '\n')+1:], "]"), "[exit code: ")
}

func (bridgeCodec) encode(event engine.Event, decision engine.Decision, form denialForm) Answer {
	return replyDialect{asks: true}.encode(event, decision, form)
}

func isUUID(s string) bool {
	return len(s) == 36 && strings.Count(s, "-") == 4 && strings.Trim(s, "0123456789abcdefABCDEF-") == ""
}
