package checkpoint

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"
)

const victimVariable = "CHECKPOINT_TEST_VICTIM"

// TestMain also plays the process that gets killed.
func TestMain(m *testing.M) {
	dir := os.Getenv(victimVariable)
	if dir == "" {
		os.Exit(m.Run())
	}
	task, _ := siteIn(&testing.T{}, dir).Task(os.Args[2])
	fmt.Println("starting")
	if os.Args[1] == "undo" {
		task.Undo(context.Background(), Selection{}, nil, "undo")
	} else {
		task.Begin(context.Background(), Info{}, Call{Roots: []string{task.workspace}})
	}
}

// killWhen starts the work in another process, and kills that once due says so. It reports whether it was still running.
func (s *site) killWhen(due func() bool, work string, task *agent) bool {
	victim := exec.Command(os.Args[0], work, task.ID)
	victim.Env = append(os.Environ(), victimVariable+"="+parent(s.workspace))
	said, err := victim.StdoutPipe()
	s.must(err)
	s.must(victim.Start())
	bufio.NewReader(said).ReadString('\n')
	ended := make(chan error, 1)
	go func() { ended <- victim.Wait() }()
	for !due() && len(ended) == 0 {
		time.Sleep(100 * time.Microsecond)
	}
	victim.Process.Kill()
	return <-ended != nil
}

func manyFiles(version string) files {
	many := files{}
	for i := range 300 {
		many[fmt.Sprintf("d%d/f%03d", i/50, i)] = fmt.Sprint(version, i)
	}
	return many
}

func TestAKilledCheckpointLosesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("it writes some thousand files")
	}
	s := newSite(t, manyFiles("first"))
	killed := 0
	for _, stage := range []string{"packs", "packs/1", "objects/0", "objects/40", "catalog/0", "catalog/40"} {
		s.write(manyFiles(stage))
		tick()
		before, was := s.picture(".", false), lstat(s.path(stage))
		if s.killWhen(func() bool { return lstat(s.path(stage)) != was }, "checkpoint", s.newTask("killed")) {
			killed++
		}
		s.wantPicture(s.picture(".", false), before)

		task := s.do(func() { s.remove("d0", "d5") })
		s.collect(context.Background(), &usage{})
		task.undo()
		s.wantPicture(s.picture(".", false), before)
	}
	if killed == 0 {
		t.Error("every checkpoint had finished before its kill")
	}
}

func TestAKilledUndoLosesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("it writes some thousand files")
	}
	killed := 0
	stages := []string{"d1/f060", "../guard", "new/d3/f150", "d0", "d4/f220"}
	if onWindows {
		stages = stages[:2] // Each is slow under Wine.
	}
	for _, stage := range stages {
		s := siteIn(t, t.TempDir())
		s.write(manyFiles("first"))
		before := s.picture(".", false)
		task := s.do(func() {
			s.write(manyFiles("second"))
			s.remove("d0")
			s.write(files{"d0": "a file where a folder was"})
			for name, content := range manyFiles("new") {
				s.write(files{"new/" + name: content})
			}
		})
		after := s.picture(".", false)
		watched := s.at(stage)
		if stage == "../guard" {
			watched = task.file("steps")
		}
		was := lstat(watched)
		if s.killWhen(func() bool { return lstat(watched) != was }, "undo", task) {
			killed++
		}
		for name, state := range s.picture(".", false) {
			if state != before[name] && state != after[name] && !onWindows {
				t.Fatalf("after a kill at %s, %s is neither as before nor as after: %s", stage, name, state)
			}
		}

		if !task.History().IsUndone {
			task.undo()
		}
		s.wantPicture(s.picture(".", false), before)
		task.redo()
		s.wantPicture(s.picture(".", false), after)
	}
	if killed == 0 {
		t.Error("every undo had finished before its kill")
	}
}
