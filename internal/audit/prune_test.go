package audit

import (
	"bytes"
	"os"
	"testing"

	"pgregory.net/rapid"
)

// smallFiles holds about three records.
const smallFiles = 1300

func archivesOf(t testingT, log string) []string {
	t.Helper()
	paths, err := archives(log)
	must(t, err)
	return paths
}

func verdictOf(t testingT, log string) Verdict {
	t.Helper()
	verdict, err := Verify(log, VerifyOptions{})
	must(t, err)
	return verdict
}

func TestAPrunedLogVerifiesAndAnyFurtherLossShows(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		log, keep := Path(t.TempDir()), rapid.IntRange(1, 3).Draw(r, "keep")
		for _, count := range rapid.SliceOfN(rapid.IntRange(1, 12), 1, 3).Draw(r, "bursts") {
			add(r, log, count+3*keep, smallFiles)
			must(r, prune(log, keep, smallFiles))
		}
		kept := archivesOf(r, log)
		verdict := verdictOf(r, log)
		// Writing the record of the pruning may itself have rotated the log.
		if verdict.Fault != nil || verdict.Pruned != (verdict.First > 1) || len(kept) < keep || len(kept) > keep+1 {
			r.Fatalf("%d archives, and %+v", len(kept), verdict)
		}
		must(r, os.Remove(rapid.SampledFrom(kept).Draw(r, "lost")))
		if fault := verdictOf(r, log).Fault; fault == nil || fault.Kind != "removed" {
			r.Fatalf("the loss gave %v", fault)
		}
	})
}

func TestTheFirstRecordThatWasNotPrunedIsNamed(t *testing.T) {
	log := Path(t.TempDir())
	add(t, log, 20, smallFiles)
	must(t, prune(log, 2, smallFiles))
	first := verdictOf(t, log).First
	must(t, os.Remove(archivesOf(t, log)[0]))
	if fault := verdictOf(t, log).Fault; first <= 1 || fault == nil || fault.Record != first {
		t.Errorf("the log began at %d, and the fault is %v", first, fault)
	}
}

func TestAKillBeforeTheDeletingLeavesTheChainWhole(t *testing.T) {
	log := Path(t.TempDir())
	add(t, log, 20, smallFiles)
	before := archivesOf(t, log)
	spared := before[len(before)-3]
	data := content(t, spared)
	must(t, prune(log, 2, smallFiles))
	must(t, os.WriteFile(spared, data, 0o600))
	if verdict := verdictOf(t, log); verdict.Fault != nil || !verdict.Pruned {
		t.Errorf("got %+v", verdict)
	}
}

func TestARecordOfPruningCannotBeStretched(t *testing.T) {
	log := Path(t.TempDir())
	add(t, log, 20, smallFiles)
	must(t, prune(log, 2, smallFiles))
	must(t, os.Remove(archivesOf(t, log)[0]))
	must(t, os.WriteFile(log, bytes.Replace(content(t, log), []byte(`"through":`), []byte(`"through":9`), 1), 0o600))
	if fault := verdictOf(t, log).Fault; fault == nil || fault.Kind != "altered" {
		t.Errorf("got %v", fault)
	}
}

func TestEachRecordIsSentOnceThroughRotationsAndPruning(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		log := Path(t.TempDir())
		add(r, log, 1, smallFiles)
		must(r, MarkSent(log, Mark{}))
		next := int64(1)
		send := func(room int) {
			must(r, ReadAfter(log, Sent(log), func(entry Entry) error {
				if room--; room < 0 {
					return nil
				}
				if number, _ := entry.Seal(); number != next {
					r.Fatalf("record %d came in place of %d", number, next)
				}
				next++
				return MarkSent(log, entry.Mark())
			}))
		}
		for range 3 {
			add(r, log, rapid.IntRange(0, 12).Draw(r, "written"), smallFiles)
			must(r, prune(log, 1, smallFiles))
			send(rapid.IntRange(0, 15).Draw(r, "sent"))
		}
		if send(1000); next-1 != verdictOf(r, log).Last {
			r.Fatalf("%d of %d records were sent", next-1, verdictOf(r, log).Last)
		}
	})
}

func TestALogThatWasReplacedIsSentFromItsStart(t *testing.T) {
	old, log := Path(t.TempDir()), Path(t.TempDir())
	add(t, old, 2, rotateAt)
	add(t, log, 5, rotateAt)
	var mark Mark
	must(t, Read(old, func(entry Entry) error { mark = entry.Mark(); return nil }))
	count := 0
	must(t, ReadAfter(log, mark, func(Entry) error { count++; return nil }))
	if count != 5 {
		t.Errorf("%d of 5 records came", count)
	}
}
