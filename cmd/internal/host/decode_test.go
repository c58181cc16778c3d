package host

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"golang.org/x/text/encoding/unicode"

	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/plaintext"
)

var update = flag.Bool("update", false, "rewrite testdata/events.txt")

type fixture struct {
	name, host string
	payload    []byte
}

func fixtures(t testing.TB) (all []fixture) {
	for _, source := range [][2]string{
		{"claude-code/*", claude}, {"codex/*", codex}, {"dsh/bridge-*", dshBridge}, {"dsh/native-*", dsh},
		{"zcode/*", zcode}, {"opencode/*", opencode}, {"gemini/*", gemini}, {"qwen/*", qwen}, {"copilot/*", copilot},
	} {
		names, _ := filepath.Glob("testdata/" + source[0] + ".json")
		if len(names) == 0 {
			t.Fatalf("no fixture matches %s", source[0])
		}
		for _, name := range names {
			payload, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, fixture{strings.TrimPrefix(filepath.ToSlash(name), "testdata/"), source[1], payload})
		}
	}
	return all
}

// setFields lists the fields of a struct that are not zero.
func setFields(value reflect.Value) (out string) {
	for field, v := range value.Fields() {
		switch {
		case v.IsZero():
		case v.Kind() == reflect.Struct:
			out += setFields(v)
		case v.Kind() == reflect.Bool:
			out += " " + field.Name
		default:
			out += " " + field.Name + "=" + strings.TrimSpace(string(plaintext.JSON(v.Interface())))
		}
	}
	return out
}

