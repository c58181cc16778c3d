package filemeta

import (
	"io/fs"
	"os"
	"syscall"
	"time"
)

// tick is how far the clock that stamps files may lag.
const tick = 16 * time.Millisecond

// Of returns the rest of what info holds.
func Of(info fs.FileInfo) Meta { return Meta{Changed: info.ModTime().UnixNano()} }

// Born returns when the file was made.
func Born(_ string, info fs.FileInfo) int64 {
	return info.Sys().(*syscall.Win32FileAttributeData).CreationTime.Nanoseconds()
}

// Now brackets this moment: every earlier change of a file is stamped below
// until, and every later one at from or above.
func Now(*os.File) (from, until int64, err error) {
	now := time.Now()
	return now.Add(-tick).UnixNano(), now.UnixNano() + 1, nil
}
