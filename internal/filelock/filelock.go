// Package filelock takes the locks that keep concurrent hooks apart.
package filelock

import (
	"fmt"
	"time"

	"github.com/gofrs/flock"

	"github.com/focus-guard/focus-guard/internal/pace"
)

// patience leaves a hook time to answer before its host gives up on it.
const patience = 2 * time.Second * pace.Slowdown

// Acquire locks the file at path, creating it if its folder exists. The lock
// ends with release or with the process.
func Acquire(path string) (release func(), err error) {
	lock := flock.New(path)
	if locked, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		if err := wait(lock); err != nil {
			return nil, err
		}
	}
	return func() { lock.Close() }, nil
}

// wait blocks in the kernel: a crowd that polled would starve the holder.
func wait(lock *flock.Flock) error {
	result, gaveUp := make(chan error), make(chan struct{})
	go func() {
		select {
		case result <- lock.Lock():
		case <-gaveUp:
			lock.Close()
		}
	}()
	select {
	case err := <-result:
		return err
	case <-time.After(patience):
		close(gaveUp)
		return fmt.Errorf("another process has held %s for over %s", lock.Path(), patience)
	}
}
