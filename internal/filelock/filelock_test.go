package filelock

import (
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
)

// Each writer reads a file and renames a longer one over it, as a hook does with its session.
func TestWritersUnderTheLockLoseNothing(t *testing.T) {
	const writers, rounds = 3, 5
	dir := t.TempDir()
	path := filepath.Join(dir, "tally")
	addOne := func() error {
		release, err := Acquire(path + ".lock")
		if err != nil {
			return err
		}
		defer release()
		tally, _ := os.ReadFile(path)
		return atomicfile.Write(path, append(tally, 'x'), 0o600)
	}
	var group sync.WaitGroup
	for range writers {
		group.Go(func() {
			for range rounds {
				if err := addOne(); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	if tally, err := os.ReadFile(path); len(tally) != writers*rounds {
		t.Errorf("got %d marks, want %d: %v", len(tally), writers*rounds, err)
	}
	if left, _ := filepath.Glob(filepath.Join(dir, atomicfile.TempPattern)); left != nil {
		t.Errorf("temporary files are left: %v", left)
	}
}

func TestAHeldLockIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	release, err := Acquire(path)
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	if second, err := Acquire(path); err == nil {
		second()
		t.Error("the lock was given twice")
	}
}
