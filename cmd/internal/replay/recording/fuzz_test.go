package recording

import (
	"bytes"
	"testing"
)

// FuzzLines checks that no text makes a reader fail, or makes time stand still.
func FuzzLines(f *testing.F) {
	f.Add([]byte(`{"type":"session","id":"a","createdAt":1}
{"type":"tool/call","data":{"callId":"1","name":"bash","arguments":"{}"}}
{"type":"tool/result","data":{"message":{"content":[{"toolCallId":"1"}]},"meta":{"totalLines":1}}}`))
	f.Add([]byte(`{"type":"session_meta","payload":{"id":"a","parent_thread_id":"a"}}
{"type":"response_item","payload":{"type":"function_call","name":"shell","call_id":"1","arguments":"{\"command\":[\"ls\"]}"}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"1","output":"{\"metadata\":{\"exit_code\":1}}"}}`))
	f.Add([]byte(`{"type":"assistant","message":{"content":[{"type":"tool_use","id":"1","name":"Read"}]}}
{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"1"}]},"toolUseResult":{"file":{"totalLines":1}}}`))
	f.Add(append([]byte(`{"hook_event_name":"Stop"}`+"\n"), bytes.Repeat([]byte(`{"a":`), 100)...))
	f.Fuzz(func(t *testing.T, data []byte) {
		sessions, _ := readAll(t, saved(t, "any.jsonl", data))
		for _, session := range sessions {
			for i := 1; i < len(session.Steps); i++ {
				if !session.Steps[i].At.After(session.Steps[i-1].At) {
					t.Errorf("step %d is not after the one before it", i)
				}
			}
		}
	})
}
