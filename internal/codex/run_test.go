package codex

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestTaskGoesThroughStdin(t *testing.T) {
	job := fakeJob(t, "echo")
	job.Task = strings.Repeat("汉", 100_000)
	result := Run(t.Context(), job)
	if result.Code != "0" || result.Stdout.Text != job.Task {
		t.Errorf("code %s, %d characters came back", result.Code, result.Stdout.Length)
	}
	const flags = `-s read-only --skip-git-repo-check --ephemeral --color never --json -c approval_policy="never"`
	want := "exec -C " + job.Dir + " " + flags + " -- -"
	if result.Stderr.Text != want {
		t.Errorf("arguments %q, want %q", result.Stderr.Text, want)
	}
}

func TestEndings(t *testing.T) {
	if result := Run(t.Context(), fakeJob(t, "fail")); result.Code != "3" || result.Error != "no quota" {
		t.Errorf("failure: %+v", result)
	}
	job := fakeJob(t, "retry")
	job.Timeout = 200 * time.Millisecond
	if result := Run(t.Context(), job); result.Code != "timeout" {
		t.Errorf("deadline: %+v", result)
	}
	ctx, cancel := context.WithCancel(t.Context())
	job.Timeout, job.Progress = time.Minute, func(Step) { cancel() }
	if result := Run(ctx, job); result.Code != "aborted" || result.Error != "Reconnecting" {
		t.Errorf("cancellation: %+v", result)
	}
	job.Program = filepath.Join(job.Dir, "missing")
	if result := Run(t.Context(), job); result.Code != "spawn-error" || !strings.Contains(result.Error, "missing") {
		t.Errorf("missing program: %+v", result)
	}
}

func TestChangesMadeByCommands(t *testing.T) {
	job := fakeJob(t, "edit")
	job.Watch, job.Unwatched = true, []string{"skipped"}
	os.Mkdir(filepath.Join(job.Dir, "skipped"), 0o700)
	for _, name := range []string{"changed.txt", "gone.txt", "same.txt", "skipped/changed.txt"} {
		if err := os.WriteFile(filepath.Join(job.Dir, name), []byte("before"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want := []Change{{"changed.txt", "update"}, {"gone.txt", "delete"}, {"new.txt", "add"}}
	if result := Run(t.Context(), job); !reflect.DeepEqual(result.Changes, want) || result.PatchesOnly {
		t.Errorf("got %+v, want %v", result, want)
	}
}

func guardedJob(t *testing.T, act string, heard bool) Job {
	job := fakeJob(t, act)
	job.Guard = &Guard{
		Command:  "guard",
		Replaces: func(command string) bool { return command == "twin" },
		Heard:    func() bool { return heard },
	}
	return job
}

func TestSilentHooksEndTheRun(t *testing.T) {
	for _, act := range []string{"answer-and-hang", "echo"} {
		if result := Run(t.Context(), guardedJob(t, act, false)); result.Code != "hooks-silent" {
			t.Errorf("%s: %+v", act, result)
		}
	}
	if result := Run(t.Context(), guardedJob(t, "fail", false)); result.Code != "3" {
		t.Errorf("a failure before any answer should stay what it is: %+v", result)
	}
}

func TestTrustIsComputedIfCodexListsNoHooks(t *testing.T) {
	result := Run(t.Context(), guardedJob(t, "echo", true))
	hash := TrustHash("PreToolUse", "guard", hookTimeoutSec)
	want := `"/<session-flags>/config.toml:pre_tool_use:0:0"={enabled=true,trusted_hash="` + hash
	if result.Code != "0" || !strings.Contains(result.Stderr.Text, want) {
		t.Errorf("no %s in %+v", want, result)
	}
}

func TestTrustIsTakenFromCodexsList(t *testing.T) {
	hooks := `{"key":"T","command":"twin"},{"key":"S","command":"stranger"}`
	t.Setenv("FAKE_HOOKS", "["+hooks+"]")
	result := Run(t.Context(), guardedJob(t, "echo", true))
	if result.Code != "hooks-refused" || result.Stdout.Length > 0 {
		t.Errorf("the task ran without its hooks: %+v", result)
	}

	for i, event := range guardedEvents() {
		hooks += fmt.Sprintf(`,{"key":"k%d","eventName":%q,"command":"guard","currentHash":"h"}`, i, event)
	}
	t.Setenv("FAKE_HOOKS", "["+hooks+"]")
	args := Run(t.Context(), guardedJob(t, "echo", true)).Stderr.Text
	const states = `hooks.state={"T"={enabled=false},"k0"={enabled=true,trusted_hash="h"},`
	if !strings.Contains(args, states) || strings.Contains(args, `"S"`) {
		t.Errorf("arguments: %s", args)
	}
}

func TestTrustHash(t *testing.T) {
	// Both are as Codex 0.177.3 reports them.
	if got := TrustHash("PreToolUse", "fg hook", 10); !strings.HasPrefix(got, "sha256:6c207a436dd60281") {
		t.Error(got)
	}
	const ofStop = "sha256:3c75cb092e3950863ad8058f4bb30d306cedb26dfb7b5eb217733b2635579c77"
	if got := TrustHash("Stop", "/bin/true", 10); got != ofStop {
		t.Error(got)
	}
	if got, want := quoted("<&> 汉\u2028\"\\\n\x01"), "\"<&> 汉\u2028"+`\"\\\n\u0001"`; got != want {
		t.Errorf("quoted %s, want %s", got, want)
	}
}

func TestProbeKeepsNothingOfTheLogin(t *testing.T) {
	want := Installation{Version: "codex-cli 1.2.3", VersionCode: "0", LoginCode: "0"}
	if got := Probe(t.Context(), fakeJob(t, "probe").Program); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// BenchmarkGigabyteOfOutput reports all the memory ever taken from the system.
func BenchmarkGigabyteOfOutput(b *testing.B) {
	job := fakeJob(b, "flood")
	job.Timeout = time.Hour
	for b.Loop() {
		if result := Run(b.Context(), job); result.Stdout.Length < 300e6 || result.Stderr.Length < 300e6 {
			b.Fatalf("code %s after %d and %d characters", result.Code, result.Stdout.Length, result.Stderr.Length)
		}
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	b.ReportMetric(float64(stats.Sys)/1e6, "peak-MB")
}
