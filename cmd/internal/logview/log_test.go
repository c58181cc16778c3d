package logview

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/audit"
)

func TestFollowPrintsMatchingRecordsAsTheyCome(t *testing.T) {
	workspace := t.TempDir()
	// A workspace with no log yet would be followed under the guard's home.
	if err := audit.Append(workspace, audit.Record{Action: "other"}); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	printed, out := io.Pipe()
	cmd := logCommand(&app.App{Options: engine.Options{Home: t.TempDir(), NoBuiltin: true}})
	cmd.SetArgs([]string{workspace, "--follow", "--json", "--action", "deny"})
	cmd.SetOut(out)
	cmd.SilenceErrors, cmd.SilenceUsage = true, true
	go func() { out.CloseWithError(cmd.ExecuteContext(ctx)) }()
	defer io.Copy(io.Discard, printed)
	defer cancel()

	lines := bufio.NewScanner(printed)
	for _, evidence := range []string{"first", "controls that JSON permits: \u009b\u202e\U000e0041"} {
		other, denial := audit.Record{Action: "other"}, audit.Record{Action: "deny", Evidence: evidence}
		if err := audit.Append(workspace, other, denial); err != nil {
			t.Fatal(err)
		}
		lines.Scan()
		var got struct{ Evidence string }
		hasControls := strings.ContainsAny(lines.Text(), "\u009b\u202e")
		if err := json.Unmarshal(lines.Bytes(), &got); err != nil || got.Evidence != evidence || hasControls {
			t.Fatalf("got %q, %v", lines.Text(), err)
		}
	}
}
