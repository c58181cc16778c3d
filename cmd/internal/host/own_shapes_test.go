package host

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/focus-guard/focus-guard/engine"
)

// ownAnswerKeys are the keys that a host reads in the answer to each kind of event.
var ownAnswerKeys = map[string]map[engine.Kind]string{
	gemini: {
		engine.SessionStart: "systemMessage hookSpecificOutput", engine.Prompt: "systemMessage hookSpecificOutput",
		engine.PreTool: "systemMessage decision reason", engine.PostTool: "systemMessage hookSpecificOutput",
		engine.Stop: "systemMessage decision reason", engine.SubagentStop: "systemMessage decision reason",
	},
	copilot: {
		engine.SessionStart: "additionalContext",
		engine.Prompt:       "additionalContext",
		engine.PostTool:     "additionalContext",
		engine.PreTool:      "additionalContext permissionDecision permissionDecisionReason",
		engine.Stop:         "decision reason", engine.SubagentStop: "decision reason",
	},
	cursor: {
		engine.SessionStart: "additional_context", engine.PostTool: "additional_context",
		engine.PreTool: "permission agent_message user_message",
		engine.Stop:    "followup_message", engine.SubagentStop: "followup_message",
	},
}

func checkOwnShape(t *testing.T, keys string, answer Answer) (eventName string) {
	t.Helper()
	if progress, rest, _ := bytes.Cut(answer.Stdout, []byte("\n")); bytes.HasSuffix(progress, []byte(`"type":"progress"}`)) {
		if answer.Stdout = rest; len(rest) == 0 {
			return ""
		}
	}
	got, err := parse(answer.Stdout)
	if err != nil {
		t.Fatalf("%s: %v", answer.Stdout, err)
	}
	for key := range got {
		if !slices.Contains(strings.Fields(keys), key) {
			t.Errorf("the host does not read %s here: %.200s", key, answer.Stdout)
		}
	}
	return got.child("hookSpecificOutput").text("hookEventName")
}

func TestAsksAndRewritesAreInEachHostsShape(t *testing.T) {
	ask, rewrite := engine.Decision{Action: engine.Ask, Reason: "why"}, engine.Decision{Input: `{"a":1}`}
	for _, c := range []struct {
		host     string
		decision engine.Decision
		want     string
	}{
		{gemini, ask, `{"decision":"deny","reason":"why"}`},
		{qwen, ask, `{"hookSpecificOutput":{"hookEventName":"PreToolUse",` +
			`"permissionDecision":"ask","permissionDecisionReason":"why"}}`},
		{copilot, ask, `{"permissionDecision":"ask","permissionDecisionReason":"why"}`},
		{cursor, ask, `{"permission":"deny","agent_message":"why","user_message":"why"}`},
		{gemini, rewrite, `{"hookSpecificOutput":{"hookEventName":"BeforeTool","tool_input":{"a":1}}}`},
		{qwen, rewrite, ``},
		{copilot, rewrite, `{"modifiedArgs":{"a":1}}`},
		{cursor, rewrite, ``},
	} {
		answer := EncodeJSON(engine.Event{Host: c.host, Kind: engine.PreTool}, c.decision)
		if got := strings.TrimSpace(string(answer.Stdout)); got != c.want || answer.Status != 0 {
			t.Errorf("%s: got %s with status %d, want %s", c.host, got, answer.Status, c.want)
		}
	}
}

func TestClaudeCodesHookTellsCopilotFromClaudeCode(t *testing.T) {
	for _, f := range fixtures(t) {
		if f.host != claude && f.host != copilot {
			continue
		}
		if event, err := Decode(claude, f.payload); err != nil || event.Kind != "" && event.Host != f.host {
			t.Errorf("%s: %+v, %v", f.name, event, err)
		}
	}
}

func TestCopilotsClosingIsAwaited(t *testing.T) {
	const (
		earlier = `{"type":"assistant.message","data":{"content":"Earlier.","toolRequests":[]}}` + "\n"
		latest  = `{"type":"user.message","data":{"content":"go"}}
{"type":"assistant.message","data":{"content":"Latest.","toolRequests":[]}}
{"type":"assistant.message","agentId":"a","data":{"content":"A subagent's."}}
{"type":"assistant.turn_`
	)
	path, stopped := filepath.Join(t.TempDir(), "events.jsonl"), time.Now().Add(-time.Minute)
	if err := os.WriteFile(path, []byte(earlier), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Chtimes(path, time.Time{}, stopped.Add(-time.Minute)); err != nil {
		t.Fatal(err)
	}
	flush := time.AfterFunc(50*time.Millisecond, func() { os.WriteFile(path, []byte(earlier+latest), 0o600) })
	defer flush.Stop()
	const stop = `{"sessionId":"s","timestamp":%d,"transcriptPath":%q,"stopReason":"end_turn"}`
	payload := fmt.Appendf(nil, stop, stopped.UnixMilli(), path)
	if event, err := Decode(copilot, payload); err != nil || event.Text != "Latest." || !event.HasText {
		t.Errorf("got %+v, %v", event, err)
	}
}

func TestGeminisSecondClosingComesWithoutTheFirst(t *testing.T) {
	path := filepath.Join(t.TempDir(), "session.jsonl")
	transcript := `{"type":"gemini","content":"First."}` + "\n" +
		`{"type":"gemini","content":"Second,\nin two lines."}` + "\n" + `{"$set":{}}`
	if err := os.WriteFile(path, []byte(transcript), 0o600); err != nil {
		t.Fatal(err)
	}
	const stop = `{"hook_event_name":"AfterAgent","stop_hook_active":true,"transcript_path":%q,"prompt_response":%q}`
	for joined, want := range map[string]string{
		"First.\nSecond,\nin two lines.": "Second,\nin two lines.",
		"First.\nNot written yet.":       "First.\nNot written yet.",
	} {
		if event, err := Decode(gemini, fmt.Appendf(nil, stop, path, joined)); err != nil || event.Text != want {
			t.Errorf("got %q, %v; want %q", event.Text, err, want)
		}
	}
}

func TestCopilotShowsANoticeToThePersonAlone(t *testing.T) {
	const progress = `{"message":"N","type":"progress"}` + "\n"
	for kind, want := range map[engine.Kind]string{
		engine.Stop:     progress,
		engine.PostTool: progress + `{"additionalContext":"C"}` + "\n",
	} {
		decision := engine.Decision{Action: engine.Pass, Context: "C", Notice: "N"}
		if got := Encode(engine.Event{Host: copilot, Kind: kind}, decision); string(got.Stdout) != want {
			t.Errorf("%s: got %s, want %s", kind, got.Stdout, want)
		}
	}
}
