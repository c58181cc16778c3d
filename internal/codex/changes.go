package codex

import (
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// These bound the time and memory spent on finding what changed.
const (
	maxWatched   = 50_000
	maxChanges   = 2_000
	maxPathBytes = 4096
)

// Change is a file that a run changed.
type Change struct {
	// Path is relative to the Job's Dir, if it lies inside.
	Path string `json:"path"`
	// Kind is "add", "update" or "delete".
	Kind string `json:"kind"`
}

type stamp struct {
	size, modified int64
	mode           fs.FileMode
}

// watcher finds the changes made by commands, which Codex does not report.
type watcher struct {
	job Job
	// before is nil if the folder is not watched or is too large.
	before map[string]stamp
}

func watch(job Job) watcher {
	w := watcher{job: job}
	before := map[string]stamp{}
	if job.Watch && w.walk(func(path string, now stamp) { before[strings.Clone(path)] = now }) {
		w.before = before
	}
	return w
}

// report gives result what the watcher sees, and any other patch that Codex reported.
func (w watcher) report(result *Result, patched map[string]string) {
	kinds, complete := w.compare()
	for path, kind := range patched {
		if path = w.relative(path); kinds[path] == "" {
			kinds[path] = kind
		}
	}
	result.Changes, result.ChangeCount, result.PatchesOnly = []Change{}, len(kinds), w.job.Watch && !complete
	for _, path := range slices.Sorted(maps.Keys(kinds))[:min(len(kinds), maxChanges)] {
		result.Changes = append(result.Changes, Change{Path: path, Kind: kinds[path]})
	}
}

func (w watcher) compare() (kinds map[string]string, complete bool) {
	kinds = map[string]string{}
	if w.before == nil || !w.walk(func(path string, now stamp) {
		if then, existed := w.before[path]; !existed {
			kinds[path] = "add"
		} else if then != now {
			kinds[path] = "update"
		}
		delete(w.before, path)
	}) {
		return map[string]string{}, false
	}
	for path := range w.before {
		kinds[path] = "delete"
	}
	return kinds, true
}

// walk visits each file, and reports whether it got to the end.
func (w watcher) walk(visit func(path string, now stamp)) bool {
	count := 0
	_ = filepath.WalkDir(w.job.Dir, func(path string, entry fs.DirEntry, err error) error {
		if count++; count > maxWatched {
			return fs.SkipAll
		}
		switch {
		case err != nil:
		case !entry.IsDir():
			if info, err := entry.Info(); err == nil {
				visit(w.relative(path), stamp{info.Size(), info.ModTime().UnixNano(), info.Mode()})
			}
		case count > 1 && slices.Contains(w.job.Unwatched, entry.Name()):
			return fs.SkipDir
		}
		return nil
	})
	return count <= maxWatched
}

func (w watcher) relative(path string) string {
	if inside, err := filepath.Rel(w.job.Dir, path); err == nil && filepath.IsLocal(inside) {
		path = inside
	}
	return filepath.ToSlash(path)
}
