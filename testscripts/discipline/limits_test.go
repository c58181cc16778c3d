package discipline_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/focus-guard/focus-guard/engine"
)

func TestTheSizeGateStartsAbove100KBOfText(t *testing.T) {
	a := newWorld(t).agent(t, "claude", "session", "workspace")
	for content, want := range map[string]engine.Action{
		strings.Repeat("x", 102400):    engine.Pass,
		strings.Repeat("x", 102401):    engine.Deny,
		strings.Repeat("\x00", 199999): engine.Pass,
	} {
		a.save("file", content)
		for _, c := range []call{a.read("file"), a.shell("cat file", "")} {
			a.prompt("show me the file")
			if got := a.pre(&c).Action; got != want {
				t.Errorf("%v of %d bytes: got %s, want %s", c, len(content), got, want)
			}
		}
	}
}

func TestARestoredTimeHidesNoChange(t *testing.T) {
	a := newWorld(t).agent(t, "claude", "session", "workspace")
	for _, size := range []int{10, 300 << 10} { // by SHA-256, and by xxhash
		path := filepath.Join(a.workspace, "file")
		a.save("file", strings.Repeat("a", size))
		a.do(a.readRange("file", 1))
		before, err := os.Stat(path)
		if err != nil {
			t.Fatal(err)
		}
		a.save("file", strings.Repeat("b", size))
		if err := os.Chtimes(path, before.ModTime(), before.ModTime()); err != nil {
			t.Fatal(err)
		}
		if reason := a.try(a.create("file", "c")).Reason; !strings.Contains(reason, "has changed") {
			t.Errorf("%d bytes: got %q", size, reason)
		}
	}
}

func TestAnAnchorIsBelievedOnceTheRecordOverflows(t *testing.T) {
	for size, want := range map[int]engine.Action{1 << 10: engine.SendBack, 1 << 19: engine.Pass} {
		a := newWorld(t).agent(t, "claude", "session", "workspace")
		a.prompt("why does it fail")
		for _, target := range strings.Fields("a b c d e") {
			a.do(a.shell("make "+target, strings.Repeat("x", size)))
		}
		if got := a.stop("It says `no rule to build`.").Action; got != want {
			t.Errorf("after results of %d bytes: got %s, want %s", size, got, want)
		}
	}
}
