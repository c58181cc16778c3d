// Package gitignore keeps what the guard generates out of a user's commits.
package gitignore

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Ensure creates dir and adds to its .gitignore whichever patterns are missing.
// A file that it creates ignores itself too.
func Ensure(dir string, patterns ...string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	path := filepath.Join(dir, ".gitignore")
	existing, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		patterns = append([]string{"/.gitignore"}, patterns...)
	} else if err != nil {
		return err
	}
	present := strings.Fields(string(existing))
	var missing string
	for _, pattern := range patterns {
		if !slices.Contains(present, pattern) {
			missing += pattern + "\n"
		}
	}
	if missing == "" {
		return nil
	}
	if len(existing) > 0 && existing[len(existing)-1] != '\n' {
		missing = "\n" + missing
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(missing)
	return errors.Join(err, file.Close())
}

// Private creates a folder that only its owner can enter, and that git ignores
// whole: a home folder may be a repository of dotfiles.
func Private(dir string) error {
	path := filepath.Join(dir, ".gitignore")
	if _, err := os.Lstat(path); err == nil {
		return nil
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte("*\n"), 0o600)
}
