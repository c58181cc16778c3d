// Package aidir looks after a workspace's .ai folder. A cloned repository can
// put links and pipes there, so nothing in it is written before it is seen to
// be a plain file in a plain folder.
package aidir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/focus-guard/focus-guard/internal/filelock"
	"github.com/focus-guard/focus-guard/internal/gitignore"
)

// Name is the folder's name in the workspace.
const Name = ".ai"

// Lock creates the folder and takes the lock that all its writers share. The
// caller's generated names are added to the folder's .gitignore.
func Lock(workspace, generated string) (dir string, release func(), err error) {
	if dir, err = MakeDir(workspace, Name); err != nil {
		return "", nil, err
	}
	lock := filepath.Join(dir, ".lock")
	if err = errors.Join(CheckPlain(lock), CheckPlain(filepath.Join(dir, ".gitignore"))); err != nil {
		return "", nil, err
	}
	if release, err = filelock.Acquire(lock); err != nil {
		return "", nil, err
	}
	if err = gitignore.Ensure(dir, "/.lock", ".fg-*.tmp", "/"+generated); err != nil {
		release()
		return "", nil, err
	}
	return dir, release, nil
}

// MakeDir creates the slash-separated folder below root, through no link.
func MakeDir(root, relative string) (string, error) {
	dir := root
	for part := range strings.SplitSeq(relative, "/") {
		dir = filepath.Join(dir, part)
		if err := os.Mkdir(dir, 0o755); err != nil && !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		if info, err := os.Lstat(dir); err != nil {
			return "", err
		} else if !info.IsDir() {
			return "", fmt.Errorf("%s is a link or a file, not a folder", dir)
		}
	}
	return dir, nil
}

// CheckPlain fails if something other than a regular file is at path.
func CheckPlain(path string) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is a link or a special file, not a regular file", path)
	}
	return nil
}

// ModeOf returns the permissions that a replacement of path should keep.
func ModeOf(path string, otherwise fs.FileMode) fs.FileMode {
	if info, err := os.Lstat(path); err == nil {
		return info.Mode().Perm()
	}
	return otherwise
}
