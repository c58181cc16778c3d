package session

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
)

// One sweep does a fixed amount of work, however long the past. The round file
// lists, one a line, what the sweeps have yet to look at before they start over.
const (
	roundFile = "index/round"
	// sweepEffort counts a look as one and a deletion as deletionEffort. It is
	// enough for two ordinary sessions, so sweeping outruns their making.
	sweepEffort    = 40
	deletionEffort = 3
	roundTail      = 4 << 10
)

// sweeping is one sweep's progress.
type sweeping struct {
	stateDir string
	keep     *Session
	cutoff   time.Time
	effort   int
	swept    int
}

// Sweep deletes a few of the sessions, other than keep, and of the other files
// that were last changed before cutoff, with the temporary files that kills
// left. It returns how many sessions that was.
func Sweep(stateDir string, keep *Session, cutoff time.Time) int {
	w := &sweeping{stateDir: stateDir, keep: keep, cutoff: cutoff}
	// State that cannot be written is reported when the session is saved.
	_ = keepingIndex(stateDir, w.advance)
	return w.swept
}

// advance works from the round's end, so that what is done can be cut off.
func (w *sweeping) advance() error {
	round, err := os.OpenFile(filepath.Join(w.stateDir, roundFile), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer round.Close()
	info, err := round.Stat()
	if err != nil {
		return err
	}
	size := info.Size()
	if size == 0 {
		written, _ := round.WriteString(w.newRound())
		size = int64(written)
	}
	tail := make([]byte, min(size, roundTail))
	if _, err := round.ReadAt(tail, size-int64(len(tail))); err != nil {
		return err
	}
	lines := slices.Collect(strings.Lines(string(tail)))
	if size > roundTail && len(lines) > 1 {
		lines = lines[1:] // it may be half a line
	}
	for _, line := range slices.Backward(lines) {
		if w.effort >= sweepEffort || !w.visit(strings.TrimSpace(line)) {
			break
		}
		size -= int64(len(line))
	}
	return round.Truncate(size)
}

var sweptDirs = []string{"shared", "sessions", "tickets", "told", latestDir, waitingDir}

func (w *sweeping) newRound() string {
	var round strings.Builder
	for _, dir := range sweptDirs {
		for _, name := range namesIn(filepath.Join(w.stateDir, dir)) {
			round.WriteString(dir + "/" + name + "\n")
		}
	}
	return round.String()
}

// visit reports whether it is done with an entry of the round.
func (w *sweeping) visit(entry string) bool {
	w.effort++
	dir, name := path.Dir(entry), path.Base(entry)
	file := filepath.Join(w.stateDir, dir, name)
	switch {
	case !slices.Contains(sweptDirs, dir):
	case dir == "sessions":
		return w.visitSession(name)
	case dir == "shared":
		w.visitShared(file)
	case dir == waitingDir:
		_, session, _ := strings.Cut(name, "-")
		if _, exists := savedAt(w.stateDir, session); !exists {
			w.remove(file)
		}
	case atomicfile.IsAbandoned(file) || w.isStale(file, dir):
		w.remove(file)
	}
	return true
}

// visitShared looks for temporary files only, since a shared store bounds itself.
// It may hold thousands of entries, so it is listed once a day.
func (w *sweeping) visitShared(dir string) {
	mark := filepath.Join(dir, ".swept")
	if info, err := os.Stat(mark); err == nil && time.Since(info.ModTime()) < 24*time.Hour {
		return
	}
	if overwrite(mark, "\n") == nil {
		atomicfile.Sweep(dir)
	}
}

func (w *sweeping) isStale(file, dir string) bool {
	info, err := os.Lstat(file)
	if err != nil || strings.Trim(info.Name(), "0123456789abcdef-") != "" {
		return false // gone, or not ours
	}
	return info.ModTime().Before(w.cutoff) || dir == "tickets" && time.Since(info.ModTime()) > ticketLife
}

func (w *sweeping) visitSession(name string) (done bool) {
	s, exists := savedAt(w.stateDir, name)
	if !exists {
		return true
	}
	w.effort += 2
	if s.dir == w.keep.dir || !s.Updated.Before(w.cutoff) {
		atomicfile.Sweep(s.dir)
		return true
	}
	// The main file goes last, because its time is the session's age.
	for _, file := range namesIn(s.dir) {
		if w.effort >= 2*sweepEffort {
			return false
		}
		if file != mainFile {
			w.remove(filepath.Join(s.dir, file))
		}
	}
	w.remove(filepath.Join(s.dir, mainFile))
	if w.remove(s.dir) {
		w.swept++
	}
	return true
}

func (w *sweeping) remove(file string) bool {
	err := os.Remove(file)
	if err == nil {
		w.effort += deletionEffort
	}
	return err == nil
}
