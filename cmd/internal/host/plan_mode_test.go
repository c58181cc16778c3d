package host

import (
	"os"
	"path/filepath"
	"testing"
)

func TestCodexPlansOnlyInATurnWhoseContextSaysSo(t *testing.T) {
	const planning = `{"type":"turn_context","payload":{"turn_id":"one","collaboration_mode":{"mode":"plan"}}}` + "\n"
	const working = `{"type":"turn_context","payload":{"turn_id":"two","collaboration_mode":{"mode":"default"}}}` + "\n"
	for _, c := range []struct{ transcript, turn, want string }{
		{working + planning, "one", "plan"},
		{planning + working, "two", "default"},
		{planning, "two", "default"},
		{"", "one", "default"},
	} {
		path := filepath.Join(t.TempDir(), "rollout-1.jsonl")
		if err := os.WriteFile(path, []byte(c.transcript), 0o600); err != nil {
			t.Fatal(err)
		}
		event, err := codexCodec{}.decode(object{
			"hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": "Go.",
			"permission_mode": "default", "turn_id": c.turn, "transcript_path": path,
		})
		if err != nil || event.PermissionMode != c.want {
			t.Errorf("turn %s of %q has the mode %q (%v), want %q", c.turn, c.transcript, event.PermissionMode, err, c.want)
		}
	}
}
