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
	if said = s.guard("undo", "--yes"); !wrecked() {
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
