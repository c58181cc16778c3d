//go:build unix

package engine_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/focus-guard/focus-guard/engine"
)

// The judge stands for any slow work: it lasts until the test lets it end.
const slowRules = `
count = section("count", {"prompts": 0})

def _prompt(ctx, prompt):
    count(ctx).prompts += 1
    if ctx.agent:
        casefile.update("notes", lambda old: (old or "") + "x")
        judge.ask({}, 2500)
    ctx.tell("prompt %d" % count(ctx).prompts)

statute("slow", update = {"prompt": _prompt})
`

func TestSlowWorkHoldsUpNoOtherAgentAndIsDoneOnce(t *testing.T) {
	home, workspace := t.TempDir(), t.TempDir()
	runs, finish := filepath.Join(workspace, "runs"), filepath.Join(workspace, "finish")
	judge := `echo >>"$0"; until [ -e "$1" ]; do sleep 0.02; done; echo {}`
	os.Mkdir(filepath.Join(home, "rules"), 0o700)
	for path, text := range map[string]string{
		filepath.Join(workspace, "README"):        "",
		filepath.Join(home, "rules", "slow.star"): slowRules,
		filepath.Join(home, "config.toml"):        "sentinel.judge = ['/bin/sh', '-c', '" + judge + "', " + strconv.Quote(runs) + ", " + strconv.Quote(finish) + "]",
	} {
		os.WriteFile(path, []byte(text), 0o600)
	}
	guard := engine.New(engine.Options{Home: home})
	prompt := func(agent string) string {
		return guard.Handle(engine.Event{Kind: engine.Prompt, Host: "claude", Session: "s", Agent: agent, Cwd: workspace}).Notice
	}
	prompt("")

	slow := make(chan string, 1)
	go func() { slow <- prompt("a1") }()
	for _, err := os.Stat(runs); err != nil && len(slow) == 0; _, err = os.Stat(runs) {
		time.Sleep(5 * time.Millisecond)
	}
	if quick := prompt(""); !strings.HasSuffix(quick, "prompt 2") {
		t.Errorf("the other agent was told %q", quick)
	}
	os.WriteFile(finish, nil, 0o600)
	if said := <-slow; said != "[FocusGuard] prompt 3" {
		t.Errorf("the slow agent was told %q", said)
	}
	ran, _ := os.ReadFile(runs)
	notes, _ := os.ReadFile(filepath.Join(workspace, ".ai", "notes"))
	if string(ran) != "\n" || string(notes) != "x" {
		t.Errorf("the judge wrote %q and the rule %q", ran, notes)
	}
}
