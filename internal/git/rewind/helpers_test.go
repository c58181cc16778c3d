package rewind

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/focus-guard/focus-guard/internal/git/gittest"
)

// stage plays an agent and a person on one repository, which has two commits and a remote that has them.
type stage struct {
	gittest.Repo
	recorder Recorder
	steps    []Change
}

const fiveLines = "1\n2\n3\n4\n5\n"

func newStage(t testing.TB, initOptions ...string) *stage {
	s := &stage{Repo: gittest.New(t, initOptions...), recorder: Recorder{t.TempDir()}}
	s.Commit("a", fiveLines)
	s.Commit("b", fiveLines)
	remote := t.TempDir()
	s.Git(append([]string{"init", "-q", "--bare", "-b", "main", remote}, initOptions...)...)
	s.Git("remote", "add", "origin", remote)
	s.Git("push", "-qu", "origin", "main")
	return s
}

// do runs git commands that are parted by "; ". "edit NAME LINE" changes that line of a file, and a "-" may fail.
func (s *stage) do(script string) {
	s.T.Helper()
	for command := range strings.SplitSeq(script, "; ") {
		switch words := strings.Fields(command); words[0] {
		case "edit":
			s.Write(words[1], strings.Replace(s.Read(words[1], fiveLines), words[2], words[2]+"x", 1))
		case "-":
			s.Try(words[1:]...)
		default:
			s.Git(words...)
		}
	}
}

func (s *stage) step(script string) {
	s.T.Helper()
	mark, err := s.recorder.Begin(s.T.Context(), s.Dir)
	s.must(err)
	s.do(script)
	change, err := s.recorder.End(s.T.Context(), mark)
	s.must(err)
	var stored Change
	data, _ := json.Marshal(change)
	s.must(json.Unmarshal(data, &stored))
	s.steps = append(s.steps, stored)
}

// play takes a line that begins with "agent: " for a step, and any other for the person's doing.
func (s *stage) play(script []string) {
	s.T.Helper()
	for _, line := range script {
		if commands, isStep := strings.CutPrefix(line, "agent: "); isStep {
			s.step(commands)
		} else {
			s.do(line)
		}
	}
}

func (s *stage) must(err error) {
	s.T.Helper()
	if err != nil {
		s.T.Fatal(err)
	}
}

func (s *stage) plan(changes []Change, filesLeft ...string) *Rewind {
	s.T.Helper()
	plan, err := Plan(s.T.Context(), changes, filesLeft)
	s.must(err)
	return plan
}

func (s *stage) rewind(changes []Change) *Rewind {
	s.T.Helper()
	plan := s.plan(changes)
	s.must(plan.Apply(s.T.Context(), "undo"))
	return plan
}

// state is what git itself says of HEAD, the refs, the stash and the index.
func (s *stage) state() string {
	branch, _ := s.Try("symbolic-ref", "-q", "HEAD")
	commit, _ := s.Try("rev-parse", "-q", "--verify", "HEAD")
	return strings.Join([]string{
		branch, commit, s.Git("for-each-ref", "--format=%(refname) %(objectname) %(upstream)", branches, tags),
		s.Git("stash", "list", "--format=%H %gs"), s.Git("ls-files", "--stage", "-v"),
		s.Git("diff", "--cached", "--name-status"),
	}, "\n")
}

func (s *stage) wantState(when, want string) {
	s.T.Helper()
	if got := s.state(); got != want {
		s.T.Fatalf("%s:\n%s\nwant:\n%s", when, got, want)
	}
}

func leftOf(plan *Rewind) string {
	var items []string
	for _, left := range plan.Left {
		items = append(items, fmt.Sprint(strings.TrimPrefix(left.Name, left.Root+"/"), " ", left.Why))
	}
	return strings.Join(items, ", ")
}
