package storage

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/focus-guard/focus-guard/internal/regularfile"
)

const backups = "backup/"

// ignoredIn returns the names that a root's .ai/.gitignore lists, as it does
// each that the guard generates there.
func ignoredIn(root string) (names []string) {
	if !isPlainBelow(root, aiDir) {
		return nil
	}
	ignored, _ := regularfile.Read(filepath.Join(root, aiDir, ignoreFile), 1<<20)
	for line := range strings.FieldsSeq(string(ignored)) {
		if name, anchored := strings.CutPrefix(line, "/"); anchored && name != ignoreFile {
			names = append(names, name)
		}
	}
	return names
}

// generated returns those of the names that the guard made in a root's .ai folder.
func generated(root string, names ...string) []string {
	names = slices.DeleteFunc(names, func(name string) bool { return !isPlainBelow(root, path.Join(aiDir, name)) })
	if len(names) == 0 {
		return nil
	}
	ignored := ignoredIn(root)
	return slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(ignored, name) })
}

// filesIn returns what a root's .ai folder holds besides backups. A workspace keeps its
// library: people write its notes, and may commit its blocks.
func (p Places) filesIn(root string) (names []string) {
	if root == p.Workspace {
		return generated(root, "CASE_FILE.md", "PATTERNS.md", "env-fingerprint.json", ".pending/")
	}
	entries, _ := os.ReadDir(filepath.Join(root, aiDir))
	for _, entry := range entries {
		if !slices.Contains([]string{ignoreFile, ".lock", path.Clean(backups)}, entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}

func holdsRecords(root string) bool { return len(logFiles(root))+len(generated(root, backups)) > 0 }

func (p Places) holdsFiles(root string) bool { return len(p.filesIn(root)) > 0 }

// holdsStrays reports whether a root has anything that belongs in another.
func (p Places) holdsStrays(from string, roots Roots) bool {
	isLeftOver := from != p.Workspace && from != roots.Records
	return isLeftOver || from != roots.Records && holdsRecords(from) || from != roots.Files && p.holdsFiles(from)
}

func (p Places) gather(from string, roots Roots) (err error) {
	if from != roots.Records {
		err = errors.Join(p.moveLog(from, roots.Records), moveNames(from, roots.Records, generated(from, backups)))
	}
	if from != roots.Files {
		err = errors.Join(err, moveNames(from, roots.Files, p.filesIn(from)))
	}
	if err != nil {
		return err
	}
	if from != roots.Files {
		os.Remove(filepath.Join(from, aiDir, ".lock"))
	}
	removeIfBare(from, aiDir)
	removeIfBare(from, logDir)
	if entries, _ := os.ReadDir(from); from != p.Workspace && from != roots.Records && len(entries) <= 1 {
		os.Remove(filepath.Join(from, ownerFile))
		os.Remove(from)
	}
	return nil
}

// moveNames moves those of a root's .ai folder. What git ignored there, it ignores where they arrive.
func moveNames(from, to string, names []string) error {
	ignored := slices.DeleteFunc(ignoredIn(from), func(pattern string) bool {
		return !slices.Contains(names, pattern) && !slices.Contains(names, path.Clean(pattern))
	})
	err := ignoreIn(to, ignored)
	for _, name := range names {
		err = errors.Join(err, moveTree(from, to, path.Join(aiDir, name)))
	}
	return err
}
