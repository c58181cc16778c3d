// Package trail turns an audit log into what its viewers show: events that
// know their cause and their meaning, grouped into chains.
package trail

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"github.com/focus-guard/focus-guard/internal/audit"
)

// Event is a record as the viewers see it, whichever program wrote it. It
// keeps only the fields that they show, since they hold a whole log in memory.
type Event struct {
	Time                     time.Time
	Session, Seq, Chain, Ref string
	Action, Level, Evidence  string
	Statute, Reason          string
	Outcome                  string // "deny", "ask", "send_back", "observed" or ""
	Class, Request           string // of a risk, and its id in the ledger
	Loss                     string // what the guard measured that a request would cost
	Permission               string // the id of a standing permission
	Title, Files             string // of a task that was undone, and how many were put back
	Child                    string // the chain that a delegation starts
	Account                  *Account

	Meaning *Meaning
	Cause   *Event // the event that Ref names, if it was loaded
	Number  int    // its position in the log, from 1
}

// Account is the figures of a turn's end or of a settlement.
type Account struct {
	Used, Budget float64
	KPI          float64
	Grade        string
}

// CostARoundTrip reports whether the model had to answer the guard.
func (e *Event) CostARoundTrip() bool {
	return e.Outcome == "deny" || e.Outcome == "ask" || e.Outcome == "send_back"
}

// Detail returns one of a record's further fields as text, or "".
func Detail(entry audit.Entry, name string) string {
	switch value := entry.Details[name].(type) {
	case nil:
		return ""
	case string:
		return value
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	default:
		return fmt.Sprint(value)
	}
}

// NewEvent interprets one record. It does not look for the cause.
func NewEvent(entry audit.Entry, meanings Meanings) *Event {
	text := func(name string) string { return Detail(entry, name) }
	e := &Event{
		Time: entry.Time, Session: entry.Session, Seq: entry.Seq, Chain: entry.Chain, Ref: entry.Ref,
		Action: entry.Action, Evidence: cmp.Or(text("account"), entry.Evidence, text("command")),
		Statute: text("statute"), Reason: text("reason"), Outcome: text("outcome"),
		Class: text("class"), Request: text("request"), Child: text("child"),
		Loss: text("loss"), Permission: text("permission"), Title: text("title"), Files: text("files"),
		Account: accountOf(entry), Meaning: meanings.Of(entry.Action),
	}
	if entry.Version == 0 {
		e.Statute, e.Outcome = e.Meaning.Statute, e.Meaning.Outcome
	}
	switch level := entry.Level.(type) {
	case float64:
		e.Level = fmt.Sprint("L", level)
	case string:
		e.Level = level
	}
	return e
}

func accountOf(entry audit.Entry) *Account {
	used, _ := entry.Details["used"].(float64)
	budget, hasBudget := entry.Details["budget"].(float64)
	kpi, hasKPI := entry.Details["kpi"].(float64)
	if !hasBudget && !hasKPI {
		return nil
	}
	return &Account{used, budget, kpi, Detail(entry, "grade")}
}
