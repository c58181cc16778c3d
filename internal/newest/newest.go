// Package newest bounds a folder of things that can be made again.
package newest

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Keep deletes those of dir's entries that match, but for the count that changed last. A failure costs only room.
func Keep(dir string, count int, matches func(name string) bool) {
	entries, _ := os.ReadDir(dir)
	changed := map[string]time.Time{}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && matches(entry.Name()) {
			changed[entry.Name()] = info.ModTime()
		}
	}
	names := slices.SortedFunc(maps.Keys(changed), func(a, b string) int { return changed[b].Compare(changed[a]) })
	for _, name := range names[min(count, len(names)):] {
		os.RemoveAll(filepath.Join(dir, name))
	}
}
