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
