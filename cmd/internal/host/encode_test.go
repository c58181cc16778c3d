package host

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/focus-guard/focus-guard/engine"
)

// checkAnswer holds an answer to the rules under which hosts void or misread one.
func checkAnswer(t *testing.T, event engine.Event, answer Answer) (eventName string) {
	t.Helper()
	refusesCall := answer.Status == 2 && event.Kind == engine.PreTool && len(bytes.TrimSpace(answer.Stderr)) > 0
	if answer.Status != 0 && !refusesCall {
		t.Errorf("only a tool call is refused, with status 2 and a reason: %+v", answer)
	}
	if len(answer.Stdout) == 0 {
		return ""
	}
	if keys, hasOwnShape := ownAnswerKeys[event.Host]; hasOwnShape {
		return checkOwnShape(t, keys[event.Kind], answer)
	}
	var got struct {
		Decision, Reason, SystemMessage string
		HookSpecificOutput              *struct {
			HookEventName, PermissionDecision, PermissionDecisionReason, AdditionalContext string
		}
	}
	decoder := json.NewDecoder(bytes.NewReader(answer.Stdout))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&got); err != nil {
		t.Fatalf("%s: %v", answer.Stdout, err)
	}
	stop := event.Kind == engine.Stop || event.Kind == engine.SubagentStop
	if got.Decision != "" && (got.Decision != "block" || got.Reason == "" || !stop) {
		t.Errorf("only a stop is blocked, with a reason: %s", answer.Stdout)
	}
	if got.HookSpecificOutput == nil {
		return ""
	}
	permission := got.HookSpecificOutput.PermissionDecision
	if stop || permission != "" && (permission != "ask" || event.Host == codex) {
		t.Errorf("%s would misread %s", event.Host, answer.Stdout)
	}
	return got.HookSpecificOutput.HookEventName
}

func TestEveryAnswerToEveryFixtureIsOneThatItsHostAccepts(t *testing.T) {
	for _, f := range fixtures(t) {
		event, _ := Decode(f.host, f.payload)
		sent, _ := parse(f.payload)
		pass := Encode(event, engine.Decision{Action: engine.Pass})
		if pass.Status != 0 || pass.Stdout != nil || pass.Stderr != nil {
			t.Errorf("%s: a pass is not silent: %+v", f.name, pass)
		}
		for _, action := range []engine.Action{engine.Pass, engine.Deny, engine.Ask, engine.SendBack} {
			for _, text := range []string{"", "<说明>\n", strings.Repeat("长", 50_000)} {
				answer := Encode(event, engine.Decision{Action: action, Reason: text, Context: text, Notice: text})
				name, isPlugin := checkAnswer(t, event, answer), f.host == dsh || f.host == opencode
				if name != "" && !isPlugin && name != sent.text("hook_event_name") {
					t.Errorf("%s: the answer names the event %s", f.name, name)
				}
				if len(answer.Stdout) > 32768 || !utf8.Valid(answer.Stdout) {
					t.Errorf("%s: %d bytes, or not UTF-8", f.name, len(answer.Stdout))
				}
			}
		}
	}
}

func TestADenialInJSONNamesTheEventThatWasSent(t *testing.T) {
	for _, f := range fixtures(t) {
		event, _ := Decode(f.host, f.payload)
		sent, _ := parse(f.payload)
		if event.Kind != engine.PreTool || !slices.Contains([]string{claude, codex, dshBridge, zcode}, f.host) {
			continue
		}
		answer := EncodeJSON(event, engine.Decision{Action: engine.Deny, Reason: "R"})
		want := `{"hookSpecificOutput":{"hookEventName":"` + sent.text("hook_event_name") +
			`","permissionDecision":"deny","permissionDecisionReason":"R"}}` + "\n"
		if answer.Status != 0 || answer.Stderr != nil || string(answer.Stdout) != want {
			t.Errorf("%s: got status %d, stdout %s, stderr %s", f.name, answer.Status, answer.Stdout, answer.Stderr)
		}
	}
}

func TestARewriteGoesOnlyWhereThePermissionPromptStays(t *testing.T) {
	rewrite := engine.Decision{Action: engine.Pass, Input: `{"pattern":"<a>","head_limit":50}`}
	const input = `{"pattern":"<a>","head_limit":50}`
	const want = `{"hookSpecificOutput":{"hookEventName":"PreToolUse","updatedInput":` + input + `}}`
	if got := Encode(engine.Event{Host: claude, Kind: engine.PreTool}, rewrite); string(got.Stdout) != want+"\n" {
		t.Errorf("got %s", got.Stdout)
	}
	for _, event := range []engine.Event{
		{Host: claude, Kind: engine.PreTool, Source: skillShell},
		{Host: claude, Kind: engine.PostTool},
		{Host: codex, Kind: engine.PreTool},
		{Host: dshBridge, Kind: engine.PreTool},
	} {
		if got := Encode(event, rewrite); got.Stdout != nil {
			t.Errorf("%+v: got %s", event, got.Stdout)
		}
	}
}

func TestEncode(t *testing.T) {
	for _, c := range []struct {
		host           string
		kind           engine.Kind
		action         engine.Action
		status         int
		stdout, stderr string
	}{
		{claude, engine.PreTool, engine.Deny, 2, `{"systemMessage":"N"}`, "R\nC"},
		{zcode, engine.PreTool, engine.Deny, 2, "", "R\nC\nN"},
		{codex, engine.PreTool, engine.Ask, 2, "", "R\nC\nN"},
		{zcode, engine.PreTool, engine.Ask, 0, noticeAnd("PreToolUse",
			`"permissionDecision":"ask","permissionDecisionReason":"R","additionalContext":"C\nN"`), ""},
		{codex, engine.Stop, engine.SendBack, 0, `{"decision":"block","reason":"R\nC","systemMessage":"N"}`, ""},
		{claude, engine.Stop, engine.Pass, 0, `{"systemMessage":"N"}`, ""},
		{dsh, engine.Prompt, engine.Pass, 0, noticeAnd("UserPromptSubmit", `"additionalContext":"C"`), ""},
		{codex, engine.PostTool, engine.Deny, 0, noticeAnd("PostToolUse", `"additionalContext":"R\nC"`), ""},
		{claude, "", engine.Deny, 0, "", ""},
	} {
		decision := engine.Decision{Action: c.action, Reason: "R", Context: "C", Notice: "N"}
		got := Encode(engine.Event{Host: c.host, Kind: c.kind}, decision)
		stdout, stderr := string(bytes.TrimSpace(got.Stdout)), string(bytes.TrimSpace(got.Stderr))
		if got.Status != c.status || stdout != c.stdout || stderr != c.stderr {
			t.Errorf("%s %s %s: got status %d, stdout %s, stderr %q",
				c.host, c.kind, c.action, got.Status, stdout, stderr)
		}
	}
}

// noticeAnd is an answer with the notice N, and these fields for the event.
func noticeAnd(eventName, fields string) string {
	return `{"systemMessage":"N","hookSpecificOutput":{"hookEventName":"` + eventName + `",` + fields + `}}`
}
