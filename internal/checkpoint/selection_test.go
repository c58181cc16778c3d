package checkpoint

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/focus-guard/focus-guard/internal/git/gittest"
	"github.com/focus-guard/focus-guard/internal/git/rewind"
)

var gitSequences = flag.Int("git-sequences", 8, "how many random tasks to play on a real repository")

// project is a site that is a real repository with a remote, on which random work is done.
type project struct {
	*site
	repo   gittest.Repo
	random *rand.Rand
	edits  int
	// story says what was done, for a failure's report.
	story []string
}

var projectFiles = []string{"a", "b", "sub/c"}

func newProject(t *testing.T, seed int) *project {
	home := gittest.New(t, "--bare")
	p := &project{site: siteIn(t, t.TempDir()), random: rand.New(rand.NewPCG(uint64(seed), 0))}
	p.repo = gittest.Repo{T: t, Dir: p.workspace}
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(strings.Join(p.story, "\n"))
		}
	})
	p.repo.Git("init", "-q", "-b", "main")
	for _, name := range projectFiles {
		p.repo.Commit(name, "0\n-\n1\n-\n2\n-\n3\n")
	}
	p.repo.Git("remote", "add", "origin", home.Dir)
	p.repo.Git("push", "-qu", "origin", "main")
	p.git("branch one", "edit", "stash", "edit", "stash", "edit", "add -A", "edit")
	return p
}

func (p *project) pick(among ...string) string { return among[p.random.IntN(len(among))] }

// git runs commands, any of which may fail. "edit" gives a line of a file a text of its own, which it returns.
func (p *project) git(commands ...string) (line string) {
	for _, command := range commands {
		if command == "edit" {
			p.edits++
			name, at := p.pick(projectFiles...), 2*p.random.IntN(4)
			lines := strings.Split(p.repo.Read(name, "0\n-\n1\n-\n2\n-\n3\n"), "\n")
			line = fmt.Sprintf("edit %d.", p.edits)
			lines[at] = line
			p.repo.Write(name, strings.Join(lines, "\n"))
			command = fmt.Sprint(line, " ", name, ":", at)
		} else if _, err := p.repo.Try(strings.Fields(command)...); err != nil {
			command += " (failed)"
		}
		p.story = append(p.story, "    "+command)
	}
	if rewind.Busy(p.workspace) != nil || p.repo.Git("ls-files", "--unmerged") != "" {
		p.repo.Try("rebase", "--abort")
		p.git("reset --hard")
	}
	return line
}

func (p *project) work() {
	branch, file := p.pick("main", "one", "two"), p.pick(projectFiles...)
	commit := fmt.Sprint("commit -m ", len(p.story))
	p.git(strings.Split(p.pick(
		"edit", "edit", "edit;add "+file, "edit;"+commit+" -a", "edit;"+commit+" -a", commit, commit+" --amend",
		"reset --hard HEAD~1", "reset --soft HEAD~1", "reset", "rm -f "+file, "checkout "+branch+" -- "+file,
		"checkout "+branch, "checkout -b "+branch, "checkout --detach", "branch -D "+branch,
		"rebase --autostash "+branch, "merge --no-edit "+branch, "stash", "stash pop", "stash drop", "stash drop stash@{1}",
	), ";")...)
}

// state is the files, the index and the refs.
func (p *project) state() string {
	head, _ := p.repo.Try("symbolic-ref", "-q", "HEAD")
	parts := []string{
		head, p.repo.Git("show-ref", "--head"), p.repo.Git("ls-files", "--stage"), p.repo.Git("stash", "list", "--format=%H %gs"),
	}
	for _, name := range projectFiles {
		parts = append(parts, fmt.Sprintf("%s %q", name, p.read(name)))
	}
	return strings.Join(parts, "\n")
}

func (p *project) wantState(when, want string) {
	p.t.Helper()
	if got := p.state(); got != want {
		p.t.Fatalf("%s:\n%s\nwant:\n%s", when, got, want)
	}
}

// reverse reports whether it changed anything.
func (p *project) reverse(task *agent, what Selection) bool {
	p.t.Helper()
	p.story = append(p.story, fmt.Sprintf("%+v", what))
	done, err := task.Undo(context.Background(), what, nil, "undo")
	if p.must(err); len(done.Failures) > 0 {
		p.t.Fatal(done.Failures)
	}
	if p.story = append(p.story, fmt.Sprintf("    left %v", done.Left)); done.Git != nil {
		p.story = append(p.story, fmt.Sprintf("    and %v", done.Git.Left))
	}
	return len(done.Edits) > 0 || done.Git != nil && len(done.Git.Actions) > 0
}

// play returns a task, and the state before it and after each of its steps.
func (p *project) play(between func()) (*agent, []string) {
	task, states := p.newTask("session"), []string{p.state()}
	for calls := 2 + p.random.IntN(5); calls > 0 || len(states) == 1; calls-- {
		p.story = append(p.story, "agent")
		task.call(p.shell(), func() {
			for range 1 + p.random.IntN(2) {
				p.work()
			}
		})
		if len(task.History().Steps) == len(states) {
			states = append(states, p.state())
		}
		between()
	}
	return task, states
}

