package storage

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/gitignore"
	"github.com/focus-guard/focus-guard/internal/regularfile"
)

const (
	aiDir      = ".ai"
	ignoreFile = ".gitignore"
	// largestFile is far above any backup or archive of the log.
	largestFile = 1 << 30
)

// ignoreIn has git ignore the names before they arrive.
func ignoreIn(root string, names []string) error {
	if len(names) == 0 {
		return nil
	}
	patterns := []string{"/.lock", atomicfile.TempPattern}
	for _, name := range names {
		patterns = append(patterns, "/"+name)
	}
	return ignoreBelow(root, aiDir, patterns...)
}

func ignoreBelow(root, dir string, patterns ...string) error {
	if err := regularfile.MakeDir(root, dir, 0o755); err != nil {
		return err
	}
	if regularfile.Check(filepath.Join(root, dir, ignoreFile)) != nil {
		return nil // git disregards a link
	}
	return gitignore.Ensure(filepath.Join(root, dir), patterns...)
}

// removeIfBare removes a folder that holds no more than a .gitignore of the guard's making.
func removeIfBare(root, dir string) {
	if !isPlainBelow(root, dir) {
		return
	}
	dir = filepath.Join(root, dir)
	entries, _ := os.ReadDir(dir)
	head, _ := regularfile.Head(filepath.Join(dir, ignoreFile), 64)
	if len(entries) == 1 && bytes.HasPrefix(head, []byte("/"+ignoreFile)) {
		os.Remove(filepath.Join(dir, ignoreFile))
	}
	os.Remove(dir)
}

// moveTree moves a slash-separated name from one root to another. Links and
// special files stay where they are.
func moveTree(from, to, name string) error {
	if !isPlainBelow(from, name) {
		return nil
	}
	source := filepath.Join(from, name)
	info, err := os.Lstat(source)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return moveKeepingBoth(from, to, name)
	}
	entries, err := os.ReadDir(source)
	err = errors.Join(err, regularfile.MakeDir(to, path.Dir(name), 0o755),
		regularfile.MakeDir(to, name, info.Mode().Perm()))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		err = errors.Join(err, moveTree(from, to, path.Join(name, entry.Name())))
	}
	os.Remove(source)
	return err
}

// moveKeepingBoth never replaces a file: one that differs arrives as NAME.kept-N.
func moveKeepingBoth(from, to, name string) error {
	source, target := filepath.Join(from, name), filepath.Join(to, name)
	if err := regularfile.MakeDir(to, path.Dir(name), 0o755); err != nil {
		return err
	}
	for n := 1; exists(target); n++ {
		if sameContent(source, target) {
			return os.Remove(source)
		}
		if err := ignoreBelow(to, aiDir, "*.kept-*"); err != nil {
			return err
		}
		target = fmt.Sprintf("%s.kept-%d", filepath.Join(to, name), n)
	}
	return moveFile(source, target)
}

// moveFile removes the source only once the target is whole.
func moveFile(source, target string) error {
	if os.Rename(source, target) == nil {
		return nil
	}
	info, err := os.Lstat(source)
	if err != nil {
		return err
	}
	data, err := regularfile.Read(source, largestFile)
	if err == nil {
		err = atomicfile.Write(target, data, info.Mode().Perm())
	}
	if err != nil {
		return err
	}
	os.Chtimes(target, info.ModTime(), info.ModTime())
	return os.Remove(source)
}

func sameContent(a, b string) bool {
	first, firstErr := regularfile.Read(a, largestFile)
	second, secondErr := regularfile.Read(b, largestFile)
	return firstErr == nil && secondErr == nil && bytes.Equal(first, second)
}

// isPlainBelow reports whether a slash-separated name is a file or a folder that
// is reached through no link: a cloned repository could aim one anywhere.
func isPlainBelow(root, name string) bool {
	for part := range strings.SplitSeq(path.Clean(name), "/") {
		root = filepath.Join(root, part)
		if info, err := os.Lstat(root); err != nil || !info.IsDir() && !info.Mode().IsRegular() {
			return false
		}
	}
	return true
}
