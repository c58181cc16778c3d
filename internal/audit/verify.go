package audit

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io/fs"
	"slices"
)

// Verdict is what Verify found.
type Verdict struct {
	First, Last int64  // the numbers of the records that hold; 0 if there are none
	Hash        string // of record Last
	Pruned      bool   // the records before First were deleted by Prune
	Earlier     int    // lines before the chain began, which record 1 vouches for as a whole
	Skipped     int    // torn or foreign lines inside the chain
	EndKnown    bool   // a head file shows that the end was not cut off
	Fault       *Fault // nil if the chain holds
}

// Fault is the first break in a chain.
type Fault struct {
	Kind   string // "altered", "removed", "reordered" or "inserted"
	Record int64  // its number; 0 for lines that have none
	Place  Place  // where it stands, or would stand
	Detail string
}

func (f *Fault) Error() string {
	subject := fmt.Sprintf("record %d", f.Record)
	if f.Record == 0 {
		subject = "a line"
	}
	return fmt.Sprintf("%s: %s was %s: %s", f.Place, subject, f.Kind, f.Detail)
}

// VerifyOptions adjust Verify. The zero value demands the whole chain.
type VerifyOptions struct {
	Partial bool        // accept a log that lacks its oldest records
	Anchor  string      // the hash of a record that must be in the chain
	Witness string      // the second head file, as given to AppendWitnessed
	OnSkip  func(Place) // told of each torn or foreign line inside the chain
}

// Verify checks a log and its archives in one pass and constant memory. The
// error is about reading; a broken chain is the verdict's Fault.
func Verify(log string, options VerifyOptions) (Verdict, error) {
	before, _ := archives(log)
	verdict, err := verifyOnce(log, options)
	if after, _ := archives(log); verdict.Fault != nil && len(before) > 0 && !slices.Contains(after, before[0]) {
		return verifyOnce(log, options) // It was pruned meanwhile.
	}
	return verdict, err
}

func verifyOnce(log string, options VerifyOptions) (Verdict, error) {
	// The head is read first: writers update it last, so it cannot be ahead.
	head := newestHead(log, options.Witness)
	v := verifier{log: log, options: options, head: head, earlier: sha256.New(), place: Place{log, 0}}
	err := eachLine(log, v.visit)
	if errors.Is(err, fs.ErrNotExist) && v.head.n > 0 {
		err = nil // the whole log was removed, and finish says so
	}
	if err == nil {
		err = v.finish()
	}
	if fault, broken := errors.AsType[*Fault](err); broken {
		v.Fault, err = fault, nil
	}
	if v.Last = v.last.n; v.Last > 0 {
		v.Hash = string(v.last.hash[:])
	}
	v.EndKnown = v.head.n > 0
	return v.Verdict, err
}

type verifier struct {
	Verdict
	log      string
	options  VerifyOptions
	head     link
	earlier  hash.Hash
	anchored bool

	last  link  // the newest record that holds
	place Place // and where it stands

	// Since that record:
	damaged  Place  // the first line that may be what remains of the next record
	intruder Place  // the first line that viewers would show, but that has no seal
	gap      *Fault // a later record came in place of the next one
}

func (v *verifier) visit(place Place, line []byte) error {
	s, sealed := sealOf(line)
	switch {
	case v.gap != nil:
		return v.lookForMissing(place, s)
	case !sealed:
		return v.unsealed(place, line)
	case !s.intact:
		return &Fault{"altered", v.expected(s), place, "it does not match its own hash"}
	case v.last.n == 0:
		v.begin(place, s)
	}
	if fault := v.check(place, s); fault != nil {
		return fault
	}
	if v.gap == nil {
		v.accept(place, s)
	}
	return nil
}

