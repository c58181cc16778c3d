package storage

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/focus-guard/focus-guard/internal/audit"
)

func newPlaces(t *testing.T) Places { return Places{t.TempDir(), []string{t.TempDir()}} }

func settle(t *testing.T, p Places, atHome bool) string {
	t.Helper()
	roots, err := p.Settle(Layout{atHome, atHome}, func() {})
	if err != nil {
		t.Error(err)
	}
	return roots.Records
}

func record(t *testing.T, root string, evidence ...string) {
	t.Helper()
	for _, text := range evidence {
		if err := audit.Append(root, audit.Record{Action: "test", Seq: text, Evidence: text}); err != nil {
			t.Fatal(err)
		}
	}
}

func write(t *testing.T, root, name, text string) {
	t.Helper()
	os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o755)
	if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func read(root, name string) string {
	text, _ := os.ReadFile(filepath.Join(root, name))
	return string(text)
}

func expectChain(t *testing.T, root string, want ...string) {
	t.Helper()
	var got []string
	audit.Read(audit.Path(root), func(entry audit.Entry) error {
		got = append(got, entry.Evidence)
		return nil
	})
	verdict, err := audit.Verify(audit.Path(root), audit.VerifyOptions{})
	if !slices.Equal(got, want) || err != nil || verdict.Fault != nil {
		t.Errorf("the log holds %q, want %q; %v, %v", got, want, err, verdict.Fault)
	}
}

func TestTwoLogsBecomeOneChainAndTwoCaseFilesAreBothKept(t *testing.T) {
	p := newPlaces(t)
	standIn := settle(t, p, false)
	record(t, standIn, "a", "b")
	write(t, standIn, ".ai/CASE_FILE.md", "ours")
	record(t, p.Workspace, "cloned")
	write(t, p.Workspace, ".ai/CASE_FILE.md", "cloned")

	var racers sync.WaitGroup
	for range 8 {
		racers.Go(func() { settle(t, p, false) })
	}
	racers.Wait()
	expectChain(t, p.Workspace, "cloned", "a", "b")
	if read(p.Workspace, ".ai/CASE_FILE.md")+read(p.Workspace, ".ai/CASE_FILE.md.kept-1") != "clonedours" || exists(standIn) {
		t.Error("a case file is lost, or the stand-in is left")
	}
}

func TestAMoveThatWasKilledDoublesNoRecord(t *testing.T) {
	p := newPlaces(t)
	standIn := settle(t, p, true)
	record(t, p.Workspace, "a", "b")
	write(t, standIn, ".focus-guard/AUDIT.log", read(p.Workspace, ".focus-guard/AUDIT.log"))
	record(t, p.Workspace, "c")
	expectChain(t, settle(t, p, true), "a", "b", "c")
}

func TestJoiningLogsHidesNoTampering(t *testing.T) {
	p := newPlaces(t)
	standIn := settle(t, p, true)
	record(t, standIn, "a")
	record(t, p.Workspace, "true")
	forged := strings.ReplaceAll(read(p.Workspace, ".focus-guard/AUDIT.log"), `"true"`, `"false"`)
	write(t, p.Workspace, ".focus-guard/AUDIT.log", forged)
	settle(t, p, true)
	aside, _ := filepath.Glob(filepath.Join(standIn, logDir, asidePrefix+"*[0-9]"))
	if len(aside) != 1 || read("", aside[0]) != forged {
		t.Errorf("set aside: %q", aside)
	}
}

func TestNothingMovesThroughALink(t *testing.T) {
	p, outside := newPlaces(t), t.TempDir()
	write(t, settle(t, p, false), ".ai/CASE_FILE.md", "ours")
	if os.Symlink(outside, filepath.Join(p.Workspace, aiDir)) != nil {
		t.Skip("no links here")
	}
	_, err := p.Settle(Layout{}, func() {})
	if entries, _ := os.ReadDir(outside); err == nil || len(entries) > 0 || read(p.StandIns()[0], ".ai/CASE_FILE.md") != "ours" {
		t.Errorf("Settle: %v; outside: %v", err, entries)
	}
}

func TestASandboxedHookKeepsItsLogInTheStateFolderUntilItIsGathered(t *testing.T) {
	home, state := filepath.Join(t.TempDir(), "home"), t.TempDir()
	p := Places{t.TempDir(), []string{home, state}}
	witnessed := func(root, evidence string) {
		audit.AppendWitnessed(root, p.Witness(root), audit.Record{Action: "test", Seq: evidence, Evidence: evidence})
	}
	write(t, home, "", "a file stands in for a folder that cannot be written")
	witnessed(settle(t, p.Writable(), true), "a")
	os.Remove(home)
	expectChain(t, settle(t, p, true), "a")

	witnessed(settle(t, Places{p.Workspace, []string{state}}, true), "b")
	root := settle(t, p, true)
	expectChain(t, root, "a", "b")
	if !strings.HasPrefix(root, home) || !holds(root, p.Witness(root)) || exists(p.Witness(p.standIn(state))) {
		t.Errorf("the log is in %s, or a witness is wrong", root)
	}
}
