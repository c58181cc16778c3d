// Package filelock takes the locks that keep concurrent hooks apart.
package filelock

import (
	"fmt"
	"time"

	"github.com/gofrs/flock"
)

// patience leaves a hook time to answer before its host gives up on it.
const patience = 2 * time.Second

// Acquire locks the file at path, creating it if its folder exists. The lock
// ends with release or with the process.
func Acquire(path string) (release func(), err error) {
	lock := flock.New(path)
	deadline := time.Now().Add(patience)
	for {
		locked, err := lock.TryLock()
		switch {
		case err != nil:
			return nil, err
		case locked:
			return func() { lock.Close() }, nil
		case time.Now().After(deadline):
			return nil, fmt.Errorf("another process has held %s for over %s", path, patience)
		}
		time.Sleep(2 * time.Millisecond)
	}
}
