package trail

import (
	"fmt"
	"io"

	"github.com/focus-guard/focus-guard/cmd/internal/app"
	"github.com/focus-guard/focus-guard/engine"
	"github.com/focus-guard/focus-guard/internal/wildcard"
)

// Meaning is a row of rules/actions.toml, which explains its fields.
type Meaning struct {
	ID, Kind, En, Zh string
	Statute, Outcome string
	EnLine           string `json:"en_line"`
	ZhLine           string `json:"zh_line"`
}

// Meanings are the rows by id. With none, actions show under their own names.
type Meanings map[string]*Meaning

// LoadMeanings asks the rules. A log stays readable when they cannot answer.
func LoadMeanings(a *app.App, warnings io.Writer) Meanings {
	var rows []*Meaning
	err := a.Engine().Call(engine.Caller{Cwd: engine.Workspace(".")}, "actions", struct{}{}, &rows)
	if err != nil && !a.NoBuiltin {
		fmt.Fprintln(warnings, "focus-guard: actions are shown by name only:", err)
	}
	return MeaningsOf(rows)
}

// MeaningsOf takes what the rules' command "actions" returns.
func MeaningsOf(rows []*Meaning) Meanings {
	meanings := Meanings{}
	for _, row := range rows {
		meanings[row.ID] = row
	}
	return meanings
}

// Of prefers the action's own row, then the longest id with a * that fits it.
func (m Meanings) Of(action string) *Meaning {
	best := m[action]
	if best != nil {
		return best
	}
	best = &Meaning{}
	for id, row := range m {
		if (len(id) > len(best.ID) || len(id) == len(best.ID) && id < best.ID) && wildcard.Match(id, action) {
			best = row
		}
	}
	return best
}
