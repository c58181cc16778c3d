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

type files = map[string]string

func TestTouchesNothingThatTheTaskDidNotChange(t *testing.T) {
	s := newSite(t, files{"app/a": "one", "sibling/b": "two", "../next-door/c": "three"})
	tick()
	task := s.begin("session")
	s.call(task, func() { s.write(files{"app/a": "changed"}) })
	tick()
	s.write(files{"sibling/b": "the person's, between two calls", "sibling/new": "theirs too"})
	tick()
	s.call(task, func() { s.write(files{"app/new": "made"}) })
	sibling, nextDoor := s.picture("sibling", true), s.picture("../next-door", true)

	s.undoLeaving(s.end(task), "sibling/b by-others", "sibling/new by-others")
	s.want(files{"app/a": "one", "app/new": "(missing)"})
	s.wantPicture(s.picture("sibling", true), sibling)
	s.wantPicture(s.picture("../next-door", true), nextDoor)
}

func TestLeavesWhatWasChangedAfterwards(t *testing.T) {
	for _, closed := range []bool{true, false} {
		s := newSite(t, files{"a": "one", "b": "two", "c": "three"})
		tick()
		task := s.begin("session")
		s.call(task, func() { s.write(files{"a": "agent", "b": "agent", "d/new": "agent"}); s.remove("c") }, "a", "c", "d")
		if closed {
			s.end(task)
		}
		tick()
		s.write(files{"a": "person", "c": "person", "d/mine": "person"})
		if _, left := s.undo(task); !strings.Contains(left, "a since\nc since\nd not-empty") {
			t.Errorf("closed %v: left %q", closed, left)
		}
		s.want(files{"a": "person", "b": "two", "c": "person", "d/mine": "person", "d/new": "(missing)"})
	}
}

func TestLeavesAnotherSessionsWork(t *testing.T) {
	s := newSite(t, files{"a": "one", "b": "two", "c": "three"})
	tick()
	mine, theirs := s.begin("mine"), s.begin("theirs")
	s.call(mine, func() {
		s.write(files{"a": "mine"})
		s.call(theirs, func() { s.write(files{"b": "theirs"}); s.remove("c") }, "b", "c")
	}, "a")
	s.undoLeaving(s.end(mine), "b by-others", "c by-others")
	s.want(files{"a": "one", "b": "theirs", "c": "(missing)"})
}

func TestGoesBackToAChangeThatThePersonMadeDuringTheTask(t *testing.T) {
	s := newSite(t, files{"a": "one"})
	tick()
	task := s.begin("session")
	s.call(task, func() {})
	tick()
	s.write(files{"a": "person", "b": "person"})
	tick()
	s.call(task, func() { s.write(files{"a": "agent"}); s.remove("b") }, "a", "b")
	s.undoLeaving(s.end(task))
	s.want(files{"a": "person", "b": "person"})
}

func TestNestedRepositoriesAreFoldersLikeAnyOther(t *testing.T) {
	s := newSite(t, files{"empty/a": "one", "full/b": "two", "z": "three"})
	s.run("empty", "init", "-q")
	s.commit("full")
	before := s.picture(".", false)
	s.undoLeaving(s.do(func() { s.remove("empty/a", "full", "z") }, "full"))
	s.wantPicture(s.picture(".", false), before)

	s.undoLeaving(s.do(func() { s.remove("full") }), "full/.git repository")
	s.want(files{"full/b": "two"})
}

func TestAFailedCheckpointIsNeverTakenForAWholeOne(t *testing.T) {
	s := newSite(t, files{"a": "one", "b": "two"})
	s.must(s.prepareGit())
	s.must(os.WriteFile(s.path("git", "config"), []byte("[broken"), 0o600))
	tick()
	task := s.newTask("session")
	if outcome, err := task.Checkpoint(context.Background(), s.workspace); err != nil || outcome.Problem == "" || outcome.Taken != 0 {
		t.Fatal(outcome, err)
	}
	s.call(task, func() { s.write(files{"a": "changed"}) }, "a")
	s.undoLeaving(s.end(task))
	s.want(files{"a": "one", "b": "two"}) // b is not taken for a new file.
}

func TestACheckpointThatRunsOutOfTimeIsNoneButIsBuiltUpon(t *testing.T) {
	s := newSite(t, files{"a": "one", "b": "two"})
	tick()
	s.must(s.prepareGit())
	found, err := s.newWalker(context.Background(), s.workspace).run()
	s.must(err)
	over, cancel := context.WithCancel(context.Background())
	cancel()
	if err := s.gather(over, s.workspace, revise(s.latestCatalog(keyOf(s.workspace)), found)); err != OutOfTime {
		t.Fatal(err)
	}
	s.undoLeaving(s.do(func() { s.remove("a", "b") }))
	s.want(files{"a": "one", "b": "two"})
}

