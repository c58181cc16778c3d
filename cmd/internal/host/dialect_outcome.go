package host

import (
	"strconv"
	"strings"

	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/plaintext"
)

// readOutcome fills in how a call ended, as far as the shared keys let on.
func readOutcome(tool *engine.Tool, failureEvent bool, fields object) {
	if took := fields.integer("duration_ms"); took != nil {
		tool.Milliseconds = max(1, *took)
	}
	if failureEvent {
		tool.Failed, tool.Result = true, fields.text("error")
		tool.ExitCode = leadingNumber(tool.Result, "Exit code ")
		if fields.flag("is_interrupt", "isInterrupt") {
			tool.Status = "interrupted"
		}
		return
	}
	response := fields.value("tool_response", "toolResponse")
	details := asObject(response)
	tool.Result = responseText(response)
	tool.Status = details.text("status", "type")
	tool.ExitCode = details.integer("exitCode")
	if details.text("backgroundTaskId") != "" {
		tool.Status = launched
	}
}

// responseText is the nearest thing to what the model was shown.
func responseText(response any) string {
	switch response := response.(type) {
	case nil:
		return ""
	case string:
		return response
	case []any:
		return blockText(response)
	case map[string]any:
		if text, ok := structuredText(response); ok {
			return text
		}
	}
	return strings.TrimSpace(string(plaintext.JSON(response)))
}

func structuredText(response object) (string, bool) {
	if stdout, ok := response.lookup("stdout"); ok {
		stderr := response.text("stderr")
		if stdout != "" && stderr != "" && !strings.HasSuffix(stdout, "\n") {
			stdout += "\n"
		}
		return stdout + stderr, true
	}
	// After a write or an edit the hook is sent the whole file, and the model only a receipt.
	if response["structuredPatch"] != nil {
		return response.text("filePath"), true
	}
	if file := response.child("file"); file != nil {
		response = file
	}
	if blocks, ok := response["content"].([]any); ok {
		return blockText(blocks), true
	}
	return response.lookup("content", "filePath")
}

// leadingNumber reads N from a text whose first line is prefix and N.
func leadingNumber(text, prefix string) *int {
	line, _, _ := strings.Cut(text, "\n")
	digits, found := strings.CutPrefix(strings.TrimSuffix(line, "\r"), prefix)
	if n, err := strconv.Atoi(digits); found && err == nil {
		return &n
	}
	return nil
}

func nonZero(code *int) bool { return code != nil && *code != 0 }
