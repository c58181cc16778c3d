package checkpoint

import (
	"fmt"
	"os"
	"slices"
)

// leastLinked is the size below which a file is never kept by a hard link. A
// link is not sealed, and keys and passwords come in small files.
const leastLinked = 64 << 10

// keptAs is where a hard link keeps a file. A write in place reaches the link
// too, and then its size or time no longer fits its name.
func (s *Store) keptAs(e Entry) string {
	return s.path("kept", keyOf(fmt.Sprint(e.Inode, e.Size, e.Modified)))
}

func (s *Store) isKept(e Entry) bool { return e.Kind == File && lstat(s.keptAs(e)).sameFile(e) }

func (s *scan) link(name string, e Entry) bool {
	if e.Kind != File || e.Size < leastLinked && e.Unsaved != Large || s.HasSecretName(name) {
		return false
	}
	if !s.isKept(e) && s.vault.reserve(e.Size) {
		os.Mkdir(s.path("kept"), 0o700)
		_ = os.Link(name, s.keptAs(e)) // It fails across disks.
	}
	return s.isKept(e)
}

func (s *scan) linked() (files []Change) {
	for _, seen := range s.found {
		if seen.isLinked {
			files = append(files, Change{Path: Path(seen.name), Before: seen.now})
		}
	}
	return files
}

// unlinkSurvivors lets go of the files that a step did not delete after all, unless another step may yet.
func (s *Store) unlinkSurvivors(step *openStep, open []*openStep) {
	if slices.ContainsFunc(open, func(other *openStep) bool { return other != step && len(other.Linked) > 0 }) {
		return
	}
	for _, file := range step.Linked {
		if lstat(string(file.Path)).sameFile(file.Before) && !step.LeavesJob {
			os.Remove(s.keptAs(file.Before))
		}
	}
}
