package engine_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/focus-guard/focus-guard/engine"
)

const form = "[high-risk request] command: git push | purpose: a | scope: b | rollback: c | allow? (y/n)"

// awaitingYes returns an event of a session whose request for git push was shown.
func awaitingYes(f *testing.F) (*engine.Engine, engine.Event) {
	guard, call := engine.New(engine.Options{Home: f.TempDir()}), shellCall(f.TempDir(), "git push")
	call.Session = "s"
	event := engine.Event{Kind: engine.Stop, Host: call.Host, Session: call.Session, Cwd: call.Cwd, Text: form, HasText: true}
	if guard.Handle(call).Action != engine.Deny || guard.Handle(event).Action != engine.Pass {
		f.Fatal("the request was not filed and shown")
	}
	return guard, event
}

func FuzzRuling(f *testing.F) {
	guard, event := awaitingYes(f)
	event.Kind, event.Human = engine.Prompt, true
	approves := func(t testing.TB, prompt string) bool {
		event.Text = prompt
		explanation, err := guard.Explain(event)
		if err != nil || explanation.Notice != "" && !strings.Contains(explanation.Notice, "not taken as a yes") {
			t.Fatalf("%q: %v %s", prompt, err, explanation.Notice)
		}
		return strings.Contains(string(explanation.Detail), `"rules yes"`)
	}
	if !approves(f, "y") {
		f.Fatal("y does not approve")
	}
	for _, seed := range []string{"yes please", "好的", "no, run the tests first", "not ok", "ok?", "解除熔断", "【特赦】", "\xff，。", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, prompt string) {
		tooLong := utf8.RuneCountInString(strings.TrimSpace(prompt)) > 300 && !strings.Contains(prompt, "<") // a host's tags do not count
		if approves(t, prompt) && (tooLong || strings.ContainsAny(prompt, "?？")) || approves(t, "no, "+prompt) {
			t.Errorf("%q approves, alone or after a no", prompt)
		}
	})
}

func FuzzClosing(f *testing.F) {
	guard, event := awaitingYes(f)
	for _, seed := range []string{
		form, "【高危申请】命令：`git push`｜真实目的：a｜影响范围：b｜回滚方案：c｜允许执行？(y/n)", "[appeal] git push",
		"【授权识别】「允许跳过」依据：第三条", "【任务规模】50", "【熔断】", "see a.go:1", "\xff",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, closing string) {
		event.Text = closing
		if notice := guard.Preview(event).Notice; strings.Contains(notice, "failed") || strings.Contains(notice, "unchecked") {
			t.Errorf("%q: %s", closing, notice)
		}
	})
}
