//go:build !linux && !darwin && !windows

package filemeta

import (
	"io/fs"
	"os"
	"time"
)

// Of returns what every system has.
func Of(info fs.FileInfo) Meta { return Meta{Changed: info.ModTime().UnixNano()} }

// Born returns 0, for not known.
func Born(string, fs.FileInfo) int64 { return 0 }

// Now brackets this moment, allowing for a file clock that lags.
func Now(*os.File) (from, until int64, err error) {
	now := time.Now()
	return now.Add(-time.Second).UnixNano(), now.UnixNano() + 1, nil
}
