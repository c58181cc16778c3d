package checkpoint

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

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
	repository, before := s.picture(".git", false), s.picture(".", false)

	s.do(func() { s.remove("crlf.txt", "lf.txt"); s.write(files{"staged": "3"}) }).undo()
	s.wantPicture(s.picture(".git", false), repository)
	s.wantPicture(s.picture(".", false), before)
	s.want(files{"../ran": "(missing)"})
}

func TestChangingWhatIsIgnoredLosesNothing(t *testing.T) {
	s := newSite(t, files{".gitignore": "data/\n", "data/x": "rows", "src/y": "code"})
	before := s.picture(".", false)
	s.do(func() { s.write(files{".gitignore": "src/\n", "src/y": "changed"}) }).undo()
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
	task.undo("dir/a since")
	s.want(files{"../outside/a": "(missing)"})
}

func TestTouchesNothingThatTheTaskDidNotChange(t *testing.T) {
	s := newSite(t, files{"app/a": "one", "sibling/b": "two", "../next-door/c": "three", ".ai/notes": "1"})
	task := s.do(func() { s.write(files{"app/a": "changed", ".ai/notes": "the guard's"}) })
	s.write(files{"sibling/b": "the person's, between two calls", "sibling/new": "theirs too"})
	task.call(s.shell(), func() { s.write(files{"app/new": "made"}) })
	sibling, nextDoor := s.picture("sibling", true), s.picture("../next-door", true)

	task.undo("sibling/b by-others", "sibling/new by-others")
	s.want(files{"app/a": "one", "app/new": "(missing)", ".ai/notes": "the guard's"})
	s.wantPicture(s.picture("sibling", true), sibling)
	s.wantPicture(s.picture("../next-door", true), nextDoor)
}

func TestLeavesWhatWasChangedAfterwards(t *testing.T) {
	s := newSite(t, files{"a": "one", "b": "two", "c": "three"})
	task := s.do(func() { s.write(files{"a": "agent", "b": "agent", "d/new": "agent"}); s.remove("c") })
	s.write(files{"a": "person\x00", "c": "person", "d/mine": "person"})
	task.undo("a since", "c since", "d not-empty")
	s.want(files{"a": "person\x00", "b": "two", "c": "person", "d/mine": "person", "d/new": "(missing)"})
}

func TestNestedRepositoriesAreFoldersLikeAnyOther(t *testing.T) {
	s := newSite(t, files{"empty/a": "one", "full/b": "two", "z": "three"})
	s.run("empty", "init", "-q")
	s.commit("full")
	before := s.picture(".", false)
	s.do(func() { s.remove("empty/a", "full", "z") }, "full").undo()
	s.wantPicture(s.picture(".", false), before)

	s.do(func() { s.remove("full") }).undo("full/.git repository")
	s.want(files{"full/b": "two", "full/.git/HEAD": "(missing)"})
}

func TestNothingIsReplacedThatCouldNotBeBroughtBack(t *testing.T) {
	s := newSite(t, nil)
	s.do(func() { s.write(files{"big": strings.Repeat("x", 3<<20)}) }).undo("big large")
}

func TestWhatHasNoCopyIsMovedBack(t *testing.T) {
	s := newSite(t, files{"app/node_modules/x": "rows", "app/main": "code", "big": strings.Repeat("x", 3<<20)})
	if onWindows {
		s.remove("app/node_modules") // Folders have no identity there.
	}
	before := s.picture(".", false)
	task := s.do(func() {
		for _, name := range []string{"app", "big"} {
			s.must(os.Rename(s.at(name), s.at("moved-"+name)))
		}
	})
	after := s.picture(".", false)
	task.undo()
	s.wantPicture(s.picture(".", false), before)
	task.redo()
	s.wantPicture(s.picture(".", false), after)
}

func TestAFileMovedInFromAnUnsavedPlaceStays(t *testing.T) {
	s := newSite(t, files{"../elsewhere/thesis": "years of work"})
	if born(s.workspace) == 0 {
		t.Skip("this file system keeps no time of birth")
	}
	tick()
	s.do(func() { s.must(os.Rename(s.at("../elsewhere/thesis"), s.at("thesis"))) }).undo("thesis only-copy")
}

func TestAFileWrittenAsideAndMovedIntoPlaceIsReverted(t *testing.T) {
	s := newSite(t, files{"a": "one"})
	call := s.shell("a", "a.new")
	call.Moves = files{s.at("a"): s.at("a.new")}
	s.newTask("session").call(call, func() {
		s.write(files{"a.new": "two"})
		s.must(os.Rename(s.at("a.new"), s.at("a")))
	}).undo()
	s.want(files{"a": "one"})
}

func TestAMovedFileStaysIfItsPlaceIsTaken(t *testing.T) {
	s := newSite(t, files{"a": "the person's"})
	task := s.do(func() { s.must(os.Rename(s.at("a"), s.at("b"))) })
	s.write(files{"a": "another"})
	task.undo("a since", "b only-copy")
}

func TestNeedsNoGit(t *testing.T) {
	s := newSite(t, files{"a": "one", "tree/b": "two", "../outside/c": "three"})
	t.Setenv("PATH", t.TempDir())
	s.do(func() {
		s.remove("a", "tree", "../outside/c")
		s.write(files{"tree/new": "made", "../fresh/deep/d": "made"})
	}, "../outside/c", "../fresh/deep/d").undo()
	s.want(files{"a": "one", "tree/b": "two", "../outside/c": "three", "tree/new": "(missing)"})
	if lstat(s.at("../fresh")).Kind != Absent {
		t.Error("the folders that the call made are still there")
	}
}

func TestAWorktreeThatATaskMakesIsLeftWhole(t *testing.T) {
	s := newSite(t, files{"a": "one", "b": "two"})
	s.commit(".")
	task := s.do(func() { s.run(".", "worktree", "add", "-q", "trees/one") })
	inside := s.shell()
	inside.Roots = append(inside.Roots, s.at("trees/one"))
	result, _ := task.start(inside)
	task.call(s.shell(), func() {}) // Another agent's call, which does not look into the worktree.
	s.remove("trees/one/a")
	s.write(files{"trees/one/new": "made"})
	result()
	task.undo("trees not-empty", "trees/one worktree")
	s.want(files{"trees/one/a": "one", "trees/one/b": "two", "trees/one/new": "(missing)"})
	if found := Locate(s.guardHome, s.userHome, s.at("trees/one"), s.Policy); found.workspace != s.workspace {
		t.Errorf("typed in the worktree, an undo looks in %s", found.workspace)
	}
}
