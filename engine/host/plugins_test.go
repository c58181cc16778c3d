package host

import (
	"reflect"
	"strings"
	"testing"
)

// The fixtures hold what the hosts gave. These hold what the plugins add, and what only DSH 0.2's source shows.
func TestWhatThePluginsSend(t *testing.T) {
	const typed = `"input":{"sessionID":"s"},"output":{"parts":[{"text":"\"say \\\"y\\\"\""},{"text":"file","synthetic":true}]}}`
	for payload, want := range map[string]string{
		`{` + typed:                        `Text="say \"y\"" HasText Human`,
		`{"source":"agent-shell",` + typed: `Source="agent-shell" Text="say \"y\"" HasText`,
		`{"rootSession":"root",` + typed:   `Session="root" Agent="s" Source="delegation" Text="say \"y\"" HasText`,

		`{"input":{"sessionID":"s","tool":"bash","args":{}},"output":{"metadata":{"exit":null}}}`:       `Failed`,
		`{"input":{"sessionID":"s","tool":"task","args":{}},"output":{"metadata":{"background":true}}}`: `Status="async_launched"`,

		`{"seam":"post-execute","name":"bash","result":{"value":{"kind":"promoted","timedOut":true}}}`:     `Status="async_launched"`,
		`{"seam":"session-start","cwd":"/tree","header":{"cwd":"/ws"}}`:                                    `Cwd="/tree"`,
		`{"seam":"session-start","modelSelection":{"model":"new"},"requestConfig":{"model":"old"}}`:        `Model="new"`,
		`{"hook_event_name":"SessionStart","session_id":"s","transcript_path":"/a/session.v4.jsonl.zstd"}`: `Host="dsh-bridge" Session="s"`,
	} {
		event, err := Decode("", []byte(payload))
		if got := setFields(reflect.ValueOf(event)); err != nil || !strings.HasSuffix(got, want) {
			t.Errorf("%s:\n got%s, %v\nwant … %s", payload, got, err, want)
		}
	}
}
