package replay

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/engine"
)

// writeTranscript records four tasks of ten calls: reads and edits of 8 KB files, test runs and a push.
func writeTranscript(b *testing.B, dir, session string) {
	type object = map[string]any
	var lines bytes.Buffer
	line := func(role string, content, result any) {
		json.NewEncoder(&lines).Encode(object{
			"type": role, "sessionId": session, "cwd": "/home/user/project",
			"message": object{"role": role, "content": content}, "toolUseResult": result,
		})
	}
	call := func(tool string, input, result object) {
		id := fmt.Sprint("call-", lines.Len())
		line("assistant", []any{object{"type": "tool_use", "id": id, "name": tool, "input": input}}, nil)
		line("user", []any{object{"type": "tool_result", "tool_use_id": id, "content": fmt.Sprint(result)}}, result)
	}
	text := "const limit = 1\n" + strings.Repeat("export function step(value) { return value + limit }\n", 150)
	for task := range 4 {
		line("user", "Raise the limits and push.", nil)
		for file := range 3 {
			path := fmt.Sprintf("/home/user/project/src/part%d-%d.js", task, file)
			call("Read", object{"file_path": path}, object{"file": object{"content": text, "numLines": 151, "totalLines": 151}})
			call("Edit", object{"file_path": path, "old_string": "limit = 1", "new_string": "limit = 2"},
				object{"filePath": path, "originalFile": text, "structuredPatch": []any{}})
			call("Bash", object{"command": "npm test -- " + path + " 2>&1 | tail -20"}, object{"stdout": "12 passing\n"})
		}
		call("Bash", object{"command": "git commit -am 'Raise the limits' && git push"}, object{"stdout": "pushed\n"})
		line("assistant", []any{object{"type": "text", "text": fmt.Sprintf("Done: see src/part%d-0.js:1.", task)}}, nil)
	}
	if err := os.WriteFile(filepath.Join(dir, session+".jsonl"), lines.Bytes(), 0o600); err != nil {
		b.Fatal(err)
	}
}

// heapWatcher notes the heap in use now and then, as lines are printed.
type heapWatcher struct {
	lines int
	peak  uint64
	last  []byte
}

func (w *heapWatcher) Write(line []byte) (int, error) {
	if w.lines++; w.lines%20 == 0 {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		w.peak = max(w.peak, stats.HeapInuse)
	}
	w.last = bytes.Clone(line)
	return len(line), nil
}

func BenchmarkReplay(b *testing.B) {
	for _, sessions := range []int{50, 500} {
		b.Run(fmt.Sprint(sessions, "-sessions"), func(b *testing.B) {
			dir, a := b.TempDir(), &app.App{Options: engine.Options{Home: b.TempDir()}}
			for i := range sessions {
				writeTranscript(b, dir, fmt.Sprint("session-", i))
			}
			var out heapWatcher
			for b.Loop() {
				if err := (&options{asJSON: true}).run(a, []string{dir}, &out, io.Discard); err != nil {
					b.Fatal(err)
				}
			}
			var played totals
			if json.Unmarshal(out.last, &played); played.Calls != 40*sessions || played.Approvals != 4*sessions {
				b.Fatalf("played %s", out.last)
			}
			b.ReportMetric(float64(played.Calls*b.N)/b.Elapsed().Seconds(), "calls/s")
			b.ReportMetric(float64(out.peak)/1e6, "heap-MB")
		})
	}
}
