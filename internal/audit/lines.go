package audit

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/focus-guard/focus-guard/internal/plaintext"
	"github.com/focus-guard/focus-guard/internal/regularfile"
)

// maxLine is far above any record. The rest of a longer line is passed over.
const maxLine = 1 << 20

// readers spares each file of a log a buffer of its own.
var readers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, maxLine) }}

// Place is where a line stands.
type Place struct {
	File string
	Line int
}

func (p Place) String() string { return fmt.Sprintf("%s:%d", filepath.Base(p.File), p.Line) }

// lineFunc receives a trimmed line that is valid only during the call.
type lineFunc func(Place, []byte) error

// archives returns the files that log was rotated into, oldest first.
func archives(log string) ([]string, error) {
	entries, err := os.ReadDir(filepath.Dir(log))
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, entry := range entries {
		if entry.Type().IsRegular() && archiveNumber(log, entry.Name()) > 0 {
			paths = append(paths, filepath.Join(filepath.Dir(log), entry.Name()))
		}
	}
	slices.SortFunc(paths, func(a, b string) int { return cmp.Compare(archiveNumber(log, a), archiveNumber(log, b)) })
	return paths, nil
}

// archiveNumber returns 0 if path is not named like an archive of log.
func archiveNumber(log, path string) int {
	digits, ok := strings.CutPrefix(filepath.Base(path), filepath.Base(log)+".")
	if n, err := strconv.Atoi(digits); ok && err == nil && n > 0 && digits == fmt.Sprintf("%04d", n) {
		return n
	}
	return 0
}

// eachLine visits the archives and then the live log.
func eachLine(log string, visit lineFunc) error {
	live, older, err := openLog(log)
	if err != nil {
		return err
	}
	defer live.Close()
	for _, path := range older {
		if err := ignoreMissing(eachLineOf(path, visit)); err != nil {
			return err
		}
	}
	if live == nil {
		return nil
	}
	return scanLines(log, live, visit)
}

// openLog returns the live log, which is nil if there are only archives, and
// the archives before it. It opens the log first, so that a rotation meanwhile
// neither hides nor repeats a file.
func openLog(log string) (live *os.File, older []string, err error) {
	live, info, err := regularfile.Open(log)
	if errors.Is(err, fs.ErrNotExist) {
		if older, _ = archives(log); len(older) > 0 {
			return nil, older, nil
		}
	}
	if err != nil {
		return nil, nil, err
	}
	if older, err = archives(log); err != nil {
		return nil, nil, errors.Join(err, live.Close())
	}
	if at := indexOfFile(older, info); at >= 0 {
		older = older[:at]
	}
	return live, older, nil
}

func indexOfFile(paths []string, file fs.FileInfo) int {
	return slices.IndexFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && os.SameFile(info, file)
	})
}

func eachLineOf(path string, visit lineFunc) error {
	file, _, err := regularfile.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return scanLines(path, file, visit)
}

// scanLines visits the lines of r that are not blank.
func scanLines(path string, r io.Reader, visit lineFunc) error {
	reader := readers.Get().(*bufio.Reader)
	defer readers.Put(reader)
	reader.Reset(plaintext.NewReader(r))
	for place := (Place{path, 1}); ; place.Line++ {
		line, err := reader.ReadSlice('\n')
		if line = bytes.TrimSpace(line); len(line) > 0 {
			if err := visit(place, line); err != nil {
				return err
			}
		}
		for err == bufio.ErrBufferFull {
			_, err = reader.ReadSlice('\n')
		}
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func hashLine(sum hash.Hash, line []byte) error {
	sum.Write(line)
	_, err := sum.Write([]byte("\n"))
	return err
}