func eachProject(t *testing.T, test func(*project)) {
	if testing.Short() {
		t.Skip("it starts git some thousand times")
	}
	for seed := range *gitSequences {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { test(newProject(t, seed)) })
	}
}

func TestUndoGoesToAnyStepOfGitWork(t *testing.T) {
	eachProject(t, func(p *project) {
		task, states := p.play(func() {})
		visited := []string{states[len(states)-1]}
		for to := len(states) - 1; to > 0; {
			to = p.random.IntN(to)
			if p.reverse(task, Selection{To: to}) {
				visited = append(visited, states[to])
			}
			p.wantState("after the undo", states[to])
		}
		for _, state := range slices.Backward(visited[:len(visited)-1]) {
			for !p.reverse(task, Selection{Redo: true}) {
			}
			p.wantState("after the redo", state)
		}
	})
}

func TestAnySelectionSparesThePersonAndIsRedone(t *testing.T) {
	eachProject(t, func(p *project) {
		task, states := p.play(func() {
			if p.story = append(p.story, "person"); p.random.IntN(3) == 0 {
				p.work()
			} else if p.random.IntN(4) == 0 {
				p.git("push origin HEAD")
			}
		})
		theirs := p.git("edit")
		if p.random.IntN(2) == 0 {
			p.git("add -u")
		}
		hasStaged := func() bool { _, err := p.repo.Try("grep", "--cached", "-qF", theirs); return err == nil }
		before, wasStaged := p.state(), hasStaged()
		selections := []Selection{{}, {To: p.random.IntN(len(states))}, {FilesOnly: true}}
		if changes := task.History().Changes(); len(changes) > 0 {
			selections = append(selections, Selection{To: p.random.IntN(2), Paths: []string{string(changes[0].Path)}})
		}
		for _, what := range selections {
			changed := p.reverse(task, what)
			if after := p.state(); !strings.Contains(after, theirs) || hasStaged() != wasStaged || strings.Contains(after, "<<<<") {
				p.t.Fatalf("the person's %q is not as it was:\n%s\nbefore:\n%s", theirs, after, before)
			}
			if changed || task.readSteps().lastUndo() != nil {
				p.reverse(task, Selection{Redo: true})
			}
			p.wantState("after the redo", before)
		}
	})
}

func TestGitWorkThatWasNotShownIsNotUndone(t *testing.T) {
	p := newProject(t, 0)
	task := p.do(func() { p.git("commit -m first") })
	shown, err := task.Plan(t.Context(), Selection{})
	p.must(err)
	shown.Close()
	task.call(p.shell(), func() { p.git("commit -am second") })
	before := p.state()
	if _, err := task.Undo(t.Context(), Selection{}, map[string]bool{shown.Git.Key(): true}, "undo"); !errors.Is(err, ErrGitMoved) {
		t.Errorf("the error is %v", err)
	}
	p.wantState("after the refusal", before)
}

// killingGit stands in for git, and kills its caller, before or after its work, at one of the commands that write.
const killingGit = `#!/bin/sh
tick() { echo >>"$0.ticks"; [ "$(wc -l <"$0.ticks")" -ne "$KILL_AT" ] || { kill -9 $PPID; exit 1; }; }
case "$*" in *update-*|*"symbolic-ref -m"*|*"reflog delete"*) ;; *) exec "$REAL_GIT" "$@" ;; esac
tick; "$REAL_GIT" "$@"; status=$?; tick; exit $status
`

func TestAnUndoThatIsKilledInsideGitIsFinished(t *testing.T) {
	if onWindows {
		t.Skip("the stand-in for git is a shell script")
	}
	eachProject(t, func(p *project) {
		task, states := p.play(func() {})
		realGit, _ := exec.LookPath("git")
		bin := p.repo.T.TempDir()
		p.must(os.WriteFile(filepath.Join(bin, "git"), []byte(killingGit), 0o755))
		for at := 1 + p.random.IntN(2); ; at += 2 {
			os.Remove(filepath.Join(bin, "git.ticks"))
			victim := exec.Command(os.Args[0], "undo", task.ID)
			victim.Env = append(os.Environ(), victimVariable+"="+parent(p.workspace), "REAL_GIT="+realGit,
				fmt.Sprint("KILL_AT=", at), "PATH="+bin+":"+os.Getenv("PATH"))
			if victim.Run() == nil {
				return
			}
			p.story = append(p.story, fmt.Sprint("killed at ", at))
			p.reverse(task, Selection{})
			p.wantState("after the second try", states[0])
			p.reverse(task, Selection{Redo: true})
			p.wantState("after the redo", states[len(states)-1])
		}
	})
}
