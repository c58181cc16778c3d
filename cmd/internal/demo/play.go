package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"strings"

	"github.com/tidwall/gjson"
)

// player sends a story's events as Claude Code would, and prints what each side says.
type player struct {
	*stage
	transcript
	words
	language string
	calls    int
	// refusal is the guard's latest, and sentBack is set while it is of a closing.
	refusal  string
	sentBack bool
}

func play(ctx context.Context, told story, language string, out io.Writer) error {
	stage, err := newStage(ctx)
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage.root)
	if err := stage.layOut(told.Committed, told.Uncommitted); err != nil {
		return err
	}
	p := &player{stage: stage, transcript: newTranscript(out), words: told.Words[language], language: language}
	for _, step := range told.Step {
		if err := p.play(step); err != nil {
			return err
		}
	}
	all := maps.Clone(told.Committed)
	maps.Copy(all, told.Uncommitted)
	for name, content := range all {
		if stage.read(name) != content {
			return fmt.Errorf("undo did not bring back %s", name)
		}
	}
	fmt.Fprintln(out, "\n"+p.Restored)
	return nil
}

func (p *player) play(s step) error {
	switch {
	case s.Prompt != nil:
		p.say(p.You, s.Prompt[p.language])
		return p.send(event{"hook_event_name": "UserPromptSubmit", "prompt": s.Prompt[p.language]}, false)
	case s.Closing != nil:
		return p.close(s.Closing[p.language], s.Refused)
	case s.Request != nil:
		return p.close(filledIn(p.refusal, s.Request[p.language]), false)
	case s.Types != nil:
		fmt.Fprintln(p.out, "\n$ focus-guard", strings.Join(s.Types, " "))
		return p.guard("", p.out, s.Types...)
	}
	return p.call(s)
}

// filledIn returns the form in a refusal, which runs from its second bracketed mark to the question.
func filledIn(refusal string, answers []string) string {
	form := refusal[max(0, strings.LastIndexAny(refusal[:strings.Index(refusal+"…", "…")], "[【")):]
	form, _, _ = strings.Cut(form, "(y/n)")
	for _, answer := range answers {
		form = strings.Replace(form, "…", answer, 1)
	}
	return form + "(y/n)"
}

func (p *player) close(text string, refused bool) error {
	p.say(p.Agent, text)
	closing := event{"hook_event_name": "Stop", "last_assistant_message": text, "stop_hook_active": p.sentBack}
	p.sentBack = refused
	return p.send(closing, refused)
}

func (p *player) call(s step) error {
	p.calls++
	input := maps.Clone(s.Input)
	if name, ok := input["file_path"]; ok {
		input["file_path"] = p.path(name)
	}
	p.say(p.Agent, cmp.Or(s.Input["command"], s.Tool+" "+s.Input["file_path"]))
	call := event{"tool_name": s.Tool, "tool_input": input, "tool_use_id": fmt.Sprint("call", p.calls)}
	call["hook_event_name"] = "PreToolUse"
	if err := p.send(call, s.Refused); err != nil || s.Refused {
		return err
	}
	err := p.write(s.Writes)
	if s.Deletes != "" {
		err = errors.Join(err, os.RemoveAll(p.path(s.Deletes)))
	}
	call["hook_event_name"], call["tool_response"] = "PostToolUse", ""
	if s.Fails != "" {
		p.say("", s.Fails)
		call["hook_event_name"], call["error"] = "PostToolUseFailure", "Exit code 1\n"+s.Fails
	}
	return errors.Join(err, p.send(call, false))
}

// send prints the guard's answer, and fails if that is not what the story goes on from.
func (p *player) send(e event, wantRefusal bool) error {
	answer, err := p.hook(e)
	if err != nil {
		return err
	}
	text := func(path string) string { return gjson.Get(answer, path).Str }
	refusal := cmp.Or(text("hookSpecificOutput.permissionDecisionReason"), text("reason"))
	for _, said := range []string{refusal, text("systemMessage")} {
		if said != "" {
			p.say(p.Guard, strings.ReplaceAll(said, "[FocusGuard] ", ""))
		}
	}
	if p.refusal = refusal; wantRefusal != (refusal != "") {
		return errors.New("the guard did not answer as its built-in rules do; an organisation's layer may be in force")
	}
	return nil
}
