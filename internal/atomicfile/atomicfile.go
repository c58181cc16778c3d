// Package atomicfile replaces files so that a reader, or a process killed
// halfway, finds either the old content or the new.
package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// TempPattern is the name of a file while it is written.
const TempPattern = ".fg-*.tmp"

// abandonedAfter is far longer than any write takes.
const abandonedAfter = 10 * time.Minute

// Write replaces path with data. It does not sync: hooks cannot afford to wait
// for the disk, and every reader copes with a file lost to a power cut.
func Write(path string, data []byte, perm fs.FileMode) error {
	temp, err := os.CreateTemp(filepath.Dir(path), TempPattern)
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	if err = errors.Join(err, temp.Chmod(perm), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		os.Remove(temp.Name())
	}
	return err
}

// WriteInFolder is Write that first makes the folders above path, as private ones.
func WriteInFolder(path string, data []byte, perm fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return Write(path, data, perm)
}

// IsAbandoned reports whether path is a temporary file whose writer was killed.
func IsAbandoned(path string) bool {
	if temporary, _ := filepath.Match(TempPattern, filepath.Base(path)); !temporary {
		return false
	}
	info, err := os.Lstat(path)
	return err == nil && info.Mode().IsRegular() && time.Since(info.ModTime()) > abandonedAfter
}

// Sweep deletes the abandoned files of a folder.
func Sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); IsAbandoned(path) {
			os.Remove(path)
		}
	}
}
