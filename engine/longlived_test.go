package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/focus-guard/focus-guard/engine"
)

// counting tells, at each prompt, how many it has counted and what the variable that the prompt names holds.
const counting = `
_state = section("counted", {"prompts": 0})

def _count(ctx, prompt):
    _state(ctx).prompts += 1
    ctx.tell("prompt %d, %s." % (_state(ctx).prompts, env.get(prompt.text)))

statute("counting", update = {"prompt": _count})
`

func countingEngine(t *testing.T, getenv func(string) string) (*engine.Engine, engine.Event) {
	rules := t.TempDir()
	os.Mkdir(filepath.Join(rules, "statutes"), 0o700)
	if err := os.WriteFile(filepath.Join(rules, "statutes", "counting.star"), []byte(counting), 0o600); err != nil {
		t.Fatal(err)
	}
	guard := engine.New(engine.Options{Home: t.TempDir(), Rules: []string{rules}, Getenv: getenv, LongLived: true})
	return guard, engine.Event{Kind: engine.Prompt, Host: "claude", Session: "s", Cwd: t.TempDir(), Human: true, HasText: true}
}

func wantNotice(t *testing.T, guard *engine.Engine, event engine.Event, text, want string) {
	t.Helper()
	event.Text = text
	if got := guard.Handle(event).Notice; !strings.Contains(got, want) {
		t.Errorf("the notice is %q, want %q", got, want)
	}
}

func TestALateHandlerNeitherKeepsItsLockNorSaves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		wake := make(chan struct{})
		guard, prompt := countingEngine(t, func(name string) string {
			if name == "HANG" {
				<-wake
			}
			return ""
		})
		wantNotice(t, guard, prompt, "HANG", "ran out of time")
		wantNotice(t, guard, prompt, "NONE", "prompt 1,")
		wantNotice(t, guard, prompt, "NONE", "prompt 2,")
		close(wake)
		synctest.Wait()
		wantNotice(t, guard, prompt, "NONE", "prompt 3,")
	})
}

func TestAnEventMayBringItsOwnEnvironment(t *testing.T) {
	guard, prompt := countingEngine(t, func(name string) string { return map[string]string{"COLOUR": "red"}[name] })
	wantNotice(t, guard, prompt, "COLOUR", ", red.")
	prompt.Env = map[string]string{"COLOUR": "blue"}
	wantNotice(t, guard, prompt, "COLOUR", ", blue.")
	prompt.Env = map[string]string{}
	wantNotice(t, guard, prompt, "COLOUR", ", .")
}
