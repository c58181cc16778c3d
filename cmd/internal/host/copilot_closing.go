package host

import (
	"os"
	"path/filepath"
	"time"
)

// Copilot CLI's stop has no text, and the closing reaches the transcript a moment after the hook starts.
const (
	copilotFlushLimit = 2 * time.Second
	copilotFlushPoll  = 25 * time.Millisecond
)

// awaitCopilotClosing waits for a transcript that was written after the stop and ends in a closing.
// An older one may still end in the closing of the turn before.
func awaitCopilotClosing(fields object) (closing string, found bool) {
	path, stopped := fields.text("transcriptPath", "transcript_path"), copilotTime(fields["timestamp"])
	if _, err := os.Stat(filepath.Dir(path)); path == "" || err != nil {
		return "", false
	}
	for deadline := time.Now().Add(copilotFlushLimit); time.Now().Before(deadline); time.Sleep(copilotFlushPoll) {
		if info, err := os.Stat(path); err != nil || info.ModTime().Before(stopped) {
			continue
		}
		if closing, found = copilotClosingIn(path); found {
			return closing, true
		}
	}
	return copilotClosingIn(path) // nothing more came, so nothing was waiting to be written
}

func copilotClosingIn(transcript string) (closing string, found bool) {
	for entry := range newestEntries(transcript) {
		data := entry.child("data")
		if entry["agentId"] != nil || data["parentToolCallId"] != nil {
			continue // a subagent's
		}
		switch entry.text("type") {
		case "user.message", "tool.execution_start":
			return "", false
		case "assistant.message":
			if calls, _ := data["toolRequests"].([]any); len(calls) > 0 {
				return "", false
			}
			return data.lookup("content")
		}
	}
	return "", false
}

// copilotTime reads either spelling's timestamp: milliseconds, or RFC 3339.
func copilotTime(timestamp any) time.Time {
	if milliseconds, isNumber := timestamp.(float64); isNumber {
		return time.UnixMilli(int64(milliseconds))
	}
	text, _ := timestamp.(string)
	parsed, _ := time.Parse(time.RFC3339, text)
	return parsed
}
