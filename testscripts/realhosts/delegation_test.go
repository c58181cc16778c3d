//go:build realhosts

package realhosts

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

const smokeTask = "只回复 USE_CODEX_OK，不要读取或修改任何文件。"

// delegator is a person who has enabled delegation to the real Codex.
type delegator struct {
	*codexRig
	fg string
}

// runReport is the output of `codex run --json`.
type runReport struct {
	OK, Governed                         bool
	Code, Stdout, Stderr, Error, Session string
	Usage                                map[string]int
	Changes                              []struct{ Path, Kind string }
	Denied                               []struct{ Call, Reason string }
	Requests                             []string
}

func newDelegator(t *testing.T, steps ...codexStep) *delegator {
	d := &delegator{newCodexRig(t, steps...), filepath.Join(binDir, "fg")}
	d.write(filepath.Join(d.home, ".focus-guard/config.toml"), "[codex]\nenabled = true\nallow_danger_full_access = true\n")
	return d
}

// guard runs fg and fails the test if fg fails.
func (d *delegator) guard(args ...string) string {
	d.t.Helper()
	stdout, stderr, status := d.run("", d.fg, args...)
	if status != 0 {
		d.t.Fatalf("fg %v: exit status %d\n%s%s", args, status, stdout, stderr)
	}
	return stdout
}

func (d *delegator) delegate(task string, flags ...string) (report runReport) {
	d.t.Helper()
	stdout, stderr, status := d.run(task, d.fg, append([]string{"codex", "run", "--json", "-"}, flags...)...)
	if err := json.Unmarshal([]byte(stdout), &report); err != nil || report.OK != (status == 0) {
		d.t.Fatalf("exit status %d, %v\n%s%s", status, err, stdout, stderr)
	}
	return report
}

func (d *delegator) read(path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(d.workspace, path)
	}
	data, _ := os.ReadFile(path)
	return string(data)
}

// rewriteConfig replaces text in Codex's own config.toml.
func (d *delegator) rewriteConfig(old, new string) {
	path := filepath.Join(d.codexHome, "config.toml")
	d.write(path, strings.Replace(d.read(path), old, new, 1))
}

func TestDelegationSmoke(t *testing.T) {
	d := newDelegator(t, codexSays("USE_CODEX_OK"))
	if got := d.guard("codex", "run", smokeTask); got != "USE_CODEX_OK\n" {
		t.Errorf("stdout %q", got)
	}
	if !strings.Contains(d.model.heard(), smokeTask) {
		t.Error("the model never got the task")
	}
}

func TestDelegationCarriesTheLongestTask(t *testing.T) {
	d := newDelegator(t, codexSays("read"))
	task := "始" + strings.Repeat("汉字", 49_999) + "终"
	if report := d.delegate(task + "多"); report.Code != "refused" || len(d.model.received()) > 0 {
		t.Errorf("one character too many: %+v", report)
	}
	if report := d.delegate(task); !report.OK || !strings.Contains(d.model.heard(), task) {
		t.Errorf("the task did not arrive whole: %+v", report)
	}
}

func TestDelegationReportsHonestWork(t *testing.T) {
	d := newDelegator(t,
		codexRuns("cat a.txt"),
		codexPatches("*** Update File: a.txt", "@@", "-one", "+two"),
		codexRuns("echo new > b.txt && rm old.txt"),
		codexSays("ANSWER-MARK"))
	d.write("a.txt", "one\nOUTPUT-MARK\n")
	d.write("old.txt", "old\n")
	report := d.delegate("TASK-MARK")
	if !report.OK || !report.Governed || len(report.Denied) > 0 || len(d.model.received()) != 4 {
		t.Fatalf("%d requests, %+v", len(d.model.received()), report)
	}
	want := []struct{ Path, Kind string }{{"a.txt", "update"}, {"b.txt", "add"}, {"old.txt", "delete"}}
	if !reflect.DeepEqual(report.Changes, want) || report.Usage["input_tokens"] != 400 || report.Usage["output_tokens"] != 40 {
		t.Errorf("changes %v, usage %v", report.Changes, report.Usage)
	}
	for _, dir := range []string{filepath.Join(d.home, ".focus-guard"), d.workspace} {
		must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			if strings.Contains(d.read(path), "-MARK") && filepath.Base(path) != "a.txt" {
				t.Errorf("%s holds the task or some output", path)
			}
			return err
		}))
	}
}

func TestDelegationEndsAtTheDeadlineWithoutAProvider(t *testing.T) {
	d := newDelegator(t, codexSays("never"))
	d.model.server.Close()
	report := d.delegate("hello", "--timeout", "15")
	if report.Code != "timeout" || !strings.Contains(report.Error, "deadline of 15 s") || !strings.Contains(report.Error, "waiting for network") {
		t.Errorf("%+v", report)
	}
}

func TestDelegationPassesOnTheProvidersError(t *testing.T) {
	report := newDelegator(t, codexFails(400, "no such model")).delegate("hello")
	if report.Code != "1" || !strings.Contains(report.Error, "no such model") {
		t.Errorf("%+v", report)
	}
}

func TestDelegationStatusHidesTheKey(t *testing.T) {
	d := newDelegator(t, codexSays("unused"))
	if got := d.guard("codex", "status"); !strings.Contains(got, "version 0.177.3, not logged in") {
		t.Error(got)
	}
	d.write(filepath.Join(d.codexHome, "auth.json"), `{"OPENAI_API_KEY":"sk-made-up-for-this-test-QZQZQ"}`)
	if _, said, _ := d.run("", d.bin, "login", "status"); !strings.Contains(said, "QZQZ") {
		t.Fatalf("Codex shows no part of the key, so this test proves nothing: %s", said)
	}
	stdout, stderr, _ := d.run("", d.fg, "codex", "status")
	if got := stdout + stderr; !strings.Contains(got, ", logged in") || strings.Contains(got, "QZ") || strings.Contains(got, "sk-") {
		t.Error(got)
	}
}
