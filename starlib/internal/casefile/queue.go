package casefile

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/regularfile"
	"github.com/focus-guard/focus-guard/starlib/internal/aidir"
)

// Sessions that end together would time out queuing for a lock. So each leaves
// its entry in a folder, and whichever has the lock files them all.
const (
	queueDir = ".pending"
	// entrySuffix carries the format's version.
	entrySuffix = ".fg1"
	// drainTime is how long one hook files for the others. What is left waits for the next.
	drainTime = 3 * time.Second
)

type queue struct{ dir string }

func openQueue(workspace string) (queue, error) {
	dir, err := aidir.Prepare(workspace, fileName, queueDir+"/")
	if err == nil {
		dir, err = filepath.Join(dir, queueDir), regularfile.MakeDir(dir, queueDir, 0o755)
	}
	return queue{dir}, err
}

func (q queue) add(entry string) error {
	name := fmt.Sprintf("%020d-%08x%s", time.Now().UnixNano(), rand.Uint32(), entrySuffix)
	return atomicfile.Write(filepath.Join(q.dir, name), []byte(entry), 0o644)
}

// waiting returns the entries' paths, oldest first.
func (q queue) waiting() (paths []string) {
	listed, _ := os.ReadDir(q.dir)
	for _, entry := range listed {
		if entry.Type().IsRegular() && strings.HasSuffix(entry.Name(), entrySuffix) {
			paths = append(paths, filepath.Join(q.dir, entry.Name()))
		}
	}
	return paths
}

// drain files what is waiting, unless another process is doing so. It looks
// again after unlocking, for the sake of those who found the lock taken.
func (q queue) drain(file func(entries []string) error) error {
	path := filepath.Join(q.dir, "lock")
	if err := regularfile.Check(path); err != nil {
		return err
	}
	for end := time.Now().Add(drainTime); len(q.waiting()) > 0 && time.Now().Before(end); {
		lock := flock.New(path)
		if locked, err := lock.TryLock(); !locked {
			return err
		}
		if err := errors.Join(q.fileWaiting(file), lock.Close()); err != nil {
			return err
		}
	}
	return nil
}

// fileWaiting drops the entries even if they cannot be filed, or a case file
// that stays unreadable would have them pile up.
func (q queue) fileWaiting(file func(entries []string) error) error {
	paths := q.waiting()
	var entries []string
	for _, path := range paths {
		if entry, err := regularfile.Read(path, maxBytes); err == nil {
			entries = append(entries, string(entry))
		}
	}
	err := file(entries)
	for _, path := range paths {
		err = errors.Join(err, os.Remove(path))
	}
	return err
}
