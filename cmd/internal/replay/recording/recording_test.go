package recording

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/focus-guard/focus-guard/engine"
)

var update = flag.Bool("update", false, "rewrite testdata/events.txt")

func readAll(t *testing.T, paths ...string) (sessions []Session, counts Counts) {
	t.Helper()
	sources, err := Find(paths, func(err error) { t.Error(err) })
	if err != nil {
		t.Fatal(err)
	}
	for _, source := range sources {
		err := source.Read(&counts, func(session Session) error {
			sessions = append(sessions, session)
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return sessions, counts
}

func describe(step Step) string {
	line := string(step.Kind)
	if step.Agent != "" {
		line = "  subagent " + line
	}
	switch step.Kind {
	case engine.PreTool:
		args, _ := json.Marshal(step.Tool.Args)
		return fmt.Sprintf("%s %s %s", line, step.Tool.Name, args)
	case engine.PostTool:
		line = fmt.Sprintf("%s failed=%v %.40q", line, step.Tool.Failed || step.FailedUnseen, step.Tool.Result)
		if step.Before.Existed {
			line += fmt.Sprintf(" before=%q exact=%v", step.Before.Text, step.Before.Exact)
		}
		return line
	case engine.Prompt:
		line += fmt.Sprintf(" human=%v", step.Human)
	}
	return fmt.Sprintf("%s %.40q", line, step.Text)
}

func TestCapturedRecordings(t *testing.T) {
	sessions, counts := readAll(t, "testdata/home")
	var got strings.Builder
	for _, session := range sessions {
		fmt.Fprintf(&got, "# %s %s\n", session.Steps[0].Host, session.ID)
		for _, step := range session.Steps {
			if step.Session != session.ID || step.Cwd != "/home/user/project" {
				t.Errorf("%v is in session %q and folder %q", step.Place, step.Session, step.Cwd)
			}
			fmt.Fprintln(&got, describe(step))
		}
	}
	fmt.Fprintf(&got, "%d rejected, %d skipped\n", counts.Rejected, counts.Skipped)
	if *update {
		os.WriteFile("testdata/events.txt", []byte(got.String()), 0o644)
	}
	want, _ := os.ReadFile("testdata/events.txt")
	if changes := diff.Diff("want", want, "got", []byte(got.String())); changes != nil {
		t.Errorf("%s", changes)
	}
}

func capturedFile(t *testing.T, pattern string) (name string, data []byte) {
	t.Helper()
	found, _ := filepath.Glob("testdata/home/" + pattern)
	if len(found) == 0 {
		t.Fatalf("no capture fits %s", pattern)
	}
	data, err := os.ReadFile(found[0])
	if err != nil {
		t.Fatal(err)
	}
	return found[0], data
}

func saved(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), filepath.Base(name))
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAFileThatWasCutShortKeepsItsBeginning(t *testing.T) {
	for _, pattern := range []string{"claude/projects/*/*.jsonl", "codex/sessions/*/*/*/*", "dsh/sessions/*/session-*/*"} {
		name, data := capturedFile(t, pattern)
		whole, _ := readAll(t, saved(t, name, data))
		cut, counts := readAll(t, saved(t, name, data[:len(data)*2/3]))
		if got, all := len(cut[0].Steps), len(whole[0].Steps); got < 3 || got >= all || counts.Skipped != 1 {
			t.Errorf("%s: %d of %d steps, and %d lines skipped", pattern, got, all, counts.Skipped)
		}
	}
}

func TestAByteOrderMarkAndCarriageReturnsChangeNothing(t *testing.T) {
	name, data := capturedFile(t, "codex/sessions/*/*/*/*")
	clean, _ := readAll(t, name)
	resaved, counts := readAll(t, saved(t, name, []byte("\uFEFF"+strings.ReplaceAll(string(data), "\n", "\r\n"))))
	if len(resaved[0].Steps) != len(clean[0].Steps) || counts.Skipped != 0 {
		t.Errorf("%d steps for %d, and %d lines skipped", len(resaved[0].Steps), len(clean[0].Steps), counts.Skipped)
	}
}

func TestATranscriptThatIsNamedBringsItsSubagents(t *testing.T) {
	name, _ := capturedFile(t, "claude/projects/*/*.jsonl")
	sources, err := Find([]string{name, name}, func(err error) { t.Error(err) })
	if err != nil || len(sources) != 1 || len(sources[0].files) != 2 {
		t.Errorf("found %+v, %v", sources, err)
	}
}
