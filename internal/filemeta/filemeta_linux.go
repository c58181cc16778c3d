package filemeta

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// Of returns the rest of what info holds.
func Of(info fs.FileInfo) Meta {
	stat := info.Sys().(*syscall.Stat_t)
	return Meta{UID: stat.Uid, GID: stat.Gid, Inode: stat.Ino, Changed: stat.Ctim.Nano()}
}

// Born returns when the file or link at path was made, or 0 if that is not kept.
func Born(path string, _ fs.FileInfo) int64 {
	var stat unix.Statx_t
	err := unix.Statx(unix.AT_FDCWD, path, unix.AT_SYMLINK_NOFOLLOW, unix.STATX_BTIME, &stat)
	if err != nil || stat.Mask&unix.STATX_BTIME == 0 {
		return 0
	}
	return stat.Btime.Sec*1e9 + int64(stat.Btime.Nsec)
}

// Now brackets this moment by the clock that stamps files: every earlier change
// is stamped below until, and every later one at from or above. It adds blank
// lines to log.
//
// That clock lags time.Now by up to a tick. Since Linux 6.13, changing a file
// whose time was just read moves it on, and then the bracket is exact.
func Now(log *os.File) (from, until int64, err error) {
	var stamps [2]int64
	for i := range stamps {
		if _, err := log.WriteString("\n"); err != nil {
			return 0, 0, err
		}
		info, err := log.Stat()
		if err != nil {
			return 0, 0, err
		}
		stamps[i] = Of(info).Changed
	}
	return stamps[1], stamps[0] + 1, nil
}
