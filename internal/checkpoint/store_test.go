package checkpoint

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func noise(size int) string {
	data := make([]byte, size)
	rand.Read(data)
	return string(data)
}

func TestNoPlainCopyOfAnythingIsStored(t *testing.T) {
	secrets := files{".env": "hush-one", "deploy": "hush-two", "a.key": "hush-three", "big.pem": strings.Repeat("hush", 1<<20)}
	s := newSite(t, secrets)
	call := s.shell(".env", "big.pem")
	call.Unlinks, call.Writes = call.Paths, files{s.at(".env"): "hush-four"}
	task := s.newTask("session").call(call, func() { s.remove("deploy", "a.key"); s.write(files{".env": "hush-four"}) })
	task.undo()
	s.want(secrets)
	if stored := fmt.Sprint(s.picture("../guard", false)); strings.Contains(stored, "hush") {
		t.Error("the guard's home holds a plain copy")
	}
	if mode := lstat(filepath.Join(s.guardHome, KeyName)).Mode; mode != 0o600 && !onWindows {
		t.Errorf("the key has the mode %v", mode)
	}
}

func TestAnAlteredCopyIsRefused(t *testing.T) {
	s := newSite(t, files{"a": "original"})
	task := s.do(func() { s.write(files{"a": "changed"}) })
	pack := []byte(s.read("../guard/checkpoints/" + filepath.Base(s.dir) + "/packs/1"))
	pack[0] ^= 1
	s.must(os.WriteFile(s.path("packs", "1"), pack, 0o600))
	task.undo("a damaged")
}

func TestAllIsSavedAgainWhenTheKeyOrTheContentsHaveGone(t *testing.T) {
	for _, lost := range []string{KeyName, "packs"} {
		s := newSite(t, files{"a": "one"})
		tick()
		s.do(func() {})
		tick()
		os.RemoveAll(filepath.Join(s.guardHome, lost))
		os.RemoveAll(s.path(lost))
		s.do(func() { s.remove("a") }).undo()
		s.want(files{"a": "one"})
	}
}

func TestIgnoredFilesAreSavedSmallestFirstAndTrackedOnesAlways(t *testing.T) {
	s := newSite(t, files{"kept.lock": noise(900), "node_modules/patched": "one"})
	s.commit(".")
	s.write(files{".gitignore": "*.lock\ndata/\n", "data/small": noise(10), "data/large": noise(500), "node_modules/other": "x"})
	s.MaxBytes = 1000
	before := s.read("kept.lock")
	task := s.newTask("session")
	result, gaps := task.start(s.shell())
	if got := s.spell(gaps); got != "data/large too-many" {
		t.Errorf("the gaps are %q", got)
	}
	s.write(files{"kept.lock": "", "data/small": "", "data/large": "", "node_modules/patched": "two"})
	result()
	if got := s.spell(task.History().Uncovered()); got != "data/large too-many" {
		t.Errorf("uncovered: %q", got)
	}
	task.undo("data/large too-many")
	s.want(files{"kept.lock": before, "node_modules/patched": "one"})
}

func TestALinkKeepsALargeFileThroughADelete(t *testing.T) {
	big := strings.Repeat("x", 3<<20)
	s := newSite(t, files{"big": big, "written": big + "y"})
	call := s.shell("big", "written")
	call.Unlinks = s.all("big")
	task := s.newTask("session")
	result, gaps := task.start(call)
	if got := s.spell(gaps); got != "written large" {
		t.Errorf("the gaps are %q", got)
	}
	s.remove("big")
	result()
	s.collect(context.Background(), &usage{})
	task.undo()
	s.want(files{"big": big})
}

func TestWhatCannotBeSavedIsAGap(t *testing.T) {
	for want, limit := range map[string]func(*site){
		" too-many":          func(s *site) { s.MaxFiles = 1 },
		" home":              func(s *site) { s.userHome = filepath.FromSlash(s.workspace) },
		"a full\nb full":     func(s *site) { s.StoreBytes = 4 },
		"a failed\nb failed": func(s *site) { s.must(os.MkdirAll(s.path("packs", "1"), 0o700)) },
	} {
		s := newSite(t, files{"a": "one", "b": "two"})
		limit(s)
		_, gaps := s.newTask("session").start(s.shell())
		if got := strings.TrimPrefix(s.spell(gaps), s.workspace); got != want {
			t.Errorf("the gaps are %q, want %q", got, want)
		}
	}
}

