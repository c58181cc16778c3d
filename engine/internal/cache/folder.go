// Package cache keeps compiled packs in files from which an event reads only what it needs.
package cache

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/newest"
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
	atomicfile.Sweep(dir)
	newest.Keep(dir, others, func(name string) bool { return strings.HasSuffix(name, suffix) })
	atomicfile.Write(filepath.Join(dir, key+suffix), encodeArchive(blobs), 0o600)
}
