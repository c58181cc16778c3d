// Package audit writes, reads and verifies a workspace's audit log.
//
// The log is JSON Lines. Each line ends in a seal: its number, the hash of the
// record before it, and its own hash. docs/reference/audit.md describes the format.
package audit

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/focus-guard/focus-guard/internal/plaintext"
)

const (
	formatVersion = 1
	timeLayout    = "2006-01-02T15:04:05.000Z"

	maxEvidence = 200  // characters
	maxField    = 4096 // characters of any other field, so that a line stays readable
)

// Record is one thing that the guard saw or did.
type Record struct {
	Time     time.Time
	Session  string
	Seq      string // identifies the record; see NewSeq
	Chain    string // the task or delegation that it belongs to
	Ref      string // the Seq of the record that caused it
	Action   string
	Trigger  string
	Level    any // nil, a number or a word
	Evidence string
	Pardon   bool
	Details  map[string]any // further top-level fields
}

// NewSeq returns an identifier for a record made at t: its milliseconds in
// base 36, a dot, and enough chance that processes need not agree on a counter.
func NewSeq(t time.Time) string {
	const eightDigits = 36 * 36 * 36 * 36 * 36 * 36 * 36
	return strconv.FormatInt(t.UnixMilli(), 36) + "." + strconv.FormatInt(eightDigits+rand.Int64N(35*eightDigits), 36)
}

// reserved reports whether the format itself uses the field name.
func reserved(name string) bool {
	switch name {
	case "v", "ts", "session", "seq", "chain", "ref", "action",
		"trigger", "level", "evidence", "pardon", "n", "prev", "hash":
		return true
	}
	return false
}

// body is the record's line up to its seal.
func (r Record) body() []byte {
	if r.Time.IsZero() {
		r.Time = time.Now()
	}
	if r.Seq == "" {
		r.Seq = NewSeq(r.Time)
	}
	if r.Trigger == "" {
		r.Trigger = r.Action
	}
	line := fmt.Appendf(nil, `{"v":%d`, formatVersion)
	field := func(name string, value any) {
		line = fmt.Appendf(line, ",%s:%s", encode(name), encode(value))
	}
	field("ts", r.Time.UTC().Format(timeLayout))
	field("session", r.Session)
	field("seq", r.Seq)
	field("chain", orNull(r.Chain))
	field("ref", orNull(r.Ref))
	field("action", r.Action)
	field("trigger", r.Trigger)
	field("level", r.Level)
	field("evidence", plaintext.Cut(r.Evidence, maxEvidence))
	field("pardon", r.Pardon)
	for _, name := range slices.Sorted(maps.Keys(r.Details)) {
		if reserved(name) {
			field("detail_"+name, r.Details[name])
		} else {
			field(name, r.Details[name])
		}
	}
	return line
}

// encode never fails: a value that is too long, or that JSON cannot hold, is
// worth less than the record around it and becomes text.
func encode(value any) []byte {
	text, isText := value.(string)
	if isText {
		value = plaintext.Cut(text, maxField)
	}
	var out bytes.Buffer
	if err := plaintext.PrintJSON(&out, value); err != nil {
		return encode(fmt.Sprint(value))
	}
	if !isText && out.Len() > maxField {
		return encode(out.String())
	}
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}

func orNull(s string) any {
	if s == "" {
		return nil
	}
	return s
}
