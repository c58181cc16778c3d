package filemeta

import (
	"io/fs"
	"os"
	"syscall"
	"time"
)

// Of returns the rest of what info holds.
func Of(info fs.FileInfo) Meta {
	stat := info.Sys().(*syscall.Stat_t)
	return Meta{UID: stat.Uid, GID: stat.Gid, Inode: stat.Ino, Changed: stat.Ctimespec.Nano()}
}

// Born returns when the file was made.
func Born(_ string, info fs.FileInfo) int64 { return info.Sys().(*syscall.Stat_t).Birthtimespec.Nano() }

// Now brackets this moment: every earlier change of a file is stamped below
// until, and every later one at from or above.
func Now(*os.File) (from, until int64, err error) {
	now := time.Now().UnixNano()
	return now, now + 1, nil
}