// begin works out what must have come before the first record that the log has.
func (v *verifier) begin(place Place, s seal) {
	var pruned link
	if s.n > 1 {
		pruned = lastPruned(v.log, link{s.n - 1, s.prev})
	}
	// Where a kill cut pruning short, or a partial log is accepted, the record's own word is all there is.
	if v.Pruned = pruned.n > 0 && pruned.n >= s.n-1; pruned.n >= s.n || s.n > 1 && v.options.Partial {
		v.last = link{s.n - 1, s.prev}
	} else if pruned.n > 0 {
		v.last, v.place = pruned, place
		v.anchored = string(pruned.hash[:]) == v.options.Anchor
	} else {
		v.last.hash = digestOf(v.earlier.Sum(nil))
	}
}

// expected is the number that s ought to have.
func (v *verifier) expected(s seal) int64 {
	switch {
	case v.last.n > 0:
		return v.last.n + 1
	case v.options.Partial:
		return s.n
	}
	return lastPruned(v.log, link{s.n - 1, s.prev}).n + 1
}

func (v *verifier) check(place Place, s seal) *Fault {
	next := v.last.n + 1
	switch {
	case s.n > next:
		v.gap = v.missing(place, fmt.Sprintf("record %d stands in its place", s.n))
	case s.n < next:
		return &Fault{"inserted", s.n, place, fmt.Sprintf("it comes again after record %d", v.last.n)}
	case v.intruder.Line > 0:
		return v.intrusion()
	case s.prev != v.last.hash && next == 1:
		return &Fault{"altered", 0, place, "what stands before record 1 is not what stood there when it was written"}
	case s.prev != v.last.hash:
		reason := fmt.Sprintf("record %d expects another hash, so one of the two was rewritten", next)
		return &Fault{"altered", v.last.n, v.place, reason}
	case s.n == v.head.n && s.hash != v.head.hash:
		why := "the head file expects another hash, so it or an earlier record was rewritten"
		return &Fault{"altered", s.n, place, why}
	}
	return nil
}

func (v *verifier) accept(place Place, s seal) {
	if v.First == 0 {
		v.First = s.n
	}
	v.last, v.place, v.damaged = s.link, place, Place{}
	v.anchored = v.anchored || string(s.hash[:]) == v.options.Anchor
}

func (v *verifier) unsealed(place Place, line []byte) error {
	begun := v.last.n > 0
	mayBeRecord := begun || bytes.HasPrefix(line, []byte(`{"v":`)) || bytes.Contains(line, []byte(prevField))
	if v.damaged.Line == 0 && mayBeRecord {
		v.damaged = place
	}
	switch {
	case !begun:
		v.Earlier++
		return hashLine(v.earlier, line)
	case decode(line).Err != nil:
		v.Skipped++
		if v.options.OnSkip != nil {
			v.options.OnSkip(place)
		}
	case v.intruder.Line == 0:
		v.intruder = place
	}
	return nil
}

// missing explains the absence of the next record.
func (v *verifier) missing(place Place, detail string) *Fault {
	if v.damaged.Line > 0 {
		return &Fault{"altered", v.last.n + 1, v.damaged, "the line in its place has no valid seal"}
	}
	return &Fault{"removed", v.last.n + 1, place, detail}
}

// lookForMissing tells a record that was moved from one that is gone.
func (v *verifier) lookForMissing(place Place, s seal) error {
	if s.intact && s.n == v.gap.Record {
		return &Fault{"reordered", s.n, place, fmt.Sprintf("it belongs at %s", v.gap.Place)}
	}
	return nil
}

func (v *verifier) intrusion() *Fault {
	return &Fault{"inserted", 0, v.intruder, "it reads as a record but is no part of the chain"}
}

func (v *verifier) finish() error {
	end := Place{v.place.File, v.place.Line + 1}
	switch {
	case v.gap != nil:
		return v.gap
	case v.head.n > v.last.n:
		return v.missing(end, fmt.Sprintf("the head file counts %d records", v.head.n))
	case v.intruder.Line > 0:
		return v.intrusion()
	case v.options.Anchor != "" && !v.anchored && v.Pruned:
		why := "no record has the anchor's hash, so it was pruned, or the log was cut or rewritten"
		return &Fault{"removed", 0, end, why}
	case v.options.Anchor != "" && !v.anchored:
		return &Fault{"removed", 0, end, "no record has the anchor's hash, so the log was cut or rewritten"}
	}
	return nil
}
