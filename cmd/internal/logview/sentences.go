package logview

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
)

// sentence tells a person of an event: what the guard did about what, and why.
func (w wording) sentence(e *trail.Event) string {
	why := w.name(e)
	// A row for many actions, such as every violation, does not say whose this one is.
	if (e.Meaning.ID == "" || strings.Contains(e.Meaning.ID, "*")) && e.Meaning.Statute == "" && e.Statute != "" {
		why += " (" + e.Statute + ")"
	}
	what := cmp.Or(e.Evidence, w.either("a call", "一次调用"))
	sentence := strings.NewReplacer("{}", what, "{why}", why).Replace(w.form(e))
	first, width := utf8.DecodeRuneInString(sentence)
	return trail.Printable(string(unicode.ToUpper(first)) + sentence[width:])
}

func (w wording) form(e *trail.Event) string {
	switch own := w.either(e.Meaning.EnLine, e.Meaning.ZhLine); {
	case e.Outcome == "observed":
		return w.either("Only observed, and let pass, `{}`: {why}.", "仅观察，已放行 `{}`：{why}。")
	case own != "" && e.Evidence != "":
		return own
	case e.Outcome == "send_back":
		return w.either("Sent the agent's closing message back: {why}.", "打回了代理的收尾消息：{why}。")
	case e.Outcome == "deny":
		return w.either("Refused `{}`: {why}.", "拒绝了 `{}`：{why}。")
	case e.Evidence != "":
		return w.either("{why}: {}", "{why}：{}")
	}
	return w.either("{why}.", "{why}。")
}

// isRoutine reports whether an event is the guard's own bookkeeping.
func isRoutine(e *trail.Event) bool { return e.Meaning.Kind == "routine" || e.Meaning.Kind == "score" }
