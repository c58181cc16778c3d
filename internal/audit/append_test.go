package audit

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"pgregory.net/rapid"
)

// testingT is what *testing.T, *testing.B and *rapid.T share.
type testingT interface {
	Helper()
	Fatalf(string, ...any)
}

func must(t testingT, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// add appends count records one at a time, rotating at limit bytes.
func add(t testingT, log string, count int, limit int64) {
	t.Helper()
	for i := range count {
		record := Record{Session: "s", Action: "deny", Evidence: fmt.Sprint("call ", i)}
		must(t, appendBodies(log, "", [][]byte{record.body()}, limit))
	}
}

func records(t testingT, log string) (all []Record) {
	t.Helper()
	must(t, Read(log, func(entry Entry) error {
		if entry.Err == nil {
			all = append(all, entry.Record)
		}
		return nil
	}))
	return all
}

func wantIntact(t testingT, log string, count int) Verdict {
	t.Helper()
	verdict, err := Verify(log, VerifyOptions{})
	if err != nil || verdict.Fault != nil || verdict.Last != int64(count) {
		t.Fatalf("want %d intact records, got %d, fault %v, error %v", count, verdict.Last, verdict.Fault, err)
	}
	return verdict
}

func content(t testingT, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func TestRecordComesBackAsWritten(t *testing.T) {
	workspace := t.TempDir()
	want := Record{
		Time: time.UnixMilli(1790000000123).UTC(), Session: "会话", Seq: "a.1", Chain: "T1/d1", Ref: "a.0",
		Action: "violation-blind-write", Trigger: "edit", Level: 2.0, Evidence: "a < b\n\"c\"", Pardon: true,
		Details: map[string]any{"statute": "case-file", "targets": []any{"x"}},
	}
	must(t, Append(workspace, want))
	if got := records(t, Path(workspace)); !reflect.DeepEqual(got, []Record{want}) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestAwkwardFieldsNeverCostTheRecord(t *testing.T) {
	workspace := t.TempDir()
	must(t, Append(workspace, Record{Action: "deny", Evidence: strings.Repeat("删", 300), Details: map[string]any{
		"prev": "forged", "ratio": math.NaN(), "long": strings.Repeat("x", 1<<21), "list": make([]int, 1<<20),
	}}))
	wantIntact(t, Path(workspace), 1)
	got := records(t, Path(workspace))[0]
	isCut := got.Evidence == strings.Repeat("删", 199)+"…"
	if !isCut || got.Details["detail_prev"] != "forged" || got.Details["ratio"] != "NaN" {
		t.Errorf("got %.400v", got)
	}
	if got.Seq == "" || got.Trigger != "deny" || got.Time.IsZero() {
		t.Errorf("defaults are missing from %.400v", got)
	}
	if length := utf8.RuneCountInString(got.Details["long"].(string)); length != maxField {
		t.Errorf("a long field kept %d characters", length)
	}
}

func TestAnyTextStaysOneSealedLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes"))
		text += rapid.SampledFrom([]string{"", numberField + "7", "\n"}).Draw(t, "end")
		record := Record{Action: "a", Evidence: text, Details: map[string]any{text: text}}
		line, want := appendSealed(nil, record.body(), link{41, digestOf(make([]byte, 32))})
		got, ok := sealOf(bytes.TrimSpace(line))
		if !ok || !got.intact || got.link != want || !json.Valid(line) || bytes.Count(line, []byte("\n")) != 1 {
			t.Fatalf("bad line %q", line)
		}
	})
}

func TestRotationKeepsChainAndLimit(t *testing.T) {
	log := Path(t.TempDir())
	add(t, log, 40, 1500)
	wantIntact(t, log, 40)
	files, err := archives(log)
	if err != nil || len(files) < 9 {
		t.Fatalf("got archives %v, %v", files, err)
	}
	for _, file := range append(files, log) {
		if size := len(content(t, file)); size > 1500 {
			t.Errorf("%s has %d bytes", file, size)
		}
	}
}

// The disk is put into each state in which a kill can leave it.
func TestWriterContinuesAfterAKillAtAnyByte(t *testing.T) {
	log := Path(t.TempDir())
	add(t, log, 1, rotateAt)
	before, head := content(t, log), content(t, headPath(log))
	add(t, log, 1, rotateAt)
	after := content(t, log)
	for size := len(before); size <= len(after); size++ {
		must(t, os.WriteFile(log, after[:size], 0o600))
		must(t, os.WriteFile(headPath(log), head, 0o600))
		survivors := 1
		if size >= len(after)-1 {
			survivors = 2
		}
		wantIntact(t, log, survivors)
		add(t, log, 1, rotateAt)
		wantIntact(t, log, survivors+1)
		if !bytes.HasPrefix(content(t, log), after[:size]) {
			t.Fatalf("mending a log of %d bytes changed them", size)
		}
	}
}

func TestWriterContinuesAfterAKillDuringRotation(t *testing.T) {
	log := Path(t.TempDir())
	add(t, log, 3, rotateAt)
	must(t, os.Rename(log, log+".0001"))
	must(t, os.Remove(headPath(log)))
	wantIntact(t, log, 3)
	add(t, log, 1, rotateAt)
	wantIntact(t, log, 4)
}

func TestWriterContinuesTheOriginalsLog(t *testing.T) {
	for _, limit := range []int64{rotateAt, 100} {
		log := Path(t.TempDir())
		must(t, os.Mkdir(filepath.Dir(log), 0o755))
		must(t, os.WriteFile(log, content(t, "testdata/original.log"), 0o600))
		old := len(records(t, log))
		add(t, log, 2, limit)
		if verdict := wantIntact(t, log, 2); verdict.Earlier != old || old == 0 || len(records(t, log)) != old+2 {
			t.Errorf("%d old records became %+v", old, verdict)
		}
	}
}

func TestFormatVersion1StillOpens(t *testing.T) {
	if verdict := wantIntact(t, "testdata/v1.log", 3); !verdict.EndKnown {
		t.Error("the head file was not understood")
	}
	if got := records(t, "testdata/v1.log")[1]; got.Action != "high-risk-request" || got.Details["class"] != "history" {
		t.Errorf("got %+v", got)
	}
}

func TestSeqsOfOneMillisecondDiffer(t *testing.T) {
	now, seen := time.UnixMilli(1790000000000), map[string]bool{}
	for range 1000 {
		seen[NewSeq(now)] = true
	}
	if len(seen) != 1000 {
		t.Errorf("only %d of 1000 differ", len(seen))
	}
}