func TestThePersonsGitIsLeftAlone(t *testing.T) {
	s := newSite(t, files{"crlf.txt": "a\r\nb\r\n", "lf.txt": "a\nb\n", "staged": "1", "stashed": "1"})
	s.commit(".")
	s.write(files{"stashed": "2"})
	s.run(".", "stash", "-q")
	s.write(files{"staged": "2"})
	s.run(".", "add", "staged")

	ran := s.at("../ran")
	trap := fmt.Sprintf("[core]\nautocrlf = true\nfsmonitor = touch '%[1]s'\n[filter \"x\"]\nclean = touch '%[1]s'\nsmudge = touch '%[1]s'\n", ran)
	s.write(files{".gitattributes": "* text eol=crlf filter=x\n", ".git/config": s.read(".git/config") + trap, "../home/.gitconfig": trap})
	for _, hook := range []string{"post-index-change", "reference-transaction", "post-checkout"} {
		s.must(os.WriteFile(s.at(".git/hooks/"+hook), []byte("#!/bin/sh\ntouch '"+ran+"'\n"), 0o755))
	}
	t.Setenv("HOME", s.userHome)
	t.Setenv("GIT_INDEX_FILE", s.at(".git/index"))
	t.Setenv("GIT_OBJECT_DIRECTORY", s.at(".git/objects"))
	repository, before := s.picture(".git", true), s.picture(".", false)

	s.undoLeaving(s.do(func() { s.remove("crlf.txt", "lf.txt"); s.write(files{"staged": "3"}) }))
	s.wantPicture(s.picture(".git", true), repository)
	s.wantPicture(s.picture(".", false), before)
	s.want(files{"../ran": "(missing)"})
}

func TestNothingIsReplacedThatCouldNotBeBroughtBack(t *testing.T) {
	s := newSite(t, files{"config": "plain"})
	task := s.do(func() { s.write(files{"config": "token_123456", "big": strings.Repeat("x", 3<<20)}) })
	s.undoLeaving(task, "big large", "config secret")
	s.want(files{"config": "token_123456"})
}

func TestSecretsAreNeverStored(t *testing.T) {
	s := newSite(t, files{"committed.pem": "hush-one"})
	s.commit(".")
	s.write(files{".env": "hush-two", "notes": "hush token_123456", ".gitignore": "*.key", "a.key": "hush-three", "plain": "harmless"})
	task := s.do(func() { s.remove("committed.pem", ".env", "notes", "a.key", "plain") }, ".")
	s.undoLeaving(task, ".env secret", "a.key secret", "notes secret")
	s.want(files{"committed.pem": "hush-one", "plain": "harmless"}) // from the person's own repository
	if stored := s.stored(); strings.Contains(stored, "hush") || !strings.Contains(stored, "harmless") {
		t.Error("the store holds a secret, or nothing at all")
	}
}

func TestWhatHasNoCopyIsMovedBack(t *testing.T) {
	s := newSite(t, files{".env": "hush", ".gitignore": "data/\n", "app/data/x": "rows", "app/main": "code", "big": strings.Repeat("x", 3<<20)})
	if onWindows {
		s.remove("app/data") // Folders have no identity there.
	}
	before := s.picture(".", false)
	task := s.do(func() {
		for _, name := range []string{".env", "app", "big"} {
			s.must(os.Rename(s.at(name), s.at("moved-"+name+".key")))
		}
	})
	after := s.picture(".", false)
	undone := s.undoLeaving(task)
	s.wantPicture(s.picture(".", false), before)
	s.undoLeaving(undone)
	s.wantPicture(s.picture(".", false), after)
}

func TestAFileMovedInFromAnUnsavedPlaceStays(t *testing.T) {
	s := newSite(t, files{"../elsewhere/thesis": "years of work"})
	if born(s.workspace) == 0 {
		t.Skip("this file system keeps no time of birth")
	}
	tick()
	s.undoLeaving(s.do(func() { s.must(os.Rename(s.at("../elsewhere/thesis"), s.at("thesis"))) }), "thesis only-copy")
}

func TestChangingWhatIsIgnoredLosesNothing(t *testing.T) {
	s := newSite(t, files{".gitignore": "data/\n", "data/x": "rows", "src/y": "code"})
	before := s.picture(".", false)
	s.undoLeaving(s.do(func() { s.write(files{".gitignore": "src/\n", "src/y": "changed"}) }))
	s.wantPicture(s.picture(".", false), before)
}

