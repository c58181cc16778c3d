package audit

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// tampered is a rotated log whose lines can be edited and written back.
type tampered struct {
	log   string
	files []string
	lines [][]byte
}

const linesPerFile = 3

func newTampered(t *testing.T, count int) *tampered {
	log := Path(t.TempDir())
	add(t, log, count, 1300)
	files, err := archives(log)
	must(t, err)
	sample := &tampered{log: log, files: append(files, log)}
	must(t, eachLine(log, func(_ Place, line []byte) error {
		sample.lines = append(sample.lines, bytes.Clone(line))
		return nil
	}))
	return sample
}

func (s *tampered) verify(t testingT, lines [][]byte, options VerifyOptions) Verdict {
	t.Helper()
	for i, file := range s.files {
		count := min(linesPerFile, len(lines))
		if i == len(s.files)-1 {
			count = len(lines)
		}
		must(t, os.WriteFile(file, append(bytes.Join(lines[:count], []byte("\n")), '\n'), 0o600))
		lines = lines[count:]
	}
	verdict, err := Verify(s.log, options)
	must(t, err)
	return verdict
}

func (s *tampered) want(t testingT, lines [][]byte, kind string, record int) {
	t.Helper()
	fault := s.verify(t, lines, VerifyOptions{}).Fault
	if fault == nil || fault.Kind != kind || fault.Record != int64(record) {
		t.Fatalf("want record %d %s, got %v", record, kind, fault)
	}
}

// without returns the lines with line i replaced by others.
func (s *tampered) without(i int, others ...[]byte) [][]byte {
	return slices.Concat(s.lines[:i], others, s.lines[i+1:])
}

func TestAnyChangedByteNamesItsRecord(t *testing.T) {
	sample := newTampered(t, 10)
	rapid.Check(t, func(t *rapid.T) {
		i := rapid.IntRange(0, 9).Draw(t, "line")
		line := bytes.Clone(sample.lines[i])
		line[rapid.IntRange(0, len(line)-1).Draw(t, "byte")] ^= rapid.ByteMin(1).Draw(t, "bits")
		sample.want(t, sample.without(i, line), "altered", i+1)
	})
}

func TestEveryRemovalMoveAndRewriteIsNamed(t *testing.T) {
	sample := newTampered(t, 10)
	for i, line := range sample.lines {
		sample.want(t, sample.without(i), "removed", i+1)
		sample.want(t, sample.lines[:i], "removed", i+1)
		sample.want(t, sample.without(i, line, line), "inserted", i+1)
		sample.want(t, sample.without(i, line, []byte(`{"action":"grant"}`)), "inserted", 0)
		for to := i + 1; to < len(sample.lines); to++ {
			sample.want(t, slices.Insert(sample.without(i), to, line), "reordered", i+1)
		}
		s, _ := sealOf(line)
		resealed, _ := appendSealed(nil, Record{Action: "grant"}.body(), link{s.n - 1, s.prev})
		sample.want(t, sample.without(i, bytes.TrimSpace(resealed)), "altered", i+1)
	}
	sample.want(t, sample.without(0, []byte(`{"action":"grant"}`), sample.lines[0]), "altered", 0)
}

func TestLaterRecordsDoNotHideACutOffEnd(t *testing.T) {
	sample := newTampered(t, 5)
	sample.verify(t, sample.lines[:3], VerifyOptions{})
	add(t, sample.log, 2, rotateAt)
	if verdict, _ := Verify(sample.log, VerifyOptions{}); verdict.Fault == nil || verdict.Fault.Record != 4 {
		t.Errorf("got %v", verdict.Fault)
	}
}

func TestAnchorShowsWhatTheHeadFileNoLongerCan(t *testing.T) {
	sample := newTampered(t, 5)
	options := VerifyOptions{Anchor: wantIntact(t, sample.log, 5).Hash}
	must(t, os.Remove(headPath(sample.log)))
	if verdict := sample.verify(t, sample.lines, options); verdict.Fault != nil || verdict.EndKnown {
		t.Errorf("got %+v", verdict)
	}
	if sample.verify(t, sample.lines[:4], options).Fault == nil {
		t.Error("a log without its anchor passed")
	}
}

func TestPartialAcceptsOnlyAMissingStart(t *testing.T) {
	sample := newTampered(t, 10)
	partial := VerifyOptions{Partial: true}
	if verdict := sample.verify(t, sample.lines[4:], partial); verdict.Fault != nil || verdict.First != 5 {
		t.Errorf("got %+v", verdict)
	}
	if fault := sample.verify(t, sample.without(6)[4:], partial).Fault; fault == nil || fault.Record != 7 {
		t.Errorf("got %v", fault)
	}
}

func TestSavingAsWindowsDoesAltersNothing(t *testing.T) {
	log := Path(t.TempDir())
	add(t, log, 3, rotateAt)
	saved := append([]byte("\uFEFF"), bytes.ReplaceAll(content(t, log), []byte("\n"), []byte("\r\n\r\n"))...)
	must(t, os.WriteFile(log, saved, 0o600))
	add(t, log, 1, rotateAt)
	wantIntact(t, log, 4)
}

func TestEnormousForeignLineIsSkipped(t *testing.T) {
	sample := newTampered(t, 4)
	endless := bytes.Repeat([]byte("x"), 3*maxLine)
	verdict := sample.verify(t, sample.without(1, sample.lines[1], endless), VerifyOptions{})
	if verdict.Fault != nil || verdict.Skipped != 1 || verdict.Last != 4 {
		t.Errorf("got %+v", verdict)
	}
}

func FuzzLine(f *testing.F) {
	for line := range bytes.Lines(append(content(f, "testdata/v1.log"), content(f, "testdata/original.log")...)) {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		if line = bytes.TrimSpace(line); len(line) == 0 {
			return
		}
		if s, ok := sealOf(line); ok && !bytes.Contains(line, s.hash[:]) {
			t.Errorf("found a hash that %q does not hold", line)
		}
		if entry := decode(line); (entry.Err == nil) == (entry.Action == "") {
			t.Errorf("got %+v", entry)
		}
	})
}

func logOf(b *testing.B, count int) (workspace string) {
	workspace = b.TempDir()
	details := map[string]any{"statute": "high-risk", "class": "history", "outcome": "deny"}
	record := Record{Session: "0199c1de-7a3b-7c11-9d52-1f0e8a6b4c77", Chain: "Tmu9x2k1c", Action: "high-risk-request",
		Evidence: "git push origin topic", Details: details}
	for range count / 1000 {
		must(b, Append(workspace, slices.Repeat([]Record{record}, 1000)...))
	}
	return workspace
}

func BenchmarkVerify(b *testing.B) {
	for _, count := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			log := Path(logOf(b, count))
			for b.Loop() {
				wantIntact(b, log, count)
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "MB-from-OS")
		})
	}
}

func BenchmarkAppend(b *testing.B) {
	for _, count := range []int{0, 100_000} {
		b.Run(fmt.Sprint("after-", count), func(b *testing.B) {
			workspace := logOf(b, count)
			for b.Loop() {
				must(b, Append(workspace, Record{Action: "deny"}))
			}
		})
	}
}
