// Package regularfile reads and writes files whose names come from an agent or a
// repository, and which may therefore be pipes, devices, links or enormous.
package regularfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// Open opens path for reading if it is a regular file. It never blocks.
func Open(path string) (*os.File, fs.FileInfo, error) {
	// Merely opening a device can have effects, so look first.
	if info, err := os.Stat(path); err != nil {
		return nil, nil, err
	} else if !info.Mode().IsRegular() {
		return nil, nil, notRegular(path)
	}
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, nil, err
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = notRegular(path)
	}
	if err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	return file, info, nil
}

// Read returns the content of a regular file of at most limit bytes.
func Read(path string, limit int64) ([]byte, error) {
	data, err := Head(path, limit+1)
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("%s is larger than %d bytes", path, limit)
	}
	return data, err
}

// Head returns the first limit bytes of a regular file.
func Head(path string, limit int64) ([]byte, error) {
	file, _, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}

// Append adds data to a private file, which it makes if need be.
func Append(path string, data []byte) error { return write(path, os.O_APPEND, data) }

// Overwrite is for a few bytes of a fixed width, which one write replaces.
func Overwrite(path string, data []byte) error { return write(path, 0, data) }

func write(path string, flags int, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|syscall.O_NONBLOCK|flags, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

// Check fails if something other than a regular file is at path. A cloned
// repository could use a link to aim a write at another file, or a pipe to hang the hook.
func Check(path string) error {
	info, err := os.Lstat(path)
	if err != nil || info.Mode().IsRegular() {
		return nil
	} else if info.Mode()&fs.ModeSymlink != 0 {
		return fmt.Errorf("%s is a link, not a regular file", path)
	}
	return notRegular(path)
}

// MakeDir creates the slash-separated folder below root, through no link.
func MakeDir(root, relative string, perm fs.FileMode) error {
	for part := range strings.SplitSeq(relative, "/") {
		root = filepath.Join(root, part)
		if err := os.Mkdir(root, perm); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
		if info, err := os.Lstat(root); err != nil {
			return err
		} else if !info.IsDir() {
			return fmt.Errorf("%s is a link or a file, not a folder", root)
		}
	}
	return nil
}

// Same reports whether two paths lead to one file or folder.
func Same(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func notRegular(path string) error { return fmt.Errorf("%s is not a regular file", path) }
