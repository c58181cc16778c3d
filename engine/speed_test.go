package engine_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/focus-guard/focus-guard/adversarial"
	"github.com/focus-guard/focus-guard/engine"
)

func shellCall(cwd, command string) engine.Event {
	return engine.Event{Kind: engine.PreTool, Host: "claude", Cwd: cwd, Tool: engine.Tool{Name: "Bash", Args: map[string]any{"command": command}}}
}

// BenchmarkCommands judges each command of the JSON Lines file that FG_CORPUS
// names, or else of the core corpus.
func BenchmarkCommands(b *testing.B) {
	corpus, err := fs.ReadFile(adversarial.Corpora, "core.jsonl")
	if path := os.Getenv("FG_CORPUS"); path != "" {
		corpus, err = os.ReadFile(path)
	}
	if err != nil {
		b.Fatal(err)
	}
	guard, cwd := engine.New(engine.Options{Home: b.TempDir()}), b.TempDir()
	var times []time.Duration
	for b.Loop() {
		for line := range strings.Lines(string(corpus)) {
			var c struct{ Command string }
			if err := json.Unmarshal([]byte(line), &c); err != nil {
				b.Fatal(err)
			}
			began := time.Now()
			guard.Preview(shellCall(cwd, c.Command))
			times = append(times, time.Since(began))
		}
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
}

// BenchmarkSize shows that time grows in step with size: MB/s stays level.
func BenchmarkSize(b *testing.B) {
	guard, cwd := engine.New(engine.Options{Home: b.TempDir()}), b.TempDir()
	for _, shape := range []struct {
		name, before, unit, after string
		most                      int
	}{
		{"document", "cat > notes.md <<'EOF'\n", "a line of plain prose, 32 bytes\n", "EOF\n", 1 << 16},
		{"script", "python3 - <<'EOF'\n", "print(len('some words'), 1 + 22)\n", "EOF\n", 1 << 16},
		{"commands", "", "ls -l src; ", "", 9_900},
		{"arguments", "echo", " word", "", 400_000},
	} {
		for _, count := range []int{shape.most / 100, shape.most / 10, shape.most} {
			command := shape.before + strings.Repeat(shape.unit, count) + shape.after
			b.Run(fmt.Sprintf("%s/%dKB", shape.name, len(command)>>10), func(b *testing.B) {
				guard.Preview(shellCall(cwd, "ls"))
				b.SetBytes(int64(len(command)))
				for b.Loop() {
					if decision := guard.Preview(shellCall(cwd, command)); decision.Action != engine.Pass {
						b.Fatal(decision.Reason)
					}
				}
			})
		}
	}
}
