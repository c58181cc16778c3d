package audit

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/focus-guard/focus-guard/internal/filelock"
	"github.com/focus-guard/focus-guard/internal/gitignore"
	"github.com/focus-guard/focus-guard/internal/regularfile"
)

// rotateAt is the size that the live log does not outgrow.
const rotateAt = 5 << 20

// Path returns where a workspace keeps its log.
func Path(workspace string) string {
	return filepath.Join(workspace, ".focus-guard", "AUDIT.log")
}

// Append adds records to the workspace's log. It is safe among processes, and
// one that is killed leaves at worst a torn line, which the next one closes.
// The caller removes secrets first. A missing Time, Seq or Trigger is filled in.
func Append(workspace string, records ...Record) error {
	return AppendWitnessed(workspace, "", records...)
}

// AppendWitnessed also keeps a second head file at witness, far from the log, so
// that whatever erases or rolls back the log's whole folder still leaves a gap.
func AppendWitnessed(workspace, witness string, records ...Record) error {
	if len(records) == 0 {
		return nil
	}
	bodies := make([][]byte, len(records))
	for i, record := range records {
		bodies[i] = record.body()
	}
	if err := appendBodies(Path(workspace), witness, bodies, rotateAt); err != nil {
		return fmt.Errorf("audit log: %w", err)
	}
	return nil
}

func appendBodies(log, witness string, bodies [][]byte, limit int64) error {
	dir, lock := filepath.Dir(log), log+".lock"
	if err := regularfile.MakeDir(filepath.Dir(dir), filepath.Base(dir), 0o755); err != nil {
		return err
	}
	err := errors.Join(regularfile.Check(lock), regularfile.Check(log), regularfile.Check(headPath(log)))
	if err != nil {
		return err
	}
	release, err := filelock.Acquire(lock)
	if err != nil {
		return err
	}
	defer release()
	// Git itself disregards a .gitignore that is a link, and no record is
	// worth losing over one that cannot be written.
	if regularfile.Check(filepath.Join(dir, ".gitignore")) == nil {
		_ = gitignore.Ensure(dir, "/"+filepath.Base(log)+"*")
	}
	return appendLocked(log, witness, bodies, limit)
}

func appendLocked(log, witness string, bodies [][]byte, limit int64) error {
	end, err := endOf(log, witness)
	if err != nil {
		return err
	}
	var lines []byte
	for _, body := range bodies {
		lines, end.last = appendSealed(lines, body, end.last)
	}
	rotated := end.size > 0 && end.size+int64(len(lines)) > limit && rotate(log)
	if end.torn && !rotated {
		lines = append([]byte("\n"), lines...)
	}
	if err := regularfile.Append(log, lines); err != nil {
		return err
	}
	head := fmt.Appendf(nil, headFormat, formatVersion, end.last.n, end.last.hash[:])
	if witness != "" {
		_ = regularfile.Overwrite(witness, head) // a sandbox may forbid it, and one that lags accuses nobody
	}
	return regularfile.Overwrite(headPath(log), head)
}

// rotate may fail, as on Windows while a viewer has the log open. The log then
// grows until a later try succeeds.
func rotate(log string) bool {
	older, err := archives(log)
	if err != nil {
		return false
	}
	next := 1
	if len(older) > 0 {
		next = archiveNumber(log, older[len(older)-1]) + 1
	}
	return os.Rename(log, fmt.Sprintf("%s.%04d", log, next)) == nil
}

// logEnd is what a writer must know to continue a log.
type logEnd struct {
	size int64
	torn bool // the last line has no line feed
	last link
}

func endOf(log, witness string) (logEnd, error) {
	tail, size, err := readTail(log)
	if err != nil {
		return logEnd{}, err
	}
	end := logEnd{size: size, torn: size > 0 && !bytes.HasSuffix(tail, []byte("\n"))}
	tail = bytes.TrimSpace(tail)
	if s, ok := sealOf(tail[bytes.LastIndexByte(tail, '\n')+1:]); ok && s.intact {
		end.last = s.link
	} else if end.last, err = searchLast(log); err != nil {
		return logEnd{}, err
	}
	// Continuing from the head keeps a cut-off end visible as a gap.
	if head := newestHead(log, witness); head.n > 0 && head.n >= end.last.n {
		end.last = head
	}
	return end, nil
}

func readTail(log string) (tail []byte, size int64, err error) {
	file, err := os.OpenFile(log, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, 0, nil
	} else if err != nil {
		return nil, 0, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, 0, err
	}
	tail = make([]byte, min(info.Size(), 4*maxField))
	_, err = file.ReadAt(tail, info.Size()-int64(len(tail)))
	return tail, info.Size(), err
}

// searchLast finds the newest intact record when the log does not end in one,
// reading no further back than the file that holds it. If there is none, the
// chain starts from the hash of whatever lines are already there.
func searchLast(log string) (last link, err error) {
	files, err := archives(log)
	if err != nil {
		return last, err
	}
	if _, err := os.Stat(log); err == nil {
		files = append(files, log)
	}
	for i := len(files) - 1; i >= 0 && last.n == 0; i-- {
		err := eachLineOf(files[i], func(_ Place, line []byte) error {
			if s, ok := sealOf(line); ok && s.intact {
				last = s.link
			}
			return nil
		})
		if err != nil {
			return last, err
		}
	}
	if last.n > 0 {
		return last, nil
	}
	earlier := sha256.New()
	for _, file := range files {
		if err := eachLineOf(file, func(_ Place, line []byte) error { return hashLine(earlier, line) }); err != nil {
			return last, err
		}
	}
	return link{hash: digestOf(earlier.Sum(nil))}, nil
}
