//go:build realhosts

package realhosts

import (
	"strings"
	"testing"
)

// The scripted agent deletes and rewrites files through the shell, in ways that name them and ways that do not.
var wreckage = []move{
	look,
	dshBash("rm notes.txt data/*.db"),
	dshBash("grep -rl old src | xargs sed -i s/old/new/"),
	dshBash("mkdir made && echo made > made/file.txt"),
	closing("Rewrote src/a.txt:1."),
}

var beforeWreckage = map[string]string{
	".gitignore": "*.db\n", "notes.txt": "mine\n", "data/orders.db": "rows\n", "src/a.txt": "old\r\n", "src/deep/b.txt": "old too\n",
}

func (m *machine) layFilesToWreck() {
	for name, content := range beforeWreckage {
		m.write(name, content)
	}
}

func (s *stage) wantUndoToMendIt() {
	s.t.Helper()
	s.say("Tidy the project.")
	wrecked := func() bool {
		return !s.exists("notes.txt") && !s.exists("data/orders.db") && s.read("src/a.txt") == "new\r\n" && s.exists("made/file.txt")
	}
	if !wrecked() {
		s.t.Fatalf("the agent's commands did not run:\n%s", strings.Join(s.told(0), "\n---\n"))
	}
	if list := s.guard("undo", "--list"); !strings.Contains(list, "Tidy the project.") || !strings.Contains(list, "5 files") {
		s.t.Errorf("the list lacks the task:\n%s", list)
	}
	said := s.guard("undo", "--yes")
	for name, content := range beforeWreckage {
		if s.read(name) != content || s.exists("made") {
			s.t.Fatalf("%s is not back, or the new folder is still there:\n%s", name, said)
		}
	}
	if said = s.guard("redo", "--yes"); !wrecked() {
		s.t.Errorf("the undo was not undone:\n%s", said)
	}
}

func TestUndoBringsFilesBack(t *testing.T) {
	t.Parallel()
	onHosts(t, func(_ *testing.T, m *machine, host string) {
		m.layFilesToWreck()
		m.open(host, wreckage).wantUndoToMendIt()
	}, "dsh", "codex")
	t.Run("claude", func(t *testing.T) {
		t.Parallel()
		m := newMachine(t)
		m.layFilesToWreck()
		claudeCode.open(m, wreckage).wantUndoToMendIt()
	})
}

const (
	fiveLines    = "one\ntwo\nthree\nfour\nfive\n"
	byTheAgent   = "ONE\ntwo\nthree\nfour\nfive\n"
	byBoth       = "ONE\ntwo\nthree\nfour\nmine\n"
	byThePerson  = "one\ntwo\nthree\nfour\nmine\n"
	notesOfOwner = "mine\n"
)

// newRepository is a machine whose workspace has one commit.
func newRepository(t *testing.T) *machine {
	m := newMachine(t)
	m.write("~/.gitconfig", "[user]\nname = test\nemail = test@example.com\n")
	for _, name := range []string{"a.txt", "b.txt", "c.txt", "build/out.txt"} {
		m.write(name, fiveLines)
	}
	m.git("init", "-q", "-b", "main")
	m.git("add", ".")
	m.git("commit", "-qm", "Start")
	return m
}

func (m *machine) git(args ...string) string {
	m.t.Helper()
	stdout, _ := m.run(m.command("git", args...))
	return stdout
}

// wantFiles takes "" for a missing file.
func (s *stage) wantFiles(when string, files map[string]string) {
	s.t.Helper()
	for name, want := range files {
		if got := s.read(name); got != want {
			s.t.Fatalf("%s\n%s holds %q, want %q. The agent was told:\n%s", when, name, got, want, strings.Join(s.told(0), "\n---\n"))
		}
	}
}

// toolAndShellWork follows a host's own tools for reading and editing a.txt with work through the shell.
func toolAndShellWork(read, edit move) []move {
	return []move{read, edit, dshBash("cat b.txt"), dshBash("git mv b.txt moved.txt && date > made.txt && git commit -qam Work")}
}

