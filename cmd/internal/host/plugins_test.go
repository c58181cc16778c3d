package host

import (
	"reflect"
	"strings"
	"testing"
)

// The fixtures hold what the hosts gave. These hold what the plugins add, and what only DSH 0.2's source shows.
func TestWhatThePluginsSend(t *testing.T) {
	const parts = `[{"text":"\"say \\\"y\\\"\""},{"text":"file","synthetic":true}]`
	const typed = `"input":{"sessionID":"s"},"output":{"parts":` + parts + `}}`
	const start, launched = `{"seam":"session-start",`, `Status="async_launched"`
	const bridgeStart = `{"hook_event_name":"SessionStart","session_id":"s",`
	ended := func(tool, metadata string) string {
		return `{"input":{"sessionID":"s","tool":"` + tool + `","args":{}},"output":{"metadata":` + metadata + `}}`
	}
	for payload, want := range map[string]string{
		`{` + typed:                        `Text="say \"y\"" HasText Human`,
		`{"source":"agent-shell",` + typed: `Source="agent-shell" Text="say \"y\"" HasText`,
		`{"rootSession":"root",` + typed:   `Session="root" Agent="s" Source="delegation" Text="say \"y\"" HasText`,

		ended("bash", `{"exit":null}`):       `Failed`,
		ended("task", `{"background":true}`): launched,

		`{"seam":"post-execute","name":"bash","result":{"value":{"kind":"promoted","timedOut":true}}}`: launched,

		start + `"cwd":"/tree","header":{"cwd":"/ws"}}`:                             `Cwd="/tree"`,
		start + `"modelSelection":{"model":"new"},"requestConfig":{"model":"old"}}`: `Model="new"`,
		bridgeStart + `"transcript_path":"/a/session.v4.jsonl.zstd"}`:               `Host="dsh-bridge" Session="s"`,
	} {
		event, err := Decode("", []byte(payload))
		if got := setFields(reflect.ValueOf(event)); err != nil || !strings.HasSuffix(got, want) {
			t.Errorf("%s:\n got%s, %v\nwant … %s", payload, got, err, want)
		}
	}
}
