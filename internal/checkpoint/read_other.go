//go:build !linux

package checkpoint

import (
	"io"
	"io/fs"
	"os"

	"github.com/focus-guard/focus-guard/internal/regularfile"
)

// readFull fills content from the start of a file.
func readFull(name string, content []byte) error {
	file, _, err := regularfile.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.ReadFull(file, content)
	return err
}

func entryIn(_ *os.File, child fs.DirEntry) (Entry, error) { return entryOfChild(child) }
