//go:build !linux

package files

import (
	"io/fs"
	"time"
)

func stampClock() time.Time { return time.Now() }

func birthTime(_ string, info fs.FileInfo) time.Time { return info.ModTime() }