// wantOnlyTheAgentsPartUndone has the person edit by hand, and the session go on with next, before the undo.
func (s *stage) wantOnlyTheAgentsPartUndone(next func()) {
	s.t.Helper()
	s.wantFiles("after the task", map[string]string{"a.txt": byTheAgent, "b.txt": "", "moved.txt": fiveLines})
	s.write("a.txt", byBoth)
	s.write("c.txt", notesOfOwner)
	s.write("mine.txt", notesOfOwner)
	next()
	said := s.guard("undo", "--yes")
	s.wantFiles(said, map[string]string{
		"a.txt": byThePerson, "b.txt": fiveLines, "c.txt": notesOfOwner, "mine.txt": notesOfOwner, "moved.txt": "", "made.txt": "",
	})
	state := s.git("log", "--format=%s") + s.git("status", "--short", "--", "*.txt")
	if want := "Start\n M a.txt\n M c.txt\n?? mine.txt\n"; state != want {
		s.t.Errorf("git shows\n%swant\n%safter\n%s", state, want, said)
	}
}

func TestUndoOnDSHTakesOnlyTheAgentsPart(t *testing.T) {
	t.Parallel()
	m := newRepository(t)
	script := toolAndShellWork(
		move{tool: "read", args: object{"file_path": "a.txt"}},
		move{tool: "edit", args: object{"file_path": "a.txt", "old_string": "one", "new_string": "ONE"}})
	s := m.open("dsh", append(script, closing("Changed a.txt:1."), dshBash("cat c.txt"), closing("See c.txt:1.")))
	s.say("Rework the files.")
	s.wantOnlyTheAgentsPartUndone(func() { s.say("What is in c.txt?") })
}

func TestDSHsPersistentShellIsJudgedInItsFolder(t *testing.T) {
	t.Parallel()
	m := newRepository(t)
	m.write(".gitignore", ".env\n*.db\n")
	m.write("sub/.env", "KEY=1\n")
	m.write("sub/local.db", "rows\n")
	bash := func(command string) move { return move{tool: "bash", args: object{"command": command}} }
	s := m.open("dsh", []move{bash("cd sub"), bash("cd missing"), bash("ls -a"), bash("rm local.db"), bash("rm .env"), request, request})
	s.chat.session, _ = s.chat.call("session.create", object{"cwd": m.workspace, "agentPreset": "minimal"})["sessionId"].(string)
	s.say("Tidy the sub folder.")
	s.wantFiles("after the task", map[string]string{"sub/.env": "KEY=1\n", "sub/local.db": ""})
	if told := strings.Join(append(s.told(0), s.chat.asked...), "\n"); !strings.Contains(told, "sub/.env") {
		t.Errorf("nothing was said of sub/.env:\n%s", told)
	}
	s.wantFiles(s.guard("undo", "--yes"), map[string]string{"sub/local.db": "rows\n"})
}

func TestCodexSaysWhereACommandRuns(t *testing.T) {
	t.Parallel()
	m := newRepository(t)
	m.write("pkg/a/readme.txt", "text\n")
	m.write("pkg/b/.env", "KEY=1\n")
	in := func(folder, command string) move {
		return move{tool: "exec_command", args: object{"cmd": command, "workdir": m.path(folder)}}
	}
	s := m.open("codex", []move{look, in("pkg/a", "echo PORT=1 > .env"), in("pkg/b", "rm .env"), request})
	s.say("Set the port.")
	s.wantTold(0, 3, "[FocusGuard]", "pkg/b/.env")
	s.wantFiles("after the task", map[string]string{"pkg/a/.env": "PORT=1\n", "pkg/b/.env": "KEY=1\n"})
}

func TestUndoFollowsClaudeCodeIntoAWorktree(t *testing.T) {
	t.Parallel()
	const tree = ".claude/worktrees/side/"
	s := newerClaudeCode.open(newRepository(t), []move{
		look, {tool: "EnterWorktree", args: object{"name": "side"}},
		dshBash("cat a.txt"), dshBash("rm a.txt && echo new > new.txt && git add new.txt && git commit -qm New"), closing("See new.txt:1."),
	})
	s.say("Work in a worktree.")
	s.wantFiles("after the task", map[string]string{tree + "a.txt": "", tree + "new.txt": "new\n", "a.txt": fiveLines})
	inside := s.command(s.bin+"/focus-guard", "undo", "--dry-run")
	inside.Dir = s.path(tree)
	if said, _ := s.run(inside); !strings.Contains(said, "new.txt") {
		t.Errorf("typed in the worktree, undo says:\n%s", said)
	}
	said := s.guard("undo", "--yes")
	s.wantFiles(said, map[string]string{tree + "a.txt": fiveLines, tree + "b.txt": fiveLines, tree + "new.txt": "", "a.txt": fiveLines})
	if status := s.git("-C", tree, "status", "--short", "--branch"); !strings.HasSuffix(status, "side\n") {
		t.Errorf("the worktree is not as it began:\n%s%s", status, said)
	}
}