func TestNeverWritesThroughALink(t *testing.T) {
	if onWindows {
		t.Skip("links need a privilege")
	}
	s := newSite(t, files{"dir/a": "one", "../outside/keep": ""})
	task := s.do(func() { s.remove("dir/a") })
	s.remove("dir")
	s.must(os.Symlink(s.at("../outside"), s.at("dir")))
	s.undoLeaving(task, "dir/a since")
	s.want(files{"../outside/a": "(missing)"})
}

func TestSavesTargetsWithoutGit(t *testing.T) {
	s := siteIn(t, t.TempDir())
	s.write(files{"a": "one", "tree/b": "two", "../outside/c": "three"})
	t.Setenv("PATH", t.TempDir())
	tick()
	task := s.newTask("session")
	if outcome, _ := task.Checkpoint(context.Background(), s.workspace); outcome.Problem != string(NoGit) {
		t.Fatal(outcome)
	}
	before := s.picture("..", false)
	s.call(task, func() {
		s.remove("a", "tree", "../outside/c")
		s.write(files{"tree/new": "made", "../fresh/deep/d": "made"})
	}, "a", "tree", "../outside/c", "../fresh/deep/d")
	s.undoLeaving(s.end(task))
	for name, state := range s.picture("..", false) {
		if !strings.Contains(name, "guard") && before[name] != state {
			t.Errorf("%s is %s, want %s", name, state, before[name])
		}
	}
	s.want(files{"a": "one", "tree/b": "two", "../outside/c": "three"})
}

func TestAnAlteredCopyIsRefused(t *testing.T) {
	s := newSite(t, files{"../outside": "original"})
	task := s.do(func() { s.write(files{"../outside": "changed"}) }, "../outside")
	s.must(os.WriteFile(task.file("copies", blobID([]byte("original"))), []byte("rewritten"), 0o600))
	s.undoLeaving(task, s.at("../outside")+" damaged")
}

func TestTheStoreIsBounded(t *testing.T) {
	s := newSite(t, nil)
	s.StoreBytes = 1 << 20
	other := &site{t: t, Store: Open(s.guardHome, s.userHome, s.at("../other"), s.Policy)}
	var task *Task
	var last string
	for round := range 8 {
		for _, each := range []*site{other, s} {
			noise := make([]byte, 150<<10)
			rand.Read(noise)
			last = string(noise)
			each.write(files{"noise": last})
			task = each.do(func() { each.remove("noise") })
			s.must(task.Tidy(context.Background()))
			if size := sizeOf(s.guardHome); size > s.StoreBytes {
				t.Fatalf("round %d: the stores hold %d bytes", round, size)
			}
		}
	}
	s.undoLeaving(task)
	s.want(files{"noise": last})
}

func TestOldTasksAreDropped(t *testing.T) {
	s := newSite(t, files{"a": "first"})
	s.KeepTasks = 2
	var tasks []*Task
	for i := range 3 {
		tasks = append(tasks, s.do(func() { s.write(files{"a": fmt.Sprint("round ", i)}) }))
		s.must(tasks[i].Tidy(context.Background()))
	}
	tasks[2].reclaim(context.Background(), &usage{}, false)
	if kept := s.Tasks(); len(kept) != 2 || strings.Contains(s.stored(), "first") {
		t.Fatalf("%d tasks are kept, or the first one's content", len(kept))
	}
	s.undoLeaving(tasks[2])
	s.undoLeaving(tasks[1])
	s.want(files{"a": "round 0"})

	longAgo := time.Now().Add(-2 * s.KeepFor)
	s.must(os.Chtimes(s.dir, longAgo, longAgo))
	other := &site{t: t, Store: Open(s.guardHome, s.userHome, s.at("../other"), s.Policy)}
	s.must(other.newTask("session").Tidy(context.Background()))
	if len(s.Tasks()) > 0 {
		t.Error("an unused workspace's store is kept for ever")
	}
}

func TestPastTheLimitsThereIsNoCheckpointAndNoSecondLook(t *testing.T) {
	for want, limit := range map[Obstacle]func(*site){
		TooManyFiles: func(s *site) { s.MaxFiles = 2 },
		TooManyBytes: func(s *site) { s.MaxBytes = 8 },
		HomeFolder:   func(s *site) { s.userHome = filepath.FromSlash(s.workspace) },
	} {
		s := newSite(t, files{"a": "one", "b": "two", "c": "three"})
		limit(s)
		for range 2 {
			if outcome, _ := s.newTask("session").Checkpoint(context.Background(), s.workspace); outcome.Problem != string(want) {
				t.Errorf("got %+v, want %s", outcome, want)
			}
			s.remove("a", "b") // A second look would now succeed.
		}
	}
}
