package host

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/focus-guard/focus-guard/internal/plaintext"
)

// Three hosts hand a stop hook's reason back as a prompt with no mark. These
// sources say what their files show of a prompt; the rules weigh that.
const (
	// stopHookSource: it is a stop hook's reason.
	stopHookSource = "stop-hook"
	// typedSource: the host has a record that it was typed.
	typedSource = "typed"
	// untypedSource: it follows a closing in the same process, and there is no such record.
	untypedSource = "untyped"
	// doubtfulSource: another stop hook is set up, and nothing tells its reason from a person's words.
	doubtfulSource = "doubtful"
)

// isCopilotStopReason reads the stop hooks' answer in the transcript, where it arrives a moment after the prompt.
func isCopilotStopReason(session, prompt string) bool {
	home, _ := os.UserHomeDir()
	root := cmp.Or(os.Getenv("COPILOT_HOME"), filepath.Join(home, ".copilot"))
	transcript := filepath.Join(root, "session-state", filepath.Base(session), "events.jsonl")
	reason, isAwaited := copilotStopReasonIn(transcript)
	for deadline := time.Now().Add(copilotFlushLimit); isAwaited && time.Now().Before(deadline); {
		time.Sleep(copilotFlushPoll)
		reason, isAwaited = copilotStopReasonIn(transcript)
	}
	return reason != "" && strings.Contains(prompt, reason)
}

func copilotStopReasonIn(transcript string) (reason string, isAwaited bool) {
	for entry := range newestEntries(transcript) {
		kind, data := entry.text("type"), entry.child("data")
		switch {
		case entry["agentId"] != nil: // a subagent's
		case kind == "user.message", kind == "session.resume", kind == "session.shutdown":
			return "", false
		case data.text("hookType") != "agentStop":
		case kind == "hook.start":
			return "", true
		default:
			return strings.TrimSpace(data.child("output").text("reason")), false
		}
	}
	return "", false
}

// geminiPromptSource goes by the history of typed lines, which the terminal interface keeps beside the transcripts.
func geminiPromptSource(transcript string) string {
	var closed time.Time
	for entry := range newestEntries(transcript) {
		if entry["sessionId"] != nil || entry.child("$set")["sessionId"] != nil || entry.text("type") == "user" {
			break // a process has started since the closing, or there was none
		}
		if entry.text("type") == "gemini" {
			closed, _ = time.Parse(time.RFC3339, entry.text("timestamp"))
			break
		}
	}
	if closed.IsZero() {
		return ""
	}
	var typed []struct{ Timestamp time.Time }
	readJSON(filepath.Join(filepath.Dir(filepath.Dir(transcript)), "logs.json"), &typed)
	if len(typed) > 0 && !typed[len(typed)-1].Timestamp.Before(closed) {
		return typedSource
	}
	return untypedSource
}

// cursorHasOtherStopHook counts them: the guard's own is one.
func cursorHasOtherStopHook(workspace string) bool {
	home, _ := os.UserHomeDir()
	count := 0
	for _, root := range slices.Compact([]string{home, workspace}) {
		var file struct{ Hooks struct{ Stop []any } }
		readJSON(filepath.Join(root, ".cursor", "hooks.json"), &file)
		count += len(file.Hooks.Stop)
	}
	return count > 1
}

// readJSON leaves into as it is if the file is missing or faulty.
func readJSON(path string, into any) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		content, _ := os.ReadFile(path)
		text, _ := plaintext.Decode(content)
		json.Unmarshal([]byte(text), into)
	}
}
