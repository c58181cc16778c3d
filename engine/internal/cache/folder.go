// Package cache keeps compiled packs in files from which an event reads only what it needs.
package cache

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
)

const suffix = ".pack"

// Open returns the archive of that key, or nil. Its file stays open for as long as it is in use.
func Open(dir, key string) *Archive {
	file, err := os.Open(filepath.Join(dir, key+suffix))
	if err != nil {
		return nil
	}
	archive, err := openArchive(file)
	if err != nil {
		file.Close()
		return nil
	}
	return archive
}

// Store writes an archive, and deletes all but the newest others. A failure costs only time.
func Store(dir, key string, blobs map[string][]byte, others int) {
	prune(dir, others)
	atomicfile.Write(filepath.Join(dir, key+suffix), encodeArchive(blobs), 0o600)
}

func prune(dir string, kept int) {
	atomicfile.Sweep(dir)
	entries, _ := os.ReadDir(dir)
	written := map[string]time.Time{}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), suffix) {
			written[entry.Name()] = info.ModTime()
		}
	}
	byRecency := func(a, b string) int { return written[b].Compare(written[a]) }
	newestFirst := slices.SortedFunc(maps.Keys(written), byRecency)
	for _, name := range newestFirst[min(kept, len(newestFirst)):] {
		os.Remove(filepath.Join(dir, name))
	}
}