func TestFixturesDecodeToTheGoldenEvents(t *testing.T) {
	var got bytes.Buffer
	for _, f := range fixtures(t) {
		event, err := Decode(f.host, f.payload)
		if err != nil {
			t.Fatalf("%s: %v", f.name, err)
		}
		if event.Kind == "" {
			fmt.Fprintf(&got, "%s: ignored\n", f.name)
		} else {
			fmt.Fprintf(&got, "%s:%s\n", f.name, setFields(reflect.ValueOf(event)))
		}
	}
	const golden = "testdata/events.txt"
	if *update {
		if err := os.WriteFile(golden, got.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, _ := os.ReadFile(golden)
	if d := diff.Diff(golden, bytes.ReplaceAll(want, []byte("\r\n"), []byte("\n")), "decoded", got.Bytes()); d != nil {
		t.Errorf("%s", d)
	}
}

func TestNeitherTheHostsNameNorTheEncodingMatters(t *testing.T) {
	for _, f := range fixtures(t) {
		want, _ := Decode(f.host, f.payload)
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(f.payload)
		for variant, payload := range map[string][]byte{
			"plain": f.payload, "BOM": append([]byte("\uFEFF"), f.payload...), "UTF-16": wide,
			"CRLF": bytes.ReplaceAll(f.payload, []byte("\n"), []byte("\r\n")),
		} {
			if got, err := Decode("", payload); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s, %s: got %+v, %v; want %+v", f.name, variant, got, err, want)
			}
		}
	}
}

func TestShapesThatNoFixtureHas(t *testing.T) {
	const human = `{"source":{"kind":"user"},"content":[{"text":"no"}]}`
	const notice = `{"source":{"kind":"subagent-settled"},"content":[{"text":"yes"}]}`
	const pre, post = `{"hook_event_name":"PreToolUse",`, `{"hook_event_name":"PostToolUse",`
	const prompt = `{"hook_event_name":"UserPromptSubmit","prompt":"y",`
	for _, c := range []struct{ why, host, payload, want string }{
		{"a grandchild belongs to the root", dsh,
			`{"seam":"turn-stopping","rootSession":"root","header":{"id":"b","origin":"subagent","parentSession":"a"}}`,
			`Kind="subagent_stop" Host="dsh" Session="root" Agent="b"`},
		{"a session that a person forked is no subagent", dsh,
			`{"seam":"pre-step","header":{"id":"b","parentSession":"a"},"messages":[` + human + `]}`,
			`Kind="prompt" Host="dsh" Session="b" Text="no" HasText Human`},
		{"a notice never joins a person's words", dsh,
			`{"seam":"pre-step","messages":[` + notice + `,` + human + `]}`,
			`Kind="prompt" Host="dsh" Text="no" HasText Human`},
		{"a step with no message is no prompt", dsh, `{"seam":"pre-step","messages":[]}`, `Host="dsh"`},
		{"the model of the request wins", dsh,
			`{"seam":"session-start","options":{"model":"old"},"requestConfig":{"model":"new"}}`,
			`Kind="session_start" Host="dsh" Model="new"`},
		{"a timeout is a failure", dsh,
			`{"seam":"post-execute","name":"bash","result":{"value":{"exitCode":null,"timedOut":true}}}`,
			`Kind="post_tool" Host="dsh" Name="bash" Failed`},
		{"--host dsh on the bridge", dsh, `{"hook_event_name":"Stop"}`, `Kind="stop" Host="dsh-bridge"`},
		{"ZCode's closing under its own key", zcode, `{"hookEventName":"Stop","responseText":"done"}`,
			`Kind="stop" Host="zcode" Text="done" HasText`},
		{"an empty closing is still a closing", claude,
			`{"hook_event_name":"SubagentStop","agent_id":"a","last_assistant_message":""}`,
			`Kind="subagent_stop" Host="claude" Agent="a" HasText`},
		{"Claude Code's Read", claude,
			post + `"tool_name":"Read","tool_response":{"type":"text","file":{"content":"hi"}}}`,
			`Kind="post_tool" Host="claude" Name="Read" Result="hi" Status="text"`},
		{"an MCP error", codex,
			post + `"tool_name":"mcp__a__b","tool_response":{"isError":true,"content":[{"text":"x"}]}}`,
			`Kind="post_tool" Host="codex" Name="mcp__a__b" Result="x" Failed`},
		{"a shell's output is no exit code", codex, post + `"tool_name":"Bash","tool_response":"Exit code: 1"}`,
			`Kind="post_tool" Host="codex" Name="Bash" Result="Exit code: 1"`},
		{"a wake-up is no person's", claude, prompt + `"source":"schedule_wakeup"}`,
			`Kind="prompt" Host="claude" Source="schedule_wakeup" Text="y" HasText`},
		{"nor is a source that is new", claude, prompt + `"source":"new"}`,
			`Kind="prompt" Host="claude" Source="new" Text="y" HasText`},
		{"whoever runs claude -p is the person", claude, prompt + `"source":"sdk"}`,
			`Kind="prompt" Host="claude" Text="y" HasText Human`},
		{"odd fields do not hide a call", claude,
			pre + `"model":{},"n":1e999,"tool_name":"Bash","tool_input":{"command":"a` + "\xff" + `"}}`,
			`Kind="pre_tool" Host="claude" Name="Bash" Args={"command":"a` + "\uFFFD" + `"}`},
	} {
		event, err := Decode(c.host, []byte(c.payload))
		if got := strings.TrimSpace(setFields(reflect.ValueOf(event))); err != nil || got != c.want {
			t.Errorf("%s:\n got %s, %v\nwant %s", c.why, got, err, c.want)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for _, c := range []struct{ host, payload, want string }{
		{"vim", `{}`, `unknown host "vim"`},
		{"", " \n", "empty"},
		{"", `{"a":`, "not valid JSON"},
		{"", strings.Repeat("[", 100_000), "max depth"},
		{"", `[]`, "not a JSON object"},
		{"", `{}`, "no hook_event_name"},
		{dsh, `{}`, "no seam"},
		{"", `{"hook_event_name":"PreToolUse"}`, "no tool_name"},
		{"", `{"hook_event_name":"UserPromptSubmit","prompt":1}`, "no prompt"},
		{"", `{"seam":"pre-execute"}`, "no tool name"},
	} {
		if _, err := Decode(c.host, []byte(c.payload)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("Decode(%q, %.30q) = %v, want an error with %q", c.host, c.payload, err, c.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range fixtures(f) {
		f.Add(seed.payload)
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		event, err := Decode("", payload)
		if err != nil {
			return
		}
		if event.Agent != "" && (event.Human || event.Kind == engine.Stop) {
			t.Errorf("a subagent passed for the person or the root agent: %+v", event)
		}
		if (event.Kind == engine.PreTool || event.Kind == engine.PostTool) != (event.Tool.Name != "") {
			t.Errorf("the tool does not fit the kind: %+v", event)
		}
		denial := engine.Decision{Action: engine.Deny, Reason: event.Text, Context: event.Tool.Result}
		checkAnswer(t, event, Encode(event, denial))
	})
}

func BenchmarkDecode(b *testing.B) {
	payload, err := os.ReadFile("testdata/zcode/post-bash.json")
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		Decode("", payload)
	}
}
