package audit

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/regularfile"
)

// Mark says how far a log has been exported. It knows the last line that was
// sent by its content, so it holds through rotations, and never makes a log
// that was replaced seem sent. The zero Mark stands before the first line.
type Mark struct {
	// number is 0 for a line with no seal.
	number int64
	line   [sha256.Size]byte
}

// Mark returns the mark that stands after the entry. Call it during the visit.
func (e Entry) Mark() Mark {
	mark := Mark{line: sha256.Sum256(e.Line)}
	if s, sealed := sealOf(e.Line); sealed {
		mark.number = s.n
	}
	return mark
}

// Seal returns the entry's number in the chain and its hash, or 0 and "". Call it during the visit.
func (e Entry) Seal() (number int64, hash string) {
	if s, sealed := sealOf(e.Line); sealed {
		return s.n, string(s.hash[:])
	}
	return 0, ""
}

const markFormat = "%d %d %x\n"

func markPath(log string) string { return log + ".sent" }

// MarkSent saves the mark beside the log. From then on Prune spares what follows it.
func MarkSent(log string, mark Mark) error {
	if err := regularfile.Check(markPath(log)); err != nil {
		return err
	}
	return atomicfile.Write(markPath(log), fmt.Appendf(nil, markFormat, formatVersion, mark.number, mark.line), 0o600)
}

// Sent returns the log's saved mark. One that is missing or damaged is the zero Mark.
func Sent(log string) Mark {
	mark, _ := readMark(log)
	return mark
}

func readMark(log string) (mark Mark, exists bool) {
	data, err := regularfile.Head(markPath(log), 256)
	var version int
	var line []byte
	_, damage := fmt.Sscanf(string(data), markFormat, &version, &mark.number, &line)
	if damage != nil || version != formatVersion {
		return Mark{}, err == nil
	}
	copy(mark.line[:], line)
	return mark, true
}

// ReadAfter is Read for the lines that follow a mark. If the log no longer has
// the marked line, that is all of them.
func ReadAfter(log string, mark Mark, visit func(Entry) error) error {
	live, older, err := openLog(log)
	if err != nil {
		return err
	}
	defer live.Close()
	scan := func(path string, visit lineFunc) error {
		if path != log {
			return ignoreMissing(eachLineOf(path, visit))
		}
		if _, err := live.Seek(0, io.SeekStart); err != nil {
			return err
		}
		return scanLines(log, live, visit)
	}
	files := older
	if live != nil {
		files = append(files, log)
	}
	marked, err := mark.findIn(files, scan)
	if err != nil {
		return err
	}
	for _, path := range files[max(0, slices.Index(files, marked.File)):] {
		err := scan(path, func(place Place, line []byte) error {
			if place.File == marked.File && place.Line <= marked.Line {
				return nil
			}
			return decoding(visit)(place, line)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// findIn looks in the newest files first, and returns the zero Place if it finds nothing.
func (m Mark) findIn(files []string, scan func(string, lineFunc) error) (found Place, err error) {
	for i := len(files) - 1; i >= 0 && m != (Mark{}) && found.Line == 0 && err == nil; i-- {
		err = scan(files[i], func(place Place, line []byte) error {
			if found.Line == 0 && sha256.Sum256(line) == m.line {
				found = place
			}
			return nil
		})
	}
	return found, err
}

// ignoreMissing passes over an archive that was pruned since it was listed.
func ignoreMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
