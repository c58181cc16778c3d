// Package aidir looks after a workspace's .ai folder. A cloned repository can
// put links and pipes there, so nothing in it is written before it is seen to
// be a plain file in a plain folder.
package aidir

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/internal/filelock"
	"github.com/focus-guard/focus-guard/internal/gitignore"
	"github.com/focus-guard/focus-guard/internal/regularfile"
)

// Name is the folder's name in the workspace.
const Name = ".ai"

const lockName = ".lock"

// Prepare creates the folder, and has git ignore the names that the caller generates in it.
func Prepare(workspace string, generated ...string) (dir string, err error) {
	dir = filepath.Join(workspace, Name)
	ignore := filepath.Join(dir, ".gitignore")
	if err := cmp.Or(regularfile.MakeDir(workspace, Name, 0o755), regularfile.Check(ignore)); err != nil {
		return "", err
	}
	patterns := []string{"/" + lockName, ".fg-*.tmp"}
	for _, name := range generated {
		patterns = append(patterns, "/"+name)
	}
	existing, _ := regularfile.Read(ignore, 1<<20)
	present := strings.Fields(string(existing))
	if !slices.ContainsFunc(patterns, func(pattern string) bool { return !slices.Contains(present, pattern) }) {
		return dir, nil
	}
	release, err := Lock(dir)
	if err != nil {
		return "", err
	}
	defer release()
	return dir, gitignore.Ensure(dir, patterns...)
}

// Lock takes the lock of a prepared folder.
func Lock(dir string) (release func(), err error) {
	path := filepath.Join(dir, lockName)
	if err := regularfile.Check(path); err != nil {
		return nil, err
	}
	return filelock.Acquire(path)
}

// ModeOf returns the permissions that a replacement of path should keep.
func ModeOf(path string, otherwise fs.FileMode) fs.FileMode {
	if info, err := os.Lstat(path); err == nil {
		return info.Mode().Perm()
	}
	return otherwise
}
