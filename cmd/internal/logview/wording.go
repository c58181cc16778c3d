package logview

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/cmd/internal/logview/trail"
	"github.com/focus-guard/focus-guard/engine"
)

// wording says how events are named: for a person in plain words, and for a
// program by the names that are stored.
type wording struct{ plain, chinese bool }

// wordingFor takes the language from the settings, or else from the locale and the person's latest prompt here.
func wordingFor(a *app.App, plain bool) wording {
	var spoken struct{ Setting, Heard string }
	if plain {
		caller, _ := a.Caller("")
		caller.Cwd = engine.Workspace(".")
		a.Engine().Call(caller, "language", nil, &spoken) // A log stays readable without the rules.
	}
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	return wording{plain, spoken.Setting != "en" && (spoken.Heard == "zh" || strings.HasPrefix(locale, "zh"))}
}

func (w wording) name(e *trail.Event) string {
	switch {
	case !w.plain:
		return e.Action
	case w.chinese:
		return cmp.Or(e.Meaning.Zh, e.Action)
	}
	return cmp.Or(e.Meaning.En, e.Action)
}

// heading is an event's name and level.
func (w wording) heading(e *trail.Event) string {
	if !w.plain {
		return strings.TrimSpace(e.Action + " " + e.Level)
	}
	var facts []string
	// A row for many actions, such as every violation, does not say whose this one is.
	if strings.Contains(e.Meaning.ID, "*") && e.Meaning.Statute == "" && e.Statute != "" {
		facts = append(facts, e.Statute)
	}
	if outcome := w.outcome(e); outcome != "" {
		facts = append(facts, outcome)
	}
	if rung, ok := trail.Rung(e.Level); ok {
		facts = append(facts, fmt.Sprintf(w.either("level %d", "第 %d 级"), rung))
	}
	if len(facts) == 0 {
		return w.name(e)
	}
	return fmt.Sprintf("%s (%s)", w.name(e), strings.Join(facts, ", "))
}

func (w wording) outcome(e *trail.Event) string {
	switch {
	case e.Outcome == "observed":
		return w.either("observed only", "仅观察")
	case e.Outcome == "send_back":
		return w.either("sent back", "已打回")
	case e.Outcome == "deny" && e.Meaning.Kind != "request" && !strings.Contains(e.Meaning.En, "refused"):
		return w.either("refused", "已拒绝")
	}
	return ""
}

func (w wording) either(english, chinese string) string {
	if w.chinese {
		return chinese
	}
	return english
}

// summary is an event in one line: what happened, to what, and what that means.
func (w wording) summary(e *trail.Event) string {
	line := w.heading(e)
	if w.plain {
		if e.Evidence != "" {
			line += ": " + e.Evidence
		}
		return trail.Printable(line)
	}
	if e.Outcome == "observed" {
		line += " (observed only)"
	}
	if e.Evidence != "" {
		line += "  " + e.Evidence
	}
	if e.Meaning.En != "" {
		line += "  — " + e.Meaning.En
	}
	return trail.Printable(line)
}
