package host

import (
	"bytes"
	"io"
	"iter"
	"slices"

	"github.com/focus-guard/focus-guard/internal/regularfile"
)

// transcriptTail is how much of a transcript's end is searched for a closing, in bytes.
const transcriptTail = 1 << 20

// newestEntries yields the last lines of a JSONL transcript, newest first. One that cannot be read has none.
func newestEntries(path string) iter.Seq[object] {
	return func(yield func(object) bool) {
		for _, line := range slices.Backward(bytes.Split(readTail(path), []byte("\n"))) {
			if entry, err := parse(line); err == nil && !yield(entry) {
				return
			}
		}
	}
}

func readTail(path string) []byte {
	file, info, err := regularfile.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	tail, _ := io.ReadAll(io.NewSectionReader(file, max(0, info.Size()-transcriptTail), transcriptTail))
	return tail
}
