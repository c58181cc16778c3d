package trail

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/focus-guard/focus-guard/internal/wildcard"
)

// Filter chooses events by the flags that the viewers share.
type Filter struct {
	session      string
	since, until moment
	actions      []string
	level        level
}

// AddFlags adds --session, --since and --until.
func (f *Filter) AddFlags(cmd *cobra.Command) {
	f.until.wholeDay = true
	cmd.Flags().StringVar(&f.session, "session", "", "only the session `ID`; four characters of either end will do")
	cmd.Flags().Var(&f.since, "since", "only from `TIME` on: 90m, 2d, 2026-09-21 or '2026-09-21 14:00'")
	cmd.Flags().Var(&f.until, "until", "only up to `TIME`; a date includes its day")
}

// AddRecordFlags adds --action and --level, which pick records out of their chains.
func (f *Filter) AddRecordFlags(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&f.actions, "action", nil, "only these `ACTIONS`; * stands for any text")
	cmd.Flags().Var(&f.level, "level", "only this `LEVEL`: 2, 3+ for 3 and above, or PARDON")
}

// PicksRecords reports whether --action or --level was given.
func (f *Filter) PicksRecords() bool { return f.actions != nil || f.level != level{} }

// Keeps reports whether the event passes every flag that was given.
func (f *Filter) Keeps(e *Event) bool {
	return f.keepsSession(e.Session) && f.keepsTime(e.Time) && f.keepsAction(e.Action) && f.level.admits(e.Level)
}

func (f *Filter) keepsSession(id string) bool {
	abbreviates := len(f.session) >= 4 && (strings.HasPrefix(id, f.session) || strings.HasSuffix(id, f.session))
	return f.session == "" || f.session == id || abbreviates
}

func (f *Filter) keepsTime(at time.Time) bool {
	tooEarly := !f.since.at.IsZero() && at.Before(f.since.at)
	tooLate := !f.until.at.IsZero() && (at.After(f.until.at) || at.IsZero())
	return !tooEarly && !tooLate
}

func (f *Filter) keepsAction(action string) bool {
	fits := func(pattern string) bool { return wildcard.Match(pattern, action) }
	return f.actions == nil || slices.ContainsFunc(f.actions, fits)
}

// moment is a flag that holds a local time, or a span back from now.
type moment struct {
	at       time.Time
	wholeDay bool // a bare date means its end
}

func (m *moment) String() string { return "" }
func (m *moment) Type() string   { return "time" }

func (m *moment) Set(text string) error {
	count, inDays := strings.CutSuffix(text, "d")
	if days, err := strconv.ParseUint(count, 10, 16); err == nil && inDays {
		m.at = time.Now().AddDate(0, 0, -int(days))
		return nil
	}
	if span, err := time.ParseDuration(text); err == nil && span >= 0 {
		m.at = time.Now().Add(-span)
		return nil
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		if at, err := time.ParseInLocation(layout, strings.Replace(text, " ", "T", 1), time.Local); err == nil {
			if m.at = at; m.wholeDay && layout == time.DateOnly {
				m.at = at.AddDate(0, 0, 1).Add(-time.Nanosecond)
			}
			return nil
		}
	}
	return fmt.Errorf("write a span such as 90m or 2d, or a time such as 2026-09-21 or '2026-09-21 14:00'")
}

// level is a flag that holds a rung of the ladder, a lowest rung, or a word.
type level struct {
	name    string
	orAbove bool
}

func (l *level) String() string { return l.name }
func (l *level) Type() string   { return "level" }

func (l *level) Set(text string) error {
	l.name, l.orAbove = strings.CutSuffix(strings.ToUpper(text), "+")
	if number, ok := Rung(l.name); ok {
		l.name = fmt.Sprint("L", number)
	} else if l.orAbove || strings.Trim(l.name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != "" {
		return fmt.Errorf("write a level such as 2, L2, 3+ or PARDON")
	}
	return nil
}

func (l *level) admits(name string) bool {
	lowest, _ := Rung(l.name)
	number, isRung := Rung(name)
	return l.name == "" || strings.EqualFold(l.name, name) || l.orAbove && isRung && number > lowest
}

// Rung returns the number of a level such as "L2".
func Rung(level string) (number int, ok bool) {
	number, err := strconv.Atoi(strings.TrimPrefix(level, "L"))
	return number, err == nil
}
