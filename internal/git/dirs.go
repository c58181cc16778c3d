package git

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/focus-guard/focus-guard/internal/regularfile"
)

// Dirs returns a checkout's own git directory, and the one that it shares with
// its linked worktrees. Both are "" if root is no checkout. It starts no program.
func Dirs(root string) (own, common string) {
	own = filepath.Join(root, ".git")
	info, err := os.Stat(own)
	if err != nil {
		return "", ""
	}
	if info.IsDir() {
		return own, own
	}
	own = pointedAt(root, own, "gitdir:")
	if common = pointedAt(own, filepath.Join(own, "commondir"), ""); own != "" && common != "" {
		return own, common
	}
	return own, own
}

// pointedAt reads a file that holds a path, which may be relative to dir.
func pointedAt(dir, file, label string) string {
	data, _ := regularfile.Read(file, 1<<16)
	path := strings.TrimSpace(strings.TrimPrefix(string(data), label))
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
