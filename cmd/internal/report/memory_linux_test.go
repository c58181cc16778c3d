package report

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/focus-guard/focus-guard/internal/audit"
)

// writeMillion logs tasks of perTask records, nearly all of them refusals or requests that cite the one before.
func writeMillion(b *testing.B, workspace string, perTask int) {
	actions := []string{"violation-blind-write", "high-risk-request", "high-risk-approved", "high-risk-executed"}
	reason := strings.Repeat("what the agent was told ", 15)
	details := map[string]any{"statute": "high-risk", "outcome": "deny", "reason": reason}
	start := time.Now().Add(-time.Hour)
	var batch []audit.Record
	for i := range 1_000_000 {
		record := audit.Record{
			Time: start.Add(time.Duration(i) * time.Millisecond), Session: fmt.Sprint("session-", i/perTask/5),
			Chain: fmt.Sprint("T", i/perTask), Seq: fmt.Sprint(i), Ref: fmt.Sprint(i - 1),
			Action: actions[i%4], Evidence: fmt.Sprint("git push origin topic-", i/4),
		}
		if i%perTask == 0 {
			record.Action = "reset-fired"
		} else if i%4 < 2 {
			record.Details = details
		}
		if batch = append(batch, record); len(batch) == 1000 {
			if err := audit.Append(workspace, batch...); err != nil {
				b.Fatal(err)
			}
			batch = batch[:0]
		}
	}
}

// BenchmarkMillionRecords measures the real program's peak memory.
func BenchmarkMillionRecords(b *testing.B) {
	program := filepath.Join(b.TempDir(), "focus-guard")
	if out, err := exec.Command("go", "build", "-o", program, "../../focus-guard").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	for _, perTask := range []int{1, 20, 10_000} {
		b.Run(fmt.Sprint(perTask, "-a-task"), func(b *testing.B) {
			workspace := b.TempDir()
			writeMillion(b, workspace, perTask)
			for b.Loop() {
				page := filepath.Join(workspace, "report.html")
				cmd := exec.Command(program, "--home", b.TempDir(), "report", audit.Path(workspace), "-o", page)
				if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), " 1000000 records") {
					b.Fatalf("%v: %s", err, out)
				}
				b.ReportMetric(float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)*1024/1e6, "peak-MB")
			}
		})
	}
}
