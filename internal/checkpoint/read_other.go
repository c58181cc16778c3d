//go:build !linux

package checkpoint

import (
	"io"

	"github.com/focus-guard/focus-guard/internal/regularfile"
)

func openFile(name string) (io.ReadCloser, error) {
	file, _, err := regularfile.Open(name)
	return file, err
}

func entryIn(_ uintptr, folder, child string) (Entry, error) { return entryAt(join(folder, child)) }