func TestAScanThatRunsOutOfTimeSaysSoAndIsBuiltUpon(t *testing.T) {
	s := newSite(t, files{"a": "one"})
	s.do(func() {})
	over, cancel := context.WithCancel(context.Background())
	cancel()
	scan := s.newScan(over)
	s.must(scan.run(scope{Roots: []Path{Path(s.workspace)}}))
	if got := s.spell(scan.gaps()); got != s.workspace+" slow" {
		t.Errorf("the gaps are %q", got)
	}
	s.do(func() { s.remove("a"); s.write(files{"b": "made"}) }).undo()
	s.want(files{"a": "one", "b": "(missing)"})
}

func TestAFolderThatWasAwayIsSavedAgain(t *testing.T) {
	s := newSite(t, files{"top/deep/a": "one"})
	for range 3 { // By then its listing is noted.
		tick()
		s.do(func() {})
	}
	s.must(os.Rename(s.at("top"), s.at("../away")))
	s.do(func() {})
	s.must(os.Rename(s.at("../away"), s.at("top")))
	s.do(func() { s.write(files{"top/deep/a": "two"}) }).undo()
	s.want(files{"top/deep/a": "one"})
}

func TestAHugeIgnoredFolderIsLeftOutAndNamed(t *testing.T) {
	s := newSite(t, manyFiles("first"))
	s.write(files{".gitignore": "d0/\n"})
	s.CallFiles = 10
	task := s.do(func() { s.remove("d0/f001", "d1/f051") }).undo()
	s.want(files{"d1/f051": "first51"})
	if got := s.spell(task.History().Gaps); got != "d0 too-many" {
		t.Errorf("the gaps are %q", got)
	}
}

func TestAGrowingLogAddsOnlyItsEnd(t *testing.T) {
	log := noise(900 << 10)
	s := newSite(t, files{"log": log})
	task := s.newTask("session")
	for range 5 {
		task.call(s.shell(), func() { s.write(files{"log": s.read("log") + "more\n"}) })
	}
	if size := sizeOf(s.path("packs")); size > 2*int64(len(log)) {
		t.Errorf("the store holds %d bytes", size)
	}
	s.collect(context.Background(), &usage{})
	task.undo()
	s.want(files{"log": log})
}

func TestTheStoreIsBounded(t *testing.T) {
	s := newSite(t, nil)
	s.StoreBytes = 1 << 20
	other := &site{t: t, Store: Open(s.guardHome, s.userHome, s.at("../other"), s.Policy)}
	var task *agent
	var last string
	for round := range 8 {
		for _, each := range []*site{other, s} {
			last = noise(150 << 10)
			each.write(files{"noise": last})
			task = each.do(func() { each.remove("noise") })
			s.must(task.Tidy(context.Background()))
			if size := sizeOf(s.guardHome); size > s.StoreBytes {
				t.Fatalf("round %d: the stores hold %d bytes", round, size)
			}
		}
	}
	task.undo()
	s.want(files{"noise": last})
}

func TestOldTasksAreDroppedButNotForIdleOnes(t *testing.T) {
	s := newSite(t, files{"a": "first"})
	s.KeepTasks = 2
	var tasks []*agent
	for i := range 3 {
		tick()
		tasks = append(tasks, s.do(func() { s.write(files{"a": fmt.Sprint("round ", i)}) }))
		s.must(tasks[i].Tidy(context.Background()))
	}
	for range 5 {
		s.must(s.do(func() { s.write(files{"node_modules/cache": "x"}) }).Tidy(context.Background()))
	}
	s.collect(context.Background(), &usage{})
	if s.holds("first") {
		t.Fatal("the first task's content is kept")
	}
	for _, want := range []*agent{tasks[2], tasks[1]} {
		if next := s.NextUndo(); next == nil || next.ID != want.ID {
			t.Fatalf("the next undo is of %v, want %s", next, want.ID)
		}
		want.undo()
	}
	s.want(files{"a": "round 0"})
	if s.NextUndo() != nil || s.NextRedo().ID != tasks[1].ID {
		t.Error("undo and redo do not stand at the oldest task")
	}

	longAgo := time.Now().Add(-2 * s.KeepFor)
	s.must(os.Chtimes(s.dir, longAgo, longAgo))
	other := &site{t: t, Store: Open(s.guardHome, s.userHome, s.at("../other"), s.Policy)}
	s.must(other.do(func() {}).Tidy(context.Background()))
	if len(s.Tasks()) > 0 {
		t.Error("an unused workspace's store is kept for ever")
	}
}
